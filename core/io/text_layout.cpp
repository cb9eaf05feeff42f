#include "core/io/text_layout.h"

#include "core/base/text.h"
#include "core/io/readers.h"

#include <arrow/csv/parser.h>

#include <ranges>
#include <regex>

namespace skewscope {
namespace {

using Fields = std::vector<std::string>;
using Columns = std::vector<int>;

/// A tab comes first because it leaves a lone column of unquoted WKT whole.
constexpr std::string_view separators = "\t;,|\x01";
constexpr std::size_t mostLines = 200;
constexpr std::size_t mostTitleLines = 30;

Fields split(std::string_view line, char separator)
{
    arrow::csv::ParseOptions options;
    options.delimiter = separator;
    arrow::csv::BlockParser parser(options, -1, -1, 1);
    std::uint32_t parsed = 0;
    Fields fields;
    const auto keep = [&](const std::uint8_t* data, std::uint32_t size, bool /*quoted*/) {
        fields.emplace_back(trimmed(std::string(data, data + size)));
        return arrow::Status::OK();
    };
    const bool ok = parser.ParseFinal(line, &parsed).ok() && parser.num_rows() == 1
                    && parser.VisitLastRow(keep).ok();
    return ok ? fields : Fields();
}

std::vector<std::string_view> firstLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() < mostLines) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
        const std::string_view line = text.substr(0, end + 1);
        if (line.find_first_not_of(" \r\n\t;,|\x01\"") != std::string_view::npos) {
            lines.push_back(line);
        }
        text.remove_prefix(end + 1);
    }
    return lines;
}

bool startsLikeWkt(const std::string& field)
{
    static const std::regex start(
        "^((multi)?(point|linestring|polygon)|geometrycollection) *[zm]* *(\\(|empty)");
    return std::regex_search(lowerCase(field.substr(0, 40)), start);
}

bool looksLikeWkt(const std::string& field)
{
    return startsLikeWkt(field) && (field.ends_with(')') || lowerCase(field).ends_with("empty"));
}

bool looksNumeric(std::string field)
{
    std::ranges::replace(field, ',', '.');
    return parseNumber(field).has_value();
}

/// Whether a row has what no title or header would.
bool hasData(const Fields& row)
{
    return std::ranges::any_of(row, looksNumeric) || std::ranges::any_of(row, startsLikeWkt);
}

/// "Pickup_Longitude" and "pickupLongitude" both give "pickup longitude".
std::string plainName(const std::string& name)
{
    static const std::regex hump("([a-z])([A-Z])");
    static const std::regex gap("[^a-z0-9\\x80-\\xff]+");
    constexpr std::size_t longest = 100;
    return std::string(trimmed(std::regex_replace(
        lowerCase(std::regex_replace(name.substr(0, longest), hump, "$1 $2")), gap, " ")));
}

/// The pairs of columns whose names differ only in saying x or y.
std::vector<Columns> coordinatePairs(const Fields& header)
{
    static const std::array<std::array<std::regex, 2>, 3> spellings{{
        {std::regex("\\b(longitude|long|lon|lng)(?![a-z])"),
         std::regex("\\b(latitude|lat)(?![a-z])")},
        {std::regex("\\bx(?![a-z])"), std::regex("\\by(?![a-z])")},
        {std::regex("\\beasting"), std::regex("\\bnorthing")},
    }};
    const Fields names = header | std::views::transform(plainName) | std::ranges::to<Fields>();
    std::vector<Columns> pairs;
    for (const auto& [x, y] : spellings) {
        for (const auto& [i, xName] : std::views::enumerate(names)) {
            if (!std::regex_search(xName, x)) {
                continue;
            }
            for (const auto& [j, yName] : std::views::enumerate(names)) {
                if (i != j
                    && std::regex_replace(xName, x, "*") == std::regex_replace(yName, y, "*")) {
                    pairs.push_back({static_cast<int>(i), static_cast<int>(j)});
                }
            }
        }
    }
    return pairs;
}

/// The first lines of a file under one separator, tried in turn as its header or first row.
class Table {
public:
    Table(std::span<const std::string_view> lines, char separator)
    {
        for (const std::string_view line : lines) {
            m_rows.push_back(split(line, separator));
        }
    }

