#include "ui/panels/cluster_rows.h"

#include "core/report/summary.h"
#include "ui/panels/controls.h"
#include "ui/panels/settings_dialogs.h"

#include <QFormLayout>
#include <QMenu>

namespace skewscope {
namespace {

QToolButton* moreButton(StudyModel& model)
{
    auto* button = new QToolButton;
    button->setText(QObject::tr("More"));
    button->setAccessibleName(QObject::tr("More of the cluster"));
    button->setPopupMode(QToolButton::InstantPopup);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    const auto add = [&](const QString& text, const auto& act) {
        menu->addAction(text, button, act)->setObjectName(text);
    };
    add(QObject::tr("Nodes, memory and costs…"),
        [&model, button] { editCluster(model, button->window()); });
    menu->addSeparator();
    const auto addPreset = [&](const QString& text, Preset preset) {
        add(text, [&model, preset] {
            model.edit([&](Study& study) { study.cluster = Cluster::of(preset); });
        });
    };
    addPreset(QObject::tr("The telecom cluster: 200 executors of 4 cores"), Preset::Telecom);
    addPreset(QObject::tr("3 nodes of 8 cores: 7 executors of 2"), Preset::Small);
    return button;
}

} // namespace

void addClusterRows(QFormLayout& form, StudyModel& model)
{
    QSpinBox* executors = countBox(QObject::tr("Executors"), Cluster::mostExecutors);
    executors->setToolTip(QStringLiteral("spark.executor.instances"));
    QObject::connect(executors, &QSpinBox::valueChanged, &model, [&model](int count) {
        model.edit([&](Study& study) { study.cluster.executors = count; });
    });
    QSpinBox* cores = boundCount(model, QObject::tr("Cores each"), Cluster::mostCores,
                                 [](auto& study) -> auto& { return study.cluster.executorCores; });
    cores->setToolTip(QStringLiteral("spark.executor.cores"));
    QLabel* outcome = plainLabel();
    outcome->setObjectName(QObject::tr("Slots"));

    form.addRow(heading(QObject::tr("Cluster")), moreButton(model));
    form.addRow(executors->accessibleName(), executors);
    form.addRow(cores->accessibleName(), cores);
    form.addRow(outcome);
    QObject::connect(&model, &StudyModel::changed, outcome, [&model, executors, outcome] {
        const Layout layout =
            (model.preview() ? model.preview()->study.cluster : Cluster()).layout();
        showValue(executors,
                  static_cast<int>(model.study().cluster.executors.value_or(layout.executors)));
        outcome->setText(model.preview() ? toQt(std::format("{}, heaps of {}",
                                                            formatCount(layout.slotCount(), "slot"),
                                                            sizeText(layout.heapBytes)))
                                         : QString());
        outcome->setToolTip(toQt(describe(layout)));
        outcome->setEnabled(model.isCurrent());
    });
}

} // namespace skewscope
