#include "ui/map/map_choices.h"

#include "ui/map/map_words.h"
#include "ui/text.h"
#include "ui/widgets/parts.h"

namespace skewscope {
namespace {

/// A group's actions are in the order of the enum's values.
template <typename Enum>
Enum chosenIn(const QActionGroup& group)
{
    return static_cast<Enum>(group.actions().indexOf(group.checkedAction()));
}

} // namespace

MapChoices::MapChoices(const StudyModel& model, QWidget& owner)
    : QObject(&owner)
    , m_model(model)
    , m_heatMenu(new QMenu(tr("Heatmap"), &owner))
    , m_cellMenu(new QMenu(tr("Colour cells by"), &owner))
    , m_showsCells(namedAction(this, {tr("Show cells")}))
{
    addChoice(m_heatMenu, m_sides, tr("Heatmap of the left input"));
    addChoice(m_heatMenu, m_sides, tr("Heatmap of the right input"));
    m_heatMenu->addAction(tr("Switch to the other input"), Qt::CTRL | Qt::Key_M, this, [this] {
        m_sides.actions().at(std::to_underlying(other(chosenIn<Side>(m_sides))))->trigger();
    });
    m_heatMenu->addSeparator();
    addChoice(m_heatMenu, m_scales, tr("Log scale"))
        ->setToolTip(tr("Each step in colour is the same multiple of rows."));
    addChoice(m_heatMenu, m_scales, tr("Equalised scale"))
        ->setToolTip(
            tr("Each colour covers as much of the view as any other, which brings out detail."));

    const std::array tips{
        tr("How long Sedona should take over each cell on the cluster."),
        tr("How long each cell took on this machine, after “Run here”."),
        tr("How long each task took in an event log whose job recorded its cells."),
        tr("The rows of both inputs that Sedona sends to each cell."),
        tr("The pairs whose boxes meet, each of which Sedona must test."),
        tr("The rows of each cell that cross its edge, so that Sedona copies them to others."),
        tr("The heap that each task's index needs.")};
    for (std::size_t number = 0; number < tips.size(); ++number) {
        addChoice(m_cellMenu, m_colourings, titleOf(static_cast<CellColouring>(number)))
            ->setToolTip(tips.at(number));
    }
    m_showsCells->setCheckable(true);
    m_showsCells->setChecked(true);
    connect(m_showsCells, &QAction::triggered, this, &MapChoices::changed);
    m_cellMenu->addSeparator();
    m_cellMenu->addAction(m_showsCells);

    // Whoever changes the plan wants to see its cells, which a log's would hide.
    connect(&model, &StudyModel::edited, this, [this](const Study& before) {
        if (colouring() == CellColouring::Logged && m_model.study().plan != before.plan) {
            actionFor(CellColouring::Forecast)->setChecked(true);
        }
    });
}

void MapChoices::follow(const Joined* joined, bool isComparing)
{
    m_heatMenu->setEnabled(joined != nullptr);
    if (joined != nullptr && joined->settings.inputs != m_inputs) {
        m_inputs = joined->settings.inputs;
        for (const Side side : bothSides) {
            QAction* action = m_sides.actions().at(std::to_underlying(side));
            const QString name = toQt(joined->settings.names()[side]);
            action->setText(plainMenuText(tr("Rows of %1").arg(name)));
            action->setChecked(side == usualHeatSide(*joined));
        }
    }

    const bool isMeasured = m_model.preview() && m_model.preview()->measurement;
    const bool isLogAlone = joined == nullptr && m_model.loggedCells();
    for (QAction* action : m_colourings.actions()) {
        action->setEnabled(!isLogAlone);
    }
    actionFor(CellColouring::Measured)->setEnabled(isMeasured && !isComparing);
    actionFor(CellColouring::Logged)->setEnabled(m_model.loggedCells() && !isComparing);

    if (!std::exchange(m_wasMeasured, isMeasured) && isMeasured) {
        actionFor(CellColouring::Measured)->setChecked(true);
    }
    if (std::exchange(m_logged, m_model.loggedCells()) != m_model.loggedCells() && m_logged) {
        actionFor(CellColouring::Logged)->setChecked(true);
    }
    if (!m_colourings.checkedAction()->isEnabled()) {
        actionFor(isLogAlone ? CellColouring::Logged : CellColouring::Forecast)->setChecked(true);
    }
}

CellColouring MapChoices::colouring() const
{
    return chosenIn<CellColouring>(m_colourings);
}

MapScene MapChoices::sceneOf(std::shared_ptr<const Joined> joined) const
{
    return {.ground = {std::move(joined), chosenIn<Side>(m_sides), chosenIn<HeatScale>(m_scales)},
            .colouring = colouring(),
            .showsCells = m_showsCells->isChecked()};
}

QAction* MapChoices::addChoice(QMenu* menu, QActionGroup& group, const QString& text) const
{
    QAction* action = group.addAction(text);
    action->setObjectName(text);
    action->setCheckable(true);
    action->setChecked(group.actions().size() == 1);
    connect(action, &QAction::triggered, this, &MapChoices::changed);
    menu->addAction(action);
    menu->setToolTipsVisible(true);
    return action;
}

QAction* MapChoices::actionFor(CellColouring colouring) const
{
    return m_colourings.actions().at(std::to_underlying(colouring));
}

} // namespace skewscope
