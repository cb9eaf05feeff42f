#include "core/report/summary.h"

#include <ranges>

namespace skewscope {
namespace {

template <typename Format>
PercentileRow rowOf(std::string title, const Percentiles& percentiles, const Format& format)
{
    PercentileRow row{.title = std::move(title)};
    std::ranges::transform(percentiles.values, row.values.begin(), format);
    return row;
}

template <typename CountOf>
PercentileRow countRow(std::string title, std::span<const CellLoad> loads, const CountOf& countOf)
{
    const auto counts = loads | std::views::transform([&](const CellLoad& load) {
                            return static_cast<double>(countOf(load));
                        })
                        | std::ranges::to<std::vector>();
    return rowOf(std::move(title), Percentiles::of(counts),
                 [](double count) { return formatCount(static_cast<std::uint64_t>(count)); });
}

} // namespace

std::vector<VerdictLine> verdictOf(const Preview& preview)
{
    const Forecast& forecast = preview.forecast;
    std::vector<VerdictLine> lines{
        {"Join stage", std::format("about {} on {}", formatSeconds(forecast.seconds),
                                   formatCount(preview.study.cluster.cores(), "core"))},
        {"Slowest task",
         std::format("{}, {:.{}f} × the median", formatSeconds(forecast.percentiles.max()),
                     forecast.skew(), forecast.skew() < 10 ? 1 : 0)},
        {"Cores busy", std::format("{:.0f}%", 100 * forecast.coresBusy)},
        {"Tasks", formatCount(forecast.taskSeconds.size())},
        {"Pairs", formatCount(preview.joined->pairs)},
    };
    if (preview.study.join.how != How::Inner) {
        lines.push_back({"Result", formatCount(preview.joined->rows, "row")});
    }
    if (preview.measurement) {
        lines.push_back({"Run here", std::format("{}, measured",
                                                 formatSeconds(preview.measurement->wallSeconds))});
    }
    return lines;
}

std::string describe(const Finding& finding)
{
    Names sentences{finding.message, finding.evidence ? finding.evidence->describe() : "",
                    finding.fix};
    std::erase(sentences, "");
    return oneLine(joinWords(sentences, " "));
}

std::vector<PercentileRow> percentileTableOf(const Preview& preview)
{
    std::vector<PercentileRow> rows{
        rowOf("Forecast time", preview.forecast.percentiles, formatSeconds)};
    if (preview.measurement) {
        rows.push_back(rowOf("Measured here", preview.measurement->percentiles, formatSeconds));
        rows.back().isMeasured = true;
    }
    if (!preview.loads.empty()) {
        for (const Side side : bothSides) {
            rows.push_back(countRow("Rows of " + preview.study.join.names()[side], preview.loads,
                                    [side](const CellLoad& load) { return load.rows[side]; }));
        }
        rows.push_back(countRow("Candidates", preview.loads,
                                [](const CellLoad& load) { return load.counters.candidates; }));
    }
    return rows;
}

} // namespace skewscope
