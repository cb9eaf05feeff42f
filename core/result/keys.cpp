#include "core/result/keys.h"

#include "core/io/arrays.h"

#include <ranges>

namespace skewscope {
namespace {

/// In a packed key, each value follows its length, and this length stands for null.
constexpr std::uint32_t nullLength = 0xffffffffU;

/// Gives `numberOf(packed, hasNull)` for each row.
template <typename NumberOf>
KeyIds numberRows(const Arrays& texts, const NumberOf& numberOf)
{
    std::vector<const arrow::BinaryArray*> columns;
    for (const Array& text : texts) {
        columns.push_back(&asBinary(text));
    }
    KeyIds numbers;
    std::string packed;
    for (std::int64_t row = 0; row < texts.front()->length(); ++row) {
        packed.clear();
        bool hasNull = false;
        for (const arrow::BinaryArray* column : columns) {
            const bool isNull = column->IsNull(row);
            const std::string_view value = isNull ? "" : column->GetView(row);
            const auto length = std::bit_cast<std::array<char, sizeof nullLength>>(
                isNull ? nullLength : static_cast<std::uint32_t>(value.size()));
            packed.append(length.data(), length.size()).append(value);
            hasNull = hasNull || isNull;
        }
        numbers.push_back(numberOf(packed, hasNull));
    }
    return numbers;
}

std::string_view withoutZeroFraction(std::string_view text)
{
    if (text.contains('.')) {
        text = text.substr(0, text.find_last_not_of('0') + 1);
    }
    return text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
}

/// One spelling for each number. A whole one keeps digits that a double would lose.
std::string spellNumber(std::string_view text)
{
    const std::optional<double> number = parseNumber(trimmed(text));
    const std::string_view digits = withoutZeroFraction(trimmed(text));
    if (!number) {
        return "text " + std::string(text); // which no number equals
    }
    constexpr double exactlyHeld = 0x1p53;
    if (std::abs(*number) >= exactlyHeld
        && digits.find_first_not_of("-0123456789") == std::string_view::npos) {
        return std::string(digits);
    }
    return *number == std::floor(*number) ? std::format("{:.0f}", *number + 0.0)
                                          : std::format("{}", *number);
}

/// The same for a time, whatever its unit; a date is its midnight.
std::string spellTime(std::string_view text)
{
    text = trimmed(text);
    const bool isIso = (text.size() >= 10 && text[4] == '-' && text[7] == '-')
                       || (text.size() >= 8 && text[2] == ':');
    if (!isIso) {
        throw Error(
            "{} must equal a date or a time, but is not one in a form that leaves no doubt; "
            "write it like 2024-01-31",
            quote(text));
    }
    std::string time(
        withoutZeroFraction(text.substr(0, text.size() - (text.ends_with('Z') ? 1 : 0))));
    std::ranges::replace(time, 'T', ' ');
    return time.ends_with(" 00:00:00") ? time.substr(0, time.find(' ')) : time;
}

} // namespace

KeyIds KeyNumbers::add(const Arrays& texts)
{
    return numberRows(texts, [&](const std::string& packed, bool /*hasNull*/) {
        const auto [entry, isNew] = m_numbers.try_emplace(packed, m_keys.size());
        if (isNew) {
            m_keys.push_back(&entry->first);
        }
        return entry->second;
    });
}

KeyIds KeyNumbers::find(const Arrays& texts) const
{
    return numberRows(texts, [&](const std::string& packed, bool hasNull) {
        const auto found = m_numbers.find(packed);
        return hasNull || found == m_numbers.end() ? noRow : found->second;
    });
}

Key KeyNumbers::key(std::uint32_t number) const
{
    Key key;
    for (std::string_view rest = *m_keys[number]; !rest.empty();) {
        std::uint32_t length = 0;
        std::memcpy(&length, rest.data(), sizeof length);
        rest.remove_prefix(sizeof length);
        key.emplace_back();
        if (length != nullLength) {
            key.back() = rest.substr(0, length);
            rest.remove_prefix(length);
        }
    }
    return key;
}

Equalities::Equalities(const Sides<Columns>& columns, const Arrays& held)
{
    for (const auto& [left, right] : std::views::zip(columns.left, columns.right)) {
        const std::array types{left.type->id(), right.type->id()};
        const auto either = [&](bool (*test)(arrow::Type::type)) {
            return std::ranges::any_of(types, test);
        };
        if (std::ranges::all_of(types, [](auto type) { return arrow::is_integer(type); })) {
            m_compared.push_back(Compared::AsText); // which is quicker, and the same
        } else if (either(arrow::is_numeric) || either(arrow::is_decimal)) {
            m_compared.push_back(Compared::AsNumbers);
        } else {
            m_compared.push_back(either(arrow::is_temporal) ? Compared::AsTimes : Compared::AsText);
        }
    }
    if (!held.empty()) {
        m_numbers.add(comparable(held));
    }
}

KeyIds Equalities::idsOf(const Arrays& values) const
{
    return values.empty() ? KeyIds() : m_numbers.find(comparable(values));
}

Arrays Equalities::comparable(const Arrays& values) const
{
    Arrays texts;
    std::string spelt;
    for (const auto& [array, compared] : std::views::zip(values, m_compared)) {
        const auto spell = [&](std::string_view text) -> auto& {
            return spelt = compared == Compared::AsNumbers ? spellNumber(text) : spellTime(text);
        };
        texts.push_back(compared == Compared::AsText
                            ? toText(array)
                            : mapBinary(toText(array), arrow::utf8(), spell));
    }
    return texts;
}

} // namespace skewscope
