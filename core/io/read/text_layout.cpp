#include "core/io/read/text_layout.h"

#include "core/geometry/notation.h"
#include "core/io/read/geometry_search.h"
#include "core/io/read/text_values.h"
#include "core/io/read/text_window.h"

#include <ranges>
#include <regex>
#include <set>

namespace skewscope {
namespace {

using Fields = std::vector<std::string>;
using Candidates = std::vector<Candidate>;

/// A tab comes first because it leaves a lone column of unquoted WKT whole.
constexpr std::string_view separators = "\t;,|\x01";
constexpr std::size_t mostLines = 200;
constexpr std::size_t mostTitleLines = 30;

/// Where the first line ends; past any line breaks in a quoted field, if that is closed soon.
std::size_t lineEnd(std::string_view text)
{
    constexpr int mostBreaks = 20;
    const auto breakFrom = [&](std::size_t from) {
        return std::min(text.find_first_of("\r\n", from), text.size() - 1) + 1;
    };
    const auto isOpen = [&](std::size_t end) {
        return std::ranges::count(text.substr(0, end), '"') % 2 == 1;
    };
    const std::size_t first = breakFrom(0);
    std::size_t end = first;
    for (int breaks = 0;
         breaks < mostBreaks && isOpen(end) && !text.substr(0, first).contains('\x01'); ++breaks) {
        end = breakFrom(end);
    }
    const std::size_t closer = text.find('"', first);
    const bool endsField =
        closer + 1 < end && std::string_view("\",;\t|\r\n").contains(text[closer + 1]);
    return !isOpen(end) && endsField ? end : first;
}

std::vector<std::string_view> firstLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() < mostLines) {
        const std::string_view line = text.substr(0, lineEnd(text));
        if (line.find_first_not_of(" \r\n\t;,|\x01\"") != std::string_view::npos) {
            lines.push_back(line);
        }
        text.remove_prefix(line.size());
    }
    return lines;
}

/// Hive never quotes, and nor do many programs that write tabs: a field such as `"A" Ltd` shows it.
bool usesQuotes(std::span<const std::string_view> lines, char separator)
{
    const auto hasBareQuotes = [](std::string_view line) {
        return std::ranges::any_of(line | std::views::split('\t'), [](const auto& range) {
            const std::string_view field = trimmed(std::string_view(range));
            return field.starts_with('"') && !field.ends_with('"')
                   && std::ranges::count(field, '"') % 2 == 0;
        });
    };
    return separator != '\x01' && (separator != '\t' || std::ranges::none_of(lines, hasBareQuotes));
}

bool looksNumeric(const std::string& field)
{
    return parseDecimal(field, true).has_value();
}

bool hasFraction(const std::string& number)
{
    return number.find_first_of(".,") != std::string::npos;
}

/// Whether a row has what no title or header would.
bool hasData(const Fields& row)
{
    return std::ranges::any_of(row, [](const std::string& field) {
        return looksNumeric(field) || startsLikeWkt(field) || startsLikeHexWkb(field);
    });
}

/// The first lines of a file under one separator, tried in turn as its header or first row.
class Sheet {
public:
    Sheet(std::span<const std::string_view> lines, char separator)
    {
        for (const std::string_view line : lines) {
            m_rows.push_back(splitFields(line, separator));
        }
    }

    const Fields& operator[](std::size_t line) const { return m_rows[line]; }

    /// The geometries that a header on this line would name.
    Candidates namedBy(std::size_t line, const Names& wanted) const
    {
        const Fields& header = m_rows[line];
        if (!wanted.empty()) {
            return named(header, wanted);
        }
        if (std::ranges::any_of(header, looksLikeGeometry)
            || std::ranges::all_of(header, looksNumeric)) {
            return {};
        }
        if (header.front() == "WKT" && headsGeometry(line, 0)) {
            return {{0}}; // as GDAL, QGIS and we write a layer's own geometry
        }
        Candidates whole;
        for (std::size_t column = 0; column < header.size(); ++column) {
            if (headsGeometry(line, column)) {
                whole.push_back({column});
            }
        }
        const Candidates found = candidatesBeside(whole, header, [&](std::size_t column) {
            return mayBeNumbers(valuesOf(line + 1, {column}, header.size()));
        });
        // If none holds numbers, reading will say what is there instead.
        return found.empty() ? pointCandidates(header) : found;
    }

    /// The geometries that this line would hold as the first row of a file with no header.
    Candidates heldBy(std::size_t line, const Names& wanted) const
    {
        const Fields& row = m_rows[line];
        Candidates found;
        if (!wanted.empty()) {
            if (std::ranges::none_of(std::span(m_rows).first(line), hasData)) {
                found.push_back(numbered(wanted));
            }
        } else if (followsOnlyTitles(line) && !splitsEwkt(row)) {
            for (std::size_t column = 0; column < row.size(); ++column) {
                found.push_back({column});
            }
            if (holdsPoints(line)) {
                found.push_back({0, 1});
            } else if (holdsBoxes(line)) {
                found.push_back({0, 1, 2, 3});
            }
        }
        std::erase_if(found, [&](const Candidate& each) { return !holds(line, each); });
        return found;
    }

