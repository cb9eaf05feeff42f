#include "core/io/read/text_values.h"

#include "core/base/error.h"
#include "core/io/arrays.h"

#include <arrow/array/builder_primitive.h>
#include <arrow/util/value_parsing.h>

#include <charconv>

namespace skewscope {
namespace {

std::optional<std::int64_t> parseWhole(std::string_view text)
{
    std::int64_t number = 0;
    const char* last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
    return error == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

std::optional<bool> parseBoolean(std::string_view text)
{
    const std::string word = lowerCase(text.substr(0, 6));
    return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

std::optional<std::int32_t> parseDate(std::string_view text)
{
    std::int32_t days = 0;
    return arrow::internal::ParseValue<arrow::Date32Type>(text.data(), text.size(), &days)
               ? std::optional(days)
               : std::nullopt;
}

bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

template <typename Builder, typename Parse>
Array parseAll(const Array& text, const Parse& parse)
{
    Builder builder;
    check(builder.Reserve(text->length()));
    for (const std::optional<std::string_view> field : asBinary(text)) {
        const std::string_view value = trimmed(field.value_or(""));
        if (const auto parsed = parse(value); parsed) {
            builder.UnsafeAppend(*parsed);
        } else if (isNullField(value)) {
            builder.UnsafeAppendNull();
        } else {
            throw Error("it changed while it was being read");
        }
    }
    return valueOf(builder.Finish());
}

} // namespace

bool isNullField(std::string_view field)
{
    constexpr std::array<std::string_view, 7> spellings{"",    "\\n",  "null", "na",
                                                        "n/a", "#n/a", "none"};
    return field.size() <= 4 && std::ranges::contains(spellings, lowerCase(field));
}

std::optional<double> parseDecimal(std::string_view field, bool hasDecimalCommas)
{
    std::optional<double> number = parseNumber(field);
    if (!number && hasDecimalCommas) {
        std::string dotted(field);
        std::ranges::replace(dotted, ',', '.');
        number = parseNumber(dotted);
    }
    return number;
}

bool showsDecimalComma(std::string_view number)
{
    number.remove_prefix(number.starts_with('-') ? 1 : 0);
    const std::size_t comma = number.find(',');
    return comma != std::string_view::npos
           && (number.size() - comma != 4 || comma > 3 || number.starts_with('0'));
}

void TypeGuess::see(const Array& text, bool hasDecimalCommas)
{
    for (const std::optional<std::string_view> field : asBinary(text)) {
        if (!m_allWhole && !m_allDecimal && !m_allBoolean && !m_allDates) {
            return;
        }
        if (const std::string_view value = trimmed(field.value_or("")); !isNullField(value)) {
            see(value, hasDecimalCommas);
        }
    }
}

void TypeGuess::see(std::string_view value, bool hasDecimalCommas)
{
    constexpr std::size_t digitsOfDouble = 15;
    const std::string_view digits = value.substr(value.starts_with('-') ? 1 : 0);
    const bool isPlain = !digits.empty() && isDigit(digits.front())
                         && (digits.front() != '0' || digits.size() == 1 || !isDigit(digits[1]));
    // Not a long id, nor a code such as "12E3".
    const bool fitsDouble = std::ranges::all_of(digits, isDigit)
                                ? digits.size() <= digitsOfDouble
                                : digits.find_first_of(".,+-") != std::string_view::npos;
    m_hasValues = true;
    m_allWhole = m_allWhole && isPlain && parseWhole(value);
    m_allDecimal = m_allDecimal && isPlain && fitsDouble && parseDecimal(value, hasDecimalCommas);
    m_allBoolean = m_allBoolean && parseBoolean(value).has_value();
    m_allDates = m_allDates && parseDate(value);
    if (hasDecimalCommas && value.contains(',')) {
        m_hasCommas = true;
        m_showsDecimalCommas = m_showsDecimalCommas || showsDecimalComma(value);
    }
}

void TypeGuess::add(const TypeGuess& guess)
{
    m_hasValues = m_hasValues || guess.m_hasValues;
    m_allWhole = m_allWhole && guess.m_allWhole;
    m_allDecimal = m_allDecimal && guess.m_allDecimal;
    m_allBoolean = m_allBoolean && guess.m_allBoolean;
    m_allDates = m_allDates && guess.m_allDates;
    m_hasCommas = m_hasCommas || guess.m_hasCommas;
    m_showsDecimalCommas = m_showsDecimalCommas || guess.m_showsDecimalCommas;
}

Type TypeGuess::type() const
{
    if (!m_hasValues) {
        return arrow::utf8();
    }
    if (m_allWhole) {
        return arrow::int64();
    }
    if (m_allDecimal && (!m_hasCommas || m_showsDecimalCommas)) {
        return arrow::float64();
    }
    if (m_allBoolean) {
        return arrow::boolean();
    }
    return m_allDates ? arrow::date32() : arrow::utf8();
}

Array parseColumn(const Array& text, const Type& type)
{
    switch (type->id()) {
    case arrow::Type::INT64:
        return parseAll<arrow::Int64Builder>(text, parseWhole);
    case arrow::Type::DOUBLE:
        return parseAll<arrow::DoubleBuilder>(
            text, [](std::string_view value) { return parseDecimal(value, true); });
    case arrow::Type::BOOL:
        return parseAll<arrow::BooleanBuilder>(text, parseBoolean);
    case arrow::Type::DATE32:
        return parseAll<arrow::Date32Builder>(text, parseDate);
    default:
        return text;
    }
}

} // namespace skewscope
