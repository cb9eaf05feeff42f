#include "ui/tabs/plans_tab.h"

#include "core/report/theme.h"
#include "core/report/tuning_report.h"
#include "ui/text.h"

#include <ranges>

namespace skewscope {
namespace {

// The report's columns are Plan, Job, Slowest task and Needs. These two come after Job.
constexpr int jobColumn = 1;
constexpr int likelyColumn = 2;
constexpr int barColumn = 3;
constexpr int needsColumn = 5;

QString explain(Freedom freedom)
{
    const std::array texts{
        QObject::tr("Only Spark settings change. Copy the config, and leave the job as it is."),
        QObject::tr("The query changes too: a hint, the order of the inputs, or steps round the "
                    "join. Export the job or its SQL."),
        QObject::tr("A pinned grid takes Sedona's RDD API. Export the job, as PySpark or Scala.")};
    return texts.at(std::to_underlying(freedom));
}

QString explainMean(const Forecast& forecast)
{
    return plainTip(QObject::tr("The mean over several of the grids that Sedona may draw. The "
                                "verdict and the map show one of them, which takes %1.")
                        .arg(toQt(formatSeconds(forecast.seconds))));
}

/// Logarithmic, or a slow plan would leave the others' ranges too short to see.
LogScale scaleRound(const std::vector<const Preview*>& previews)
{
    LogScale times{infinity, 0};
    for (const Preview* preview : previews) {
        const Range range = preview->forecast.range.value_or(Range());
        times.low = std::min(times.low, std::max(range.low, 1e-9));
        times.high = std::max({times.high, range.high, 2 * times.low});
    }
    return times;
}

/// What a row has beyond its words.
struct RowExtras {
    CellLook bar;
    QString tip;
    QString mean;
    QString needs;
};

} // namespace

PlansTab::PlansTab(StudyModel& model)
    : TuningPage(model, tr("Plans"),
                 tr("Tune to try grids, indexes, broadcasts and rewrites on this cluster. The best "
                    "plans are ranked here."))
    , m_table(new FiguresTable(tr("Ranking")))
{
    setContent(m_table);
    m_table->viewport()->setCursor(Qt::PointingHandCursor);
    m_table->setAccessibleDescription(tr("Enter adopts the selected plan."));
    connect(m_table, &DenseTable::pointedAt, m_table, &DenseTable::setHoveredRow);
    connect(m_table, &DenseTable::rowEntered, this, &PlansTab::adoptRow);
    connect(m_table, &QTableView::clicked, this,
            [this](const QModelIndex& index) { adoptRow(index.row()); });
}

void PlansTab::adoptRow(int row)
{
    if (const std::optional<PlanSettings> plan =
            m_table->figures().rows.at(static_cast<std::size_t>(row)).plan) {
        model().adopt(*plan);
    }
}

void PlansTab::fill(const Tuning& tuning)
{
    std::vector<const Preview*> previews;
    previews.reserve(tuning.plans.size() + 1);
    for (const Preview& preview : tuning.plans) {
        previews.push_back(&preview);
    }
    previews.push_back(&tuning.before);
    const LogScale times = scaleRound(previews);

    Figures figures = planTableOf(tuning);
    figures.titles.at(jobColumn) = tr("Mean job").toStdString();
    figures.titles.insert(figures.titles.begin() + likelyColumn,
                          {tr("Likely").toStdString(), tr("Log scale").toStdString()});
    std::vector<RowExtras> rows;
    std::optional<int> current;
    for (auto [row, preview] : std::views::zip(figures.rows, previews)) {
        const Range range = preview->forecast.range.value_or(Range());
        const double typical = times.share(preview->forecast.typicalSeconds);
        if (!current && row.plan == model().study().plan) {
            current = static_cast<int>(rows.size());
        }
        row.cells.insert(row.cells.begin() + likelyColumn, {describe(range), ""});
        rows.push_back({{CellLook::Tone::Forecast, std::lerp(0.1, 0.75, typical),
                         times.share(range.low), times.share(range.high), typical},
                        plainTip(tr("%1\nClick to adopt it.").arg(toQt(row.cells.front()))),
                        explainMean(preview->forecast),
                        explain(freedomFor(preview->plan))});
    }
    QFont bold = font();
    bold.setBold(true);
    const auto extras = [rows, current, bold](std::size_t row, int column, int role) -> QVariant {
        if (role == Qt::FontRole && column == 0 && current == static_cast<int>(row)) {
            return bold;
        }
        if (role == Qt::ToolTipRole && column == jobColumn) {
            return rows[row].mean;
        }
        if (role == Qt::ToolTipRole) {
            return column == needsColumn ? rows[row].needs : rows[row].tip;
        }
        return role == CellLook::role && column == barColumn ? QVariant::fromValue(rows[row].bar)
                                                             : QVariant();
    };
    m_table->setFigures(std::move(figures), extras, barColumn);
    if (current) {
        m_table->selectRow(*current);
    }
}

} // namespace skewscope
