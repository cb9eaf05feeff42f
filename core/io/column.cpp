#include "core/io/column.h"

#include "core/base/error.h"
#include "core/geometry/wkb.h"

#include <arrow/csv/parser.h>
#include <arrow/type.h>

#include <ranges>

namespace skewscope {

std::string typeName(const Column& column)
{
    if (column.isGeometry || column.space) {
        return "geometry";
    }
    return column.type ? column.type->ToString() : "text";
}

Names namesOf(const Columns& columns)
{
    return columns | std::views::transform(&Column::name) | std::ranges::to<Names>();
}

std::optional<std::size_t> findName(const Names& names, std::string_view wanted)
{
    auto found = std::ranges::find(names, wanted);
    if (found == names.end()) {
        found = std::ranges::find(names, lowerCase(wanted), lowerCase);
    }
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::optional<std::size_t> findColumn(const Names& names, std::string_view wanted)
{
    const std::optional<std::size_t> named = findName(names, wanted);
    const double number = parseNumber(wanted).value_or(0);
    const bool isNumber =
        number >= 1 && number <= static_cast<double>(names.size()) && number == std::floor(number);
    return !named && isNumber ? static_cast<std::size_t>(number) - 1 : named;
}

std::string unusedName(const Names& taken, const std::string& name)
{
    std::string unused = name;
    for (int number = 2; findName(taken, unused); ++number) {
        unused = std::format("{}_{}", name, number);
    }
    return unused;
}

Names splitNames(std::string_view list)
{
    Names names = splitFields(list, ',');
    if (!trimmed(list).empty() && (names.empty() || std::ranges::contains(names, ""))) {
        throw Error("{} is not a list of names with commas between them", quote(list));
    }
    return names;
}

Names splitFields(std::string_view line, char separator)
{
    arrow::csv::ParseOptions options;
    options.delimiter = separator;
    options.quoting = separator != '\x01'; // Hive quotes nothing
    arrow::csv::BlockParser parser(options, -1, -1, 1);
    std::uint32_t parsed = 0;
    Names fields;
    const auto keep = [&](const std::uint8_t* data, std::uint32_t size, bool /*quoted*/) {
        fields.emplace_back(trimmed(asText({data, size})));
        return arrow::Status::OK();
    };
    const bool ok = parser.ParseFinal(line, &parsed).ok() && parser.num_rows() == 1
                    && parser.VisitLastRow(keep).ok();
    return ok ? fields : Names();
}

} // namespace skewscope