    /// The line before, if it could be the header of rows from this one on.
    const Fields* headerAbove(std::size_t line) const
    {
        return line > 0 && m_rows[line - 1].size() == m_rows[line].size()
                       && !isTitle(m_rows[line - 1])
                   ? &m_rows[line - 1]
                   : nullptr;
    }

    /// Those after a header's last name, as a separator at the end of each line makes them.
    std::size_t spareColumns(std::size_t line) const
    {
        const Fields& header = m_rows[line];
        std::size_t used = header.size();
        while (header[used - 1].empty() && valuesOf(line, {used - 1}, header.size()).empty()) {
            --used;
        }
        return header.size() - used;
    }

    /// The values that are not null, in the rows of this width from `line` on.
    Fields valuesOf(std::size_t line, const Candidate& columns, std::size_t width) const
    {
        Fields values;
        for (const Fields& row : std::span(m_rows).subspan(line)) {
            for (const std::size_t column : columns) {
                if (row.size() == width && !isNullField(row[column])) {
                    values.push_back(row[column]);
                }
            }
        }
        return values;
    }

private:
    static bool isTitle(const Fields& row)
    {
        return !hasData(row) && std::ranges::all_of(row | std::views::drop(1), &std::string::empty);
    }

    /// "SRID=4326;POINT (1 2)" is not two columns.
    static bool splitsEwkt(const Fields& row)
    {
        static const std::regex srid("srid=\\d+$");
        return std::ranges::any_of(row, [](const std::string& field) {
            return std::regex_search(
                lowerCase(field.substr(std::max<std::size_t>(field.size(), 20) - 20)), srid);
        });
    }

    bool followsOnlyTitles(std::size_t line) const
    {
        return std::ranges::all_of(std::span(m_rows).first(line), isTitle);
    }

    /// Nulls stand for a geometry if the next values below them are one.
    bool holds(std::size_t line, const Candidate& columns) const
    {
        const Fields& row = m_rows[line];
        return std::ranges::all_of(columns, [&](std::size_t column) {
            if (column >= row.size()) {
                return false;
            }
            const Fields values = valuesOf(line, {column}, row.size());
            return !values.empty()
                   && (columns.size() > 1 ? looksNumeric(values.front())
                                          : looksLikeGeometry(values.front()));
        });
    }

    /// An unusual name needs more proof, or a row with bad WKT would pass for the header.
    bool headsGeometry(std::size_t line, std::size_t column) const
    {
        const Fields& header = m_rows[line];
        const Fields values = valuesOf(line + 1, {column}, header.size());
        if (isGeometryName(header[column])) {
            return values.empty() ? header.size() > 1 || line + 1 == m_rows.size()
                                  : std::ranges::any_of(values, looksLikeGeometry);
        }
        return !isNullField(header[column]) && !hasData(header) && !values.empty()
               && looksLikeGeometry(values.front()) && followsOnlyTitles(line);
    }

    /// Whether only the first so many columns have values.
    bool hasOnly(std::size_t line, std::size_t columns) const
    {
        const std::size_t width = m_rows[line].size();
        return width >= columns
               && valuesOf(line, std::views::iota(columns, width) | std::ranges::to<Candidate>(),
                           width)
                      .empty();
    }

    bool holdsPoints(std::size_t line) const
    {
        // Under a title, "12,50" is more likely one column of prices.
        return hasOnly(line, 2)
               && (line == 0
                   || std::ranges::any_of(valuesOf(line, {0, 1}, m_rows[line].size()),
                                          hasFraction));
    }

    /// Four measurements in each row, with the third near and above the first, and the fourth so
    /// to the second. That rules out an id, a trip's two ends, and min x, max x, min y, max y.
    bool holdsBoxes(std::size_t line) const
    {
        const std::size_t width = m_rows[line].size();
        const auto isMeasured = [&](std::size_t column) {
            return std::ranges::any_of(valuesOf(line, {column}, width), hasFraction);
        };
        if (!hasOnly(line, 4) || !std::ranges::all_of(Candidate{0, 1, 2, 3}, isMeasured)) {
            return false;
        }
        double sides = 0;
        double sidesIfByAxis = 0;
        for (const Fields& row : std::span(m_rows).subspan(line)) {
            if (row.size() == width
                && std::ranges::all_of(row | std::views::take(4), looksNumeric)) {
                const auto at = [&](std::size_t i) {
                    return parseDecimal(row[i], true).value_or(0);
                };
                if (Box{at(0), at(1), at(2), at(3)}.isEmpty()) {
                    return false;
                }
                sides += at(2) - at(0) + at(3) - at(1);
                const Box byAxis{at(0), at(2), at(1), at(3)};
                sidesIfByAxis += byAxis.isEmpty() ? infinity : byAxis.width() + byAxis.height();
            }
        }
        return sides < sidesIfByAxis;
    }

