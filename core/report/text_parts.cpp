#include "core/report/text_parts.h"

#include "core/report/text_report.h"

#include <ranges>

namespace skewscope {

std::string textLine(std::string_view label, const std::string& value)
{
    return std::format("{:<14}{}\n", label, oneLine(value));
}

std::string textTable(const Figures& table)
{
    if (table.rows.empty()) {
        return "";
    }
    std::vector<Names> lines{table.titles};
    lines.append_range(table.rows | std::views::transform(&Figures::Row::cells));
    std::vector<std::size_t> widths(table.titles.size());
    for (const Names& line : lines) {
        for (auto [width, cell] : std::views::zip(widths, line)) {
            width = std::max(width, cell.size());
        }
    }
    std::string text = "\n";
    for (const Names& line : lines) {
        std::string row = std::format("{:<{}}", line.front(), widths.front());
        for (const auto [width, cell] : std::views::zip(widths, line) | std::views::drop(1)) {
            row += std::format("  {:>{}}", cell, width);
        }
        text += row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

std::string textFindings(const Findings& findings)
{
    return findings.empty() ? "" : "\n" + textReport(findings);
}

} // namespace skewscope
