#include "core/report/text_report.h"

#include "core/report/summary.h"

namespace skewscope {
namespace {

std::string line(std::string_view label, const std::string& value)
{
    return std::format("{:<14}{}\n", label, oneLine(value));
}

template <typename Cells>
std::string tableRow(std::string_view title, std::size_t width, const Cells& cells)
{
    std::string row = std::format("{:<{}}", title, width);
    for (const auto& cell : cells) {
        row += std::format(" {:>11}", cell);
    }
    return row + "\n";
}

std::string afterGap(const std::string& text)
{
    return text.empty() ? "" : "\n" + text;
}

} // namespace

std::string textReport(const Findings& findings)
{
    std::string text;
    for (const Finding& finding : findings) {
        text += oneLine(std::format("{}: {} {}", wordFor(finding.severity), finding.message,
                                    finding.fix))
                + "\n";
    }
    return text;
}

std::string textReport(const Inspection& inspection)
{
    const RowTotals& totals = inspection.totals;
    std::vector<std::string> types;
    for (const auto& [name, rows] : totals.byType()) {
        types.push_back(std::format("{} {}", formatCount(rows), name));
    }
    const Box& box = totals.bounds;
    return line("Format", inspection.format) + line("Geometry", inspection.geometry)
           + line("Rows", std::format("{} ({} null, {} empty)", formatCount(totals.rows()),
                                      formatCount(totals.count(Kind::Null)),
                                      formatCount(totals.count(Kind::Empty))))
           + line("Types", types.empty() ? "none" : joinWords(types))
           + line("Vertices", formatCount(totals.vertices))
           + line("Bounds", box.isEmpty() ? "none"
                                          : std::format("{:.10g}, {:.10g} to {:.10g}, {:.10g}",
                                                        box.minX, box.minY, box.maxX, box.maxY))
           + line("CRS", inspection.crs ? inspection.crs->name() : "not declared")
           + afterGap(textReport(inspection.findings));
}

std::string textReport(const Preview& preview)
{
    std::string text = line("Plan", describe(preview.plan, preview.study.join.names()));
    for (const auto& [label, value] : verdictOf(preview)) {
        text += line(label, value);
    }
    const std::vector<PercentileRow> rows = percentileTableOf(preview);
    const std::size_t width = std::ranges::max(rows, {}, [](const PercentileRow& row) {
                                  return row.title.size();
                              }).title.size();
    text += "\n" + tableRow("Per task", width, Percentiles::titles);
    for (const PercentileRow& row : rows) {
        text += tableRow(row.title, width, row.values);
    }
    return text + afterGap(textReport(preview.findings));
}

} // namespace skewscope