    /// Nothing unless all are there.
    static Candidates named(const Fields& header, const Names& wanted)
    {
        Candidate columns;
        for (const std::string& name : wanted) {
            const std::optional<std::size_t> found =
                findName(Names(std::from_range, header | std::views::transform(oneLine)), name);
            if (!found || parseNumber(name)) {
                return {};
            }
            columns.push_back(*found);
        }
        return {columns};
    }

    /// Past any row's end for what is not a column's number.
    static Candidate numbered(const Names& wanted)
    {
        Candidate columns;
        for (std::string_view name : wanted) {
            name.remove_prefix(name.starts_with("column_") ? name.find('_') + 1 : 0);
            const double number = parseNumber(name).value_or(0);
            columns.push_back(number >= 1 && number < 1e6 ? static_cast<std::size_t>(number) - 1
                                                          : SIZE_MAX);
        }
        return columns;
    }

    std::vector<Fields> m_rows;
};

Names columnNames(const Fields* header, std::size_t width)
{
    Names names;
    std::set<std::string> taken;
    for (std::size_t column = 0; column < width; ++column) {
        const std::string own = header == nullptr || (*header)[column].empty()
                                    ? std::format("column_{}", column + 1)
                                    : oneLine((*header)[column]);
        names.push_back(own);
        for (int number = 2; !taken.insert(names.back()).second; ++number) {
            names.back() = std::format("{}_{}", own, number);
        }
    }
    return names;
}

GeometryLayout geometryIn(const Candidate& columns, const Names& names, const Fields& values,
                          char separator)
{
    GeometryLayout layout;
    for (const std::size_t column : columns) {
        layout.columns.push_back(names[column]);
    }
    learnFrom(values, layout);
    layout.hasDecimalCommas =
        separator == ';' || (columns.size() > 1 && std::ranges::any_of(values, showsDecimalComma));
    return layout;
}

[[noreturn]] void failToFind(std::span<const std::string_view> lines, const Names& wanted)
{
    if (!std::ranges::all_of(lines | std::views::take(mostTitleLines), isUtf8)) {
        throw Error("no geometry was found in it, and its text is not UTF-8; {}",
                    howToNameEncoding);
    }
    const std::string start =
        lines.empty() ? "" : std::format("; it starts {}", quote(lines.front()));
    if (!wanted.empty()) {
        throw Error("it has no geometry in {}{}", quote(joinWords(wanted, ",")), start);
    }
    throw Error("it has no geometry: no columns such as lon and lat, x and y, WKT or WKB{}; {}, by "
                "name or by number, as in 2,3",
                start, howToChooseGeometry);
}

} // namespace

TextLayout TextLayout::detect(std::string_view head, const Names& wanted)
{
    const std::vector<std::string_view> lines = firstLines(head);
    std::vector<Sheet> sheets;
    for (const char separator : separators) {
        sheets.emplace_back(lines, separator);
    }

    for (std::size_t line = 0; line < std::min(lines.size(), mostTitleLines); ++line) {
        for (const auto& [sheet, separator] : std::views::zip(sheets, separators)) {
            Candidates found = sheet.namedBy(line, wanted);
            const bool isHeader = !found.empty();
            if (!isHeader) {
                found = sheet.heldBy(line, wanted);
            }
            if (found.empty()) {
                continue;
            }
            const Fields* header = isHeader ? &sheet[line] : sheet.headerAbove(line);
            const std::size_t width = sheet[line].size();
            const Names names = columnNames(header, width);
            if (found.size() > 1) {
                failToChoose(found, names);
            }
            const auto offset = static_cast<std::size_t>(lines[line].begin() - head.begin());
            const Fields values = sheet.valuesOf(line + (isHeader ? 1 : 0), found.front(), width);
            return {.separator = separator,
                    .isQuoted = usesQuotes(lines, separator),
                    .names = names,
                    .hasHeader = header != nullptr,
                    .spareColumns = isHeader ? sheet.spareColumns(line) : 0,
                    .firstRowOffset = offset + (isHeader ? lines[line].size() : 0),
                    .geometry = geometryIn(found.front(), names, values, separator)};
        }
    }
    failToFind(lines, wanted);
}

TextLayout TextLayout::ofPart(std::string_view head) const
{
    if (!hasHeader) {
        TextLayout layout = *this;
        layout.firstRowOffset = 0;
        return layout;
    }
    TextLayout layout = detect(head, geometry.columns);
    const bool hasDecimalCommas = layout.geometry.hasDecimalCommas || geometry.hasDecimalCommas;
    layout.geometry = geometry;
    layout.geometry.hasDecimalCommas = hasDecimalCommas;
    return layout;
}

} // namespace skewscope