    const Fields& operator[](std::size_t line) const { return m_rows[line]; }

    /// The geometries that a header on this line would name.
    std::vector<Columns> namedBy(std::size_t line, const Fields& wanted) const
    {
        const Fields& header = m_rows[line];
        if (!wanted.empty()) {
            const Columns columns = columnsNamed(header, wanted);
            return columns.empty() ? std::vector<Columns>() : std::vector<Columns>(1, columns);
        }
        if (std::ranges::any_of(header, looksLikeWkt)
            || std::ranges::all_of(header, looksNumeric)) {
            return {};
        }
        std::vector<Columns> found = coordinatePairs(header);
        for (int column = 0; std::cmp_less(column, header.size()); ++column) {
            if (headsWkt(line, column)) {
                found.push_back({column});
            }
        }
        return found;
    }

    /// The geometries that this line would hold as the first row of a file with no header.
    std::vector<Columns> heldBy(std::size_t line, const Fields& wanted) const
    {
        const Fields& row = m_rows[line];
        const auto holdsGeometry = [&](const Columns& columns) {
            return std::ranges::all_of(columns, [&](int column) {
                const auto at = static_cast<std::size_t>(column);
                return at < row.size() && !isTitle(row)
                       && (columns.size() == 1 ? looksLikeWkt(row[at])
                                               : looksNumeric(row[at]) || isNullField(row[at]));
            });
        };
        std::vector<Columns> found;
        if (!wanted.empty()) {
            if (std::ranges::none_of(std::span(m_rows).first(line), hasData)) {
                found.push_back(columnsNumbered(wanted));
            }
        } else if (followsOnlyTitles(line) && !splitsEwkt(row)) {
            for (int column = 0; std::cmp_less(column, row.size()); ++column) {
                found.push_back({column});
            }
            if (hasTwoColumns(line)) {
                found.push_back({0, 1});
            }
        }
        std::erase_if(found, [&](const Columns& columns) { return !holdsGeometry(columns); });
        return found;
    }

