#include "ui/panels/percentile_table.h"

#include "core/report/summary.h"
#include "ui/map/colours.h"
#include "ui/text.h"

#include <QEvent>
#include <QHeaderView>

namespace skewscope {

PercentileTable::PercentileTable(const StudyModel& model)
    : m_model(model)
{
    QStringList titles{tr("Per task")};
    for (const std::string_view title : Percentiles::titles) {
        titles.append(toQt(title));
    }
    setColumnCount(static_cast<int>(titles.size()));
    setHorizontalHeaderLabels(titles);
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    horizontalHeaderItem(0)->setTextAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Fixed);
    horizontalHeader()->resizeSection(0, 28 * fontMetrics().averageCharWidth());
    horizontalHeader()->setSectionsClickable(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 3 / 2);

    constexpr int mostRows = 5;
    setFixedHeight(horizontalHeader()->sizeHint().height()
                   + mostRows * verticalHeader()->defaultSectionSize() + 2 * frameWidth());
    setAccessibleName(tr("Percentiles of the tasks"));
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    connect(&model, &StudyModel::changed, this, &PercentileTable::followModel);
}

void PercentileTable::changeEvent(QEvent* event)
{
    QTableWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        fill();
    }
}

void PercentileTable::followModel()
{
    setEnabled(m_model.isCurrent());
    if (std::exchange(m_preview, m_model.preview()) != m_model.preview()) {
        fill();
    }
}

void PercentileTable::fill()
{
    setRowCount(0);
    if (!m_preview) {
        return;
    }
    for (const PercentileRow& row : percentileTableOf(*m_preview)) {
        insertRow(rowCount());
        int column = 0;
        const auto add = [&](const std::string& text, Qt::Alignment alignment) {
            auto* item = new QTableWidgetItem(toQt(text));
            item->setTextAlignment(alignment | Qt::AlignVCenter);
            if (row.isMeasured) {
                item->setForeground(DataColours::of(palette()).measuredText);
            }
            setItem(rowCount() - 1, column++, item);
        };
        add(row.title, Qt::AlignLeft);
        for (const std::string& value : row.values) {
            add(value, Qt::AlignRight);
        }
    }
}

} // namespace skewscope
