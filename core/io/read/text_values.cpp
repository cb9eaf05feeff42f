#include "core/io/read/text_values.h"

#include <algorithm>
#include <array>
#include <regex>

namespace skewscope {

bool isNullField(std::string_view field)
{
    constexpr std::array<std::string_view, 7> spellings{"",    "\\n",  "null", "na",
                                                        "n/a", "#n/a", "none"};
    return field.size() <= 4 && std::ranges::contains(spellings, lowerCase(field));
}

std::optional<double> parseDecimal(std::string_view field, bool hasDecimalCommas)
{
    std::optional<double> number = parseNumber(field);
    if (number || field.empty()) {
        return number;
    }
    std::string plain(field);
    if (plain.starts_with(typographicMinus)) {
        plain.replace(0, typographicMinus.size(), "-");
    }
    const std::size_t mark = plain.find_last_of(".,");
    if (mark == std::string::npos) {
        return parseNumber(plain);
    }
    const bool isComma = plain[mark] == ',';
    std::string whole = plain.substr(0, mark);
    if (whole.find_first_not_of("+-0123456789") != std::string::npos) {
        static const std::regex grouped("-?[1-9]\\d{0,2}(([.,]| |\u00a0|\u202f)\\d{3}){1,5}");
        if (whole.contains(plain[mark]) || !std::regex_match(whole, grouped)) {
            return std::nullopt;
        }
        std::erase_if(
            whole, [](char letter) { return !std::string_view("-0123456789").contains(letter); });
    }
    return isComma && !hasDecimalCommas ? std::nullopt
                                        : parseNumber(whole + "." + plain.substr(mark + 1));
}

bool mayBeNumbers(const Names& values)
{
    return values.empty() || std::ranges::any_of(values, [](const std::string& value) {
               return parseDecimal(trimmed(value), true).has_value();
           });
}

bool showsDecimalComma(std::string_view number)
{
    number.remove_prefix(number.starts_with('-') ? 1 : 0);
    const std::size_t comma = number.find(',');
    return comma != std::string_view::npos
           && (number.size() - comma != 4 || comma > 3 || number.starts_with('0'));
}

} // namespace skewscope