    /// The values that are not null, in the rows of this width from `line` on.
    Fields valuesOf(std::size_t line, const Columns& columns, std::size_t width) const
    {
        Fields values;
        for (const Fields& row : std::span(m_rows).subspan(line)) {
            for (const int column : columns) {
                if (row.size() == width && !isNullField(row[static_cast<std::size_t>(column)])) {
                    values.push_back(row[static_cast<std::size_t>(column)]);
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
        return std::ranges::any_of(
            row, [](const std::string& field) { return lowerCase(field).contains("srid="); });
    }

    bool followsOnlyTitles(std::size_t line) const
    {
        return std::ranges::all_of(std::span(m_rows).first(line), isTitle);
    }

    /// An unusual name needs more proof, or a row with bad WKT would pass for the header.
    bool headsWkt(std::size_t line, int column) const
    {
        const Fields& header = m_rows[line];
        const Fields values = valuesOf(line + 1, {column}, header.size());
        const std::string name = lowerCase(header[static_cast<std::size_t>(column)]);
        if (name == "wkt" || name == "geom" || name == "geometry") {
            return values.empty() ? header.size() > 1 || line + 1 == m_rows.size()
                                  : std::ranges::any_of(values, looksLikeWkt);
        }
        return !isNullField(name) && !hasData(header) && !values.empty()
               && looksLikeWkt(values.front()) && followsOnlyTitles(line);
    }

    /// Whether only the first two columns have values.
    bool hasTwoColumns(std::size_t line) const
    {
        const std::size_t width = m_rows[line].size();
        const Columns others =
            std::views::iota(2, std::max(2, static_cast<int>(width))) | std::ranges::to<Columns>();
        // Under a title, "12,50" is more likely one column of prices.
        const auto hasFraction = [](const std::string& value) {
            return value.find_first_of(".,") != std::string::npos;
        };
        return width >= 2 && valuesOf(line, others, width).empty()
               && (line == 0 || std::ranges::any_of(valuesOf(line, {0, 1}, width), hasFraction));
    }

    /// Prefers the exact spelling. Nothing unless all are there.
    static Columns columnsNamed(const Fields& header, const Fields& wanted)
    {
        Columns columns;
        for (const std::string& name : wanted) {
            auto found = std::ranges::find(header, name);
            if (found == header.end()) {
                found = std::ranges::find(header, lowerCase(name), lowerCase);
            }
            if (found == header.end() || parseNumber(name)) {
                return {};
            }
            columns.push_back(static_cast<int>(found - header.begin()));
        }
        return columns;
    }

    /// -1 for what is not a column's number.
    static Columns columnsNumbered(const Fields& wanted)
    {
        Columns columns;
        for (const std::string& name : wanted) {
            const double number = parseNumber(name).value_or(0);
            columns.push_back(number >= 1 && number < 1e6 ? static_cast<int>(number) - 1 : -1);
        }
        return columns;
    }

    std::vector<Fields> m_rows;
};

/// "1,234" could have a thousands separator, so something must show that commas are decimal.
bool hasDecimalCommas(const Fields& values, char separator)
{
    const auto showsIt = [](const std::string& value) {
        return value.contains(',') && value.size() - value.find(',') != 4;
    };
    return separator == ';' || std::ranges::any_of(values, showsIt);
}

std::string describe(const Columns& columns, const Fields* header)
{
    Fields names;
    for (const int column : columns) {
        names.push_back(header == nullptr ? std::to_string(column + 1)
                                          : oneLine((*header)[static_cast<std::size_t>(column)]));
    }
    return joinWords(names, ",");
}

[[noreturn]] void failToFind(std::span<const std::string_view> lines, const std::string& wanted)
{
    const std::string start =
        lines.empty() ? "" : std::format("; it starts {}", quote(lines.front()));
    if (!wanted.empty()) {
        throw Error("it has no geometry in {}{}", quote(wanted), start);
    }
    throw Error("it has no geometry: no columns such as lon and lat, x and y, or WKT{}; {}", start,
                howToChooseGeometry);
}

} // namespace

TextLayout TextLayout::detect(std::string_view head, const std::string& wanted)
{
    const Fields wantedColumns = wanted.empty() ? Fields() : split(wanted, ',');
    if (wantedColumns.size() > 2) {
        throw Error("{} must be one column of WKT, or X,Y", quote(wanted));
    }
    const std::vector<std::string_view> lines =
        firstLines(head.substr(head.starts_with("\xef\xbb\xbf") ? 3 : 0));
    std::vector<Table> tables;
    for (const char separator : separators) {
        tables.emplace_back(lines, separator);
    }

    for (std::size_t line = 0; line < std::min(lines.size(), mostTitleLines); ++line) {
        for (const auto& [table, separator] : std::views::zip(tables, separators)) {
            std::vector<Columns> found = table.namedBy(line, wantedColumns);
            const Fields* header = found.empty() ? nullptr : &table[line];
            if (header == nullptr) {
                found = table.heldBy(line, wantedColumns);
            }
            if (found.size() > 1) {
                const auto name = [&](const Columns& columns) { return describe(columns, header); };
                throw Error(
                    "several columns hold geometry ({}); {}",
                    listNames(found | std::views::transform(name) | std::ranges::to<Fields>()),
                    howToChooseGeometry);
            }
            if (found.size() == 1) {
                const std::size_t width = table[line].size();
                const auto offset = static_cast<std::size_t>(lines[line].begin() - head.begin());
                return {.separator = separator,
                        .columns = static_cast<int>(width),
                        .firstRowOffset = offset + (header == nullptr ? 0 : lines[line].size()),
                        .geometry = found.front(),
                        .description = describe(found.front(), header),
                        .decimalComma = hasDecimalCommas(table.valuesOf(line, found.front(), width),
                                                         separator)};
            }
        }
    }
    failToFind(lines, wanted);
}

std::optional<double> TextLayout::parseCoordinate(std::string_view field) const
{
    std::optional<double> number = parseNumber(field);
    if (!number && decimalComma) {
        std::string dotted(field);
        std::ranges::replace(dotted, ',', '.');
        number = parseNumber(dotted);
    }
    return number;
}

bool isNullField(std::string_view field)
{
    constexpr std::array<std::string_view, 7> spellings{"",    "\\n",  "null", "na",
                                                        "n/a", "#n/a", "none"};
    return field.size() <= 4 && std::ranges::contains(spellings, lowerCase(field));
}

} // namespace skewscope
