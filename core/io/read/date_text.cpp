#include "core/io/read/date_text.h"

#include <algorithm>
#include <array>
#include <chrono>

namespace skewscope {
namespace {

/// 0 unless it is a number of at most so many digits.
unsigned numberIn(std::string_view digits, std::size_t most)
{
    const bool isNumber =
        digits.size() <= most && digits.find_first_not_of("0123456789") == std::string_view::npos;
    return isNumber ? static_cast<unsigned>(parseNumber(digits).value_or(0)) : 0;
}

/// From its English name, in full or in three letters; 0 if it is none.
unsigned monthNamed(std::string_view name)
{
    constexpr std::array<std::string_view, 12> names{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    if (name.size() < 3) {
        return 0;
    }
    const std::string lower = lowerCase(name);
    const auto* found = std::ranges::find_if(
        names, [&](std::string_view full) { return lower == full || lower == full.substr(0, 3); });
    return found == names.end() ? 0 : static_cast<unsigned>(found - names.begin()) + 1;
}

} // namespace

std::optional<std::int32_t> parseDate(std::string_view text, DateOrder order)
{
    constexpr std::string_view gaps = "-/., ";
    std::array<std::string_view, 3> parts;
    std::string_view rest = text;
    for (std::string_view& part : parts) {
        part = rest.substr(0, rest.find_first_of(gaps));
        rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(gaps, part.size())));
    }
    auto [day, month, year] = parts;
    const bool isNamed = monthNamed(day) > 0 || monthNamed(month) > 0;
    if (day.size() == 4 && monthNamed(day) == 0) {
        std::swap(day, year);
    } else if (monthNamed(day) > 0
               || (!isNamed && order == DateOrder::MonthFirst && !text.contains('.'))) {
        std::swap(day, month);
    }
    const std::chrono::year_month_day date{
        std::chrono::year(static_cast<int>(numberIn(year, 4))),
        std::chrono::month(isNamed ? monthNamed(month) : numberIn(month, 2)),
        std::chrono::day(numberIn(day, 2))};
    // "1 2 2024" and "1,2,2024" are more likely lists.
    const bool isList = !isNamed && text.find_first_of(", ") != std::string_view::npos;
    if (!rest.empty() || isList || year.size() != 4 || numberIn(year, 4) == 0 || !date.ok()) {
        return std::nullopt;
    }
    return static_cast<std::int32_t>(std::chrono::sys_days(date).time_since_epoch().count());
}

} // namespace skewscope
