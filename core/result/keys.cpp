#include "core/result/keys.h"

#include "core/base/error.h"
#include "core/io/arrays.h"
#include "core/io/value_text.h"

#include <arrow/util/value_parsing.h>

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

/// One spelling for each number, with all its digits.
std::string spellNumber(std::string_view text)
{
    text = trimmed(text);
    if (!parseNumber(text)) {
        return "text " + std::string(text); // which no number equals
    }
    const std::string full = withoutExponent(text);
    std::string_view digits = full.contains('e') ? full : withoutZeroFraction(full);
    digits.remove_prefix(std::min(digits.size(), digits.find_first_not_of("+-0")));
    return std::format("{}{}", full.starts_with('-') && !digits.empty() ? "-" : "", digits);
}

/// The same for a time, whatever its unit and zone. A date is its midnight, and a time with no zone
/// is in UTC.
std::string spellTime(std::string_view text)
{
    text = trimmed(text);
    const std::size_t point = std::min(text.find('.'), text.size());
    const std::size_t zone = std::min(text.find_first_of("Z+-", point), text.size());
    const std::string whole = std::string(text.substr(0, point)).append(text.substr(zone));
    std::int64_t seconds = 0;
    if (!arrow::internal::ParseTimestampISO8601(whole.data(), whole.size(), arrow::TimeUnit::SECOND,
                                                &seconds)) {
        throw Error(
            "{} must equal a date or a time, but is not one in a form that leaves no doubt; "
            "write it like 2024-01-31",
            quote(text));
    }
    return std::format("{}{}", seconds, withoutZeroFraction(text.substr(point, zone - point)));
}

bool isNumber(const Column& column)
{
    return arrow::is_numeric(column.type->id()) || arrow::is_decimal(column.type->id());
}

bool isTime(const Column& column)
{
    constexpr std::array times{arrow::Type::DATE32, arrow::Type::DATE64, arrow::Type::TIMESTAMP};
    return std::ranges::contains(times, column.type->id());
}

bool isText(const Column& column)
{
    return column.type->id() == arrow::Type::STRING || column.type->id() == arrow::Type::NA;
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
        m_compared.push_back(comparisonOf(left, right));
    }
    if (!held.empty()) {
        m_numbers.add(comparable(held));
    }
}

Equalities::Compared Equalities::comparisonOf(const Column& left, const Column& right)
{
    const auto both = [&](bool (*test)(const Column&)) {
        return (test(left) || isText(left)) && (test(right) || isText(right));
    };
    const auto hasOneSpelling = [](const Column& column) {
        return column.type->id() == arrow::Type::BOOL
               || column.type->id() == arrow::Type::EXTENSION;
    };
    // For whole numbers that is quicker, and the same.
    if (left.type->Equals(right.type)
            ? !arrow::is_floating(left.type->id())
            : arrow::is_integer(left.type->id()) && arrow::is_integer(right.type->id())) {
        return Compared::AsText;
    }
    if (both(isNumber)) {
        return Compared::AsNumbers;
    }
    if (both(isTime)) {
        return Compared::AsTimes;
    }
    if ((isText(left) || isText(right)) && both(hasOneSpelling)) {
        return Compared::AsText;
    }
    throw Error("column {} holds {} and {} holds {}, which cannot be compared", quote(left.name),
                typeName(left), quote(right.name), typeName(right));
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
