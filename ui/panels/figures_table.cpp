#include "ui/panels/figures_table.h"

#include "ui/map/colours.h"
#include "ui/text.h"

#include <QEvent>
#include <QHeaderView>
#include <QTabBar>
#include <QTabWidget>

#include <ranges>

namespace skewscope {

FiguresTable::FiguresTable(const StudyModel& model, const QString& name, Source source)
    : m_model(model)
    , m_source(source)
{
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionsClickable(false);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(fontMetrics().height());
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 5 / 4);

    constexpr int mostRows = 8;
    setFixedHeight(fontMetrics().height() * 3 / 2
                   + mostRows * verticalHeader()->defaultSectionSize() + 2 * frameWidth());
    horizontalHeader()->setFixedHeight(fontMetrics().height() * 3 / 2);
    setObjectName(name);
    setAccessibleName(name);
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    connect(&model, &StudyModel::changed, this, &FiguresTable::followModel);
}

void FiguresTable::changeEvent(QEvent* event)
{
    QTableWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        fill();
    }
}

void FiguresTable::followModel()
{
    setEnabled(m_model.isCurrent());
    if (std::exchange(m_preview, m_model.preview()) != m_model.preview()) {
        fill();
    }
}

void FiguresTable::fill()
{
    const Figures figures = m_preview ? m_source(*m_preview) : Figures();
    setColumnCount(static_cast<int>(figures.titles.size()));
    setRowCount(static_cast<int>(figures.rows.size()));
    const auto itemOf = [](const std::string& text, int column) {
        auto* item = new QTableWidgetItem(toQt(text));
        item->setTextAlignment((column == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
        return item;
    };
    for (const auto [column, title] : std::views::zip(std::views::iota(0), figures.titles)) {
        setHorizontalHeaderItem(column, itemOf(title, column));
    }
    for (const auto [number, row] : std::views::zip(std::views::iota(0), figures.rows)) {
        for (const auto [column, text] : std::views::zip(std::views::iota(0), row.cells)) {
            setItem(number, column, itemOf(text, column));
            if (row.isMeasured) {
                item(number, column)->setForeground(DataColours::of(palette()).measuredText);
            }
        }
    }
    if (columnCount() > 0) {
        horizontalHeader()->setSectionResizeMode(0, QHeaderView::Fixed);
        horizontalHeader()->resizeSection(0, 22 * fontMetrics().averageCharWidth());
    }
}

QWidget* figureTabs(const StudyModel& model)
{
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);

    for (const auto& [name, source] : {std::pair(QObject::tr("Stages"), &stageTableOf),
                                       std::pair(QObject::tr("Tasks"), &percentileTableOf),
                                       std::pair(QObject::tr("Memory"), &memoryTableOf),
                                       std::pair(QObject::tr("More executors"), &scalingTableOf)}) {
        tabs->addTab(new FiguresTable(model, name, source), name);
    }
    tabs->setFixedHeight(tabs->tabBar()->sizeHint().height() + tabs->widget(0)->height());
    return tabs;
}

} // namespace skewscope
