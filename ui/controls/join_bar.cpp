#include "ui/controls/join_bar.h"

#include "ui/controls/controls.h"
#include "ui/controls/input_choice.h"
#include "ui/dialogs/settings_dialogs.h"
#include "ui/widgets/parts.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolTip>

namespace skewscope {

JoinBar::JoinBar(StudyModel& model)
    : m_model(model)
    , m_inputs{inputButton(Side::Left), inputButton(Side::Right)}
    , m_distance(new QLineEdit)
    , m_settings(new QPushButton)
{
    m_distance->setObjectName(tr("Distance"));
    m_distance->setAccessibleName(tr("Distance"));
    m_distance->setToolTip(tr("0.01 is in the data's own units; 500m or 2km is on the sphere."));
    m_distance->setMaximumWidth(12 * fontMetrics().averageCharWidth());
    connect(m_distance, &QLineEdit::editingFinished, this, &JoinBar::applyDistance);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_inputs.left);
    QComboBox* predicate = boundCombo(model, tr("Predicate"), [](auto& study) -> auto& {
        return study.join.condition.predicate;
    });
    predicate->setToolTip(tr("The condition, as in ST_Contains(left, right)."));
    layout->addWidget(predicate);
    layout->addWidget(m_distance);
    layout->addWidget(m_inputs.right);
    QComboBox* how =
        boundCombo(model, tr("Kind of join"), [](auto& study) -> auto& { return study.join.how; });
    for (int item = 0; item < how->count(); ++item) {
        how->setItemText(item, tr("%1 join").arg(how->itemText(item)));
    }
    how->setToolTip(tr("Which rows the result has, as in SQL."));
    layout->addWidget(how);
    m_settings->setObjectName(tr("Join settings"));
    m_settings->setToolTip(tr("Further equalities, the CRS to join in, and which rows to read."));
    connect(m_settings, &QPushButton::clicked, this, [this] { editJoin(m_model, this); });
    layout->addWidget(m_settings);
    connect(&model, &StudyModel::changed, this, &JoinBar::followModel);
}

QPushButton* JoinBar::inputButton(Side side)
{
    auto* button = new QPushButton;
    auto* menu = new QMenu(button);
    const auto choose = [this, side](FileRequest::Kind kind) {
        FileRequest request =
            inputRequest(side, m_model.study().join.inputs[side].path.parent_path());
        request.kind = kind;
        chooseFile(*this, request, [this, side](const std::filesystem::path& path) {
            replaceInput(m_model, side, path);
        });
    };
    const QString word = toQt(wordFor(side));
    addItem(*menu, {.text = tr("Open another file…"), .name = tr("Replace %1").arg(word)},
            [choose] { choose(FileRequest::Kind::File); });
    addItem(*menu, {tr("Open a folder of parts…")},
            [choose] { choose(FileRequest::Kind::Folder); });
    addItem(*menu, {.text = tr("Settings…"), .name = tr("Settings of %1").arg(word)},
            [this, side] { editInput(m_model, side, this); });
    button->setMenu(menu);
    return button;
}

void JoinBar::followModel()
{
    const JoinSettings& join = m_model.study().join;
    for (const Side side : bothSides) {
        const Input& input = join.inputs[side];
        QString name = input.path.empty() ? tr("no file") : toQt(input.name());
        name =
            fontMetrics().elidedText(name, Qt::ElideMiddle, 22 * fontMetrics().averageCharWidth());
        m_inputs[side]->setText(
            (side == Side::Left ? tr("Left: %1") : tr("Right: %1")).arg(plainMenuText(name)));
        m_inputs[side]->setToolTip(plainTip(toQt(input.path.string())));
    }
    // The settings that change the result stay in sight.
    QStringList inUse;
    for (const auto& [isOn, word] : {std::pair(!join.equalities.empty(), tr("equal")),
                                     std::pair(join.reading.box.has_value(), tr("box")),
                                     std::pair(join.reading.skipBadRows, tr("skipping"))}) {
        if (isOn) {
            inUse.append(word);
        }
    }
    m_settings->setText(inUse.empty() ? tr("Settings…")
                                      : tr("Settings: %1…").arg(inUse.join(u", ")));
    m_distance->setVisible(join.condition.hasDistance());
    if (!m_distance->isModified()) {
        m_distance->setText(toQt(join.condition.distance.text()));
    }
}

void JoinBar::applyDistance()
{
    m_distance->setModified(false);
    try {
        const Distance distance = Distance::parse(m_distance->text().toStdString());
        m_model.edit([&](Study& study) { study.join.condition.distance = distance; });
    } catch (const Error& error) {
        QToolTip::showText(m_distance->mapToGlobal(m_distance->rect().bottomLeft()),
                           plainTip(toQt(error.what())), m_distance);
        followModel();
    }
}

} // namespace skewscope
