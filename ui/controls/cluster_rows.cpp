#include "ui/controls/cluster_rows.h"

#include "core/report/summary.h"
#include "ui/controls/controls.h"
#include "ui/controls/setting_row.h"
#include "ui/dialogs/settings_dialogs.h"
#include "ui/widgets/parts.h"

#include <QFormLayout>
#include <QMenu>
#include <QPushButton>

namespace skewscope {
namespace {

QPushButton* moreButton(StudyModel& model)
{
    QPushButton* button = menuButton(QObject::tr("More"), QObject::tr("More of the cluster"));
    QMenu& menu = *button->menu();
    addItem(menu, {QObject::tr("Nodes, memory and costs…")},
            [&model, button] { editCluster(model, button->window()); });
    menu.addSeparator();
    const auto addPreset = [&](const QString& text, Preset preset) {
        addItem(menu, {text}, [&model, preset] {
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
    QObject::connect(executors, &QSpinBox::valueChanged, &model, [&model](int count) {
        model.edit([&](Study& study) { study.cluster.executors = count; });
    });
    QSpinBox* cores = boundCount(model, QObject::tr("Cores each"), Cluster::mostCores,
                                 [](auto& study) -> auto& { return study.cluster.executorCores; });
    QLabel* outcome = dimLabel();
    outcome->setObjectName(QObject::tr("Slots"));

    form.addRow(heading(QObject::tr("Cluster")), moreButton(model));
    addSetting(form, executors, QObject::tr("The JVMs that run tasks."),
               QStringLiteral("spark.executor.instances"));
    addSetting(form, cores,
               QObject::tr("The tasks of one executor run at once, and share its heap."),
               QStringLiteral("spark.executor.cores"));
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
