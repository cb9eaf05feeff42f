#include "core/io/read/type_guess.h"

#include "core/base/error.h"
#include "core/io/arrays.h"
#include "core/io/read/date_text.h"
#include "core/io/read/text_values.h"

#include <arrow/array/builder_primitive.h>
#include <arrow/util/value_parsing.h>

#include <charconv>
#include <cmath>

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

constexpr std::size_t isoDateLength = 10;

std::optional<std::int64_t> parseTime(std::string_view text, arrow::TimeUnit::type unit)
{
    std::int64_t time = 0;
    return text.size() > isoDateLength
                   && arrow::internal::ParseTimestampISO8601(text.data(), text.size(), unit, &time)
               ? std::optional(time)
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

void TypeGuess::see(const Array& text, bool hasDecimalCommas)
{
    for (const std::optional<std::string_view> field : asBinary(text)) {
        if (!m_allWhole && !m_allDecimal && !m_allBoolean && !m_allDayFirst && !m_allMonthFirst
            && !m_allLocalTimes && !m_allUtcTimes) {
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
    std::string_view digits = value.substr(value.starts_with('-') ? 1 : 0);
    digits.remove_prefix(value.starts_with(typographicMinus) ? typographicMinus.size() : 0);
    const bool isPlain = !digits.empty() && isDigit(digits.front())
                         && (digits.front() != '0' || digits.size() == 1 || !isDigit(digits[1]));
    // Not a long id, nor a code such as "12E3".
    const bool fitsDouble = std::ranges::all_of(digits, isDigit)
                                ? digits.size() <= digitsOfDouble
                                : digits.find_first_of(".,+-") != std::string_view::npos;
    const bool isNotFinite = !isPlain && !std::isfinite(parseNumber(value).value_or(0));
    m_hasValues = m_hasValues || !isNotFinite; // "Nan" is also a name
    m_allWhole = m_allWhole && isPlain && parseWhole(value);
    m_allDecimal = m_allDecimal && ((isPlain && fitsDouble) || isNotFinite)
                   && parseDecimal(value, hasDecimalCommas);
    m_allBoolean = m_allBoolean && parseBoolean(value).has_value();
    seeFraction(value);
    if (m_allLocalTimes || m_allUtcTimes) {
        seeTime(value);
    }
    if (m_allDayFirst || m_allMonthFirst) {
        seeDate(value);
    }
}

void TypeGuess::seeDate(std::string_view value)
{
    const std::optional<std::int32_t> dayFirst = parseDate(value, DateOrder::DayFirst);
    const std::optional<std::int32_t> monthFirst = parseDate(value, DateOrder::MonthFirst);
    m_allDayFirst = m_allDayFirst && dayFirst;
    m_allMonthFirst = m_allMonthFirst && monthFirst;
    m_orderMatters = m_orderMatters || dayFirst != monthFirst;
}

void TypeGuess::seeTime(std::string_view value)
{
    const bool isTime = parseTime(value, arrow::TimeUnit::MICRO).has_value();
    m_allUtcTimes =
        m_allUtcTimes && isTime
        && (value.ends_with('Z') || value.ends_with("+00:00") || value.ends_with("+00"));
    m_allLocalTimes = m_allLocalTimes && isTime
                      && value.find_first_of("Z+-", isoDateLength) == std::string_view::npos;
}

void TypeGuess::seeFraction(std::string_view value)
{
    const std::size_t mark = value.find_last_of(".,");
    const std::string_view rest = mark == std::string_view::npos ? "" : value.substr(mark + 1);
    const auto decimals =
        static_cast<std::size_t>(std::ranges::find_if_not(rest, isDigit) - rest.begin());
    if (decimals > 0) {
        const bool isComma = value[mark] == ',';
        (isComma ? m_hasCommas : m_hasPoints) = true;
        m_showsDecimalCommas = m_showsDecimalCommas || (isComma && showsDecimalComma(value));
        m_leastDecimals = std::min(m_leastDecimals, decimals);
        m_mostDecimals = std::max(m_mostDecimals, decimals);
        m_hasPaddedDecimals =
            m_hasPaddedDecimals || (decimals > 1 && decimals == rest.size() && rest.ends_with('0'));
    }
}

void TypeGuess::add(const TypeGuess& guess)
{
    m_hasValues = m_hasValues || guess.m_hasValues;
    m_allWhole = m_allWhole && guess.m_allWhole;
    m_allDecimal = m_allDecimal && guess.m_allDecimal;
    m_allBoolean = m_allBoolean && guess.m_allBoolean;
    m_allDayFirst = m_allDayFirst && guess.m_allDayFirst;
    m_allMonthFirst = m_allMonthFirst && guess.m_allMonthFirst;
    m_orderMatters = m_orderMatters || guess.m_orderMatters;
    m_allLocalTimes = m_allLocalTimes && guess.m_allLocalTimes;
    m_allUtcTimes = m_allUtcTimes && guess.m_allUtcTimes;
    m_leastDecimals = std::min(m_leastDecimals, guess.m_leastDecimals);
    m_mostDecimals = std::max(m_mostDecimals, guess.m_mostDecimals);
    m_hasPaddedDecimals = m_hasPaddedDecimals || guess.m_hasPaddedDecimals;
    m_hasPoints = m_hasPoints || guess.m_hasPoints;
    m_hasCommas = m_hasCommas || guess.m_hasCommas;
    m_showsDecimalCommas = m_showsDecimalCommas || guess.m_showsDecimalCommas;
}

void TypeGuess::apply(Column& column, bool isCoordinate) const
{
    column.type = type(isCoordinate);
    column.dateOrder = m_allDayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

Type TypeGuess::type(bool isCoordinate) const
{
    if (!m_hasValues) {
        return arrow::utf8();
    }
    if (m_allWhole) {
        return arrow::int64();
    }
    if (m_allLocalTimes || m_allUtcTimes) {
        return arrow::timestamp(m_mostDecimals > 3 ? arrow::TimeUnit::MICRO
                                                   : arrow::TimeUnit::MILLI,
                                m_allUtcTimes ? "UTC" : "");
    }
    const bool mayBeCodes = m_hasPaddedDecimals && m_leastDecimals != m_mostDecimals;
    const bool mayHaveThousands = m_hasCommas && (m_hasPoints || !m_showsDecimalCommas);
    if (m_allDecimal && (isCoordinate || (!mayBeCodes && !mayHaveThousands))) {
        return arrow::float64();
    }
    if (m_allBoolean) {
        return arrow::boolean();
    }
    const bool isDate = m_orderMatters ? m_allDayFirst != m_allMonthFirst : m_allDayFirst;
    return isDate ? arrow::date32() : arrow::utf8();
}

Array parseColumn(const Array& text, const Column& column)
{
    switch (column.type->id()) {
    case arrow::Type::INT64:
        return parseAll<arrow::Int64Builder>(text, parseWhole);
    case arrow::Type::DOUBLE:
        return parseAll<arrow::DoubleBuilder>(
            text, [](std::string_view value) { return parseDecimal(value, true); });
    case arrow::Type::BOOL:
        return parseAll<arrow::BooleanBuilder>(text, parseBoolean);
    case arrow::Type::DATE32:
        return parseAll<arrow::Date32Builder>(
            text, [&](std::string_view value) { return parseDate(value, column.dateOrder); });
    case arrow::Type::TIMESTAMP: {
        const auto unit = dynamic_cast<const arrow::TimestampType&>(*column.type).unit();
        return valueOf(parseAll<arrow::Int64Builder>(text, [&](std::string_view value) {
                           return parseTime(value, unit);
                       })->View(column.type));
    }
    default:
        return text;
    }
}

} // namespace skewscope
