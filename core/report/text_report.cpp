#include "core/report/text_report.h"

#include "core/io/arrays.h"
#include "core/io/write/csv_text.h"
#include "core/report/summary.h"

#include <arrow/array/builder_primitive.h>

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
        text += std::format("{}: {}\n", wordFor(finding.severity), describe(finding));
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
    const std::string parts =
        inspection.parts > 1 ? ", in " + formatCount(inspection.parts, "part") : "";
    return line("Format", inspection.format + parts) + line("Geometry", inspection.geometry)
           + line("Columns", joinWords(namesOf(inspection.columns)))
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

std::string textReport(const GroupedResult& result)
{
    const auto rows = std::ssize(result.groups);
    Names names = namesOf(result.columns);
    Arrays columns;
    for (std::size_t i = 0; i < names.size(); ++i) {
        columns.push_back(makeBinary(arrow::utf8(), rows, [&](std::int64_t row) -> auto& {
            return result.groups[static_cast<std::size_t>(row)].key[i];
        }));
    }
    arrow::UInt64Builder counts;
    arrow::DoubleBuilder shares;
    for (const Group& group : result.groups) {
        check(counts.Append(group.rows));
        check(shares.Append(parseNumber(std::format("{:.4g}", result.shareOf(group))).value_or(0)));
    }
    columns.append_range(std::array{valueOf(counts.Finish()), valueOf(shares.Finish())});
    for (const char* name : {"count", "share"}) {
        names.push_back(unusedName(names, name));
    }
    return csvHeader(names) + csvRows(columns);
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
