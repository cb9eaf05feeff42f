#pragma once

#include "core/io/column.h"

namespace skewscope {

/// Finds the type of a column of text from all its values: whole numbers, decimals, true and
/// false, dates, or ISO times. It stays text if that would lose anything, as it would of "007",
/// "+7916", or "1.10" beside "1.1"; or take a guess, as it would if no date tells the day from the
/// month.
class TypeGuess {
public:
    void see(const Array& text, bool hasDecimalCommas);
    void add(const TypeGuess& guess);

    /// Sets its type, and its order of dates.
    void apply(Column& column, bool isCoordinate) const;

private:
    void see(std::string_view value, bool hasDecimalCommas);
    void seeDate(std::string_view value);
    void seeTime(std::string_view value);
    void seeFraction(std::string_view value);
    Type type(bool isCoordinate) const;

    bool m_hasValues = false;
    bool m_allWhole = true;
    bool m_allDecimal = true;
    bool m_allBoolean = true;
    bool m_allDayFirst = true;
    bool m_allMonthFirst = true;
    bool m_orderMatters = false;
    bool m_allLocalTimes = true;
    bool m_allUtcTimes = true;
    std::size_t m_leastDecimals = SIZE_MAX;
    std::size_t m_mostDecimals = 0;
    bool m_hasPaddedDecimals = false;
    bool m_hasPoints = false; ///< as the last mark, like the next
    bool m_hasCommas = false;
    bool m_showsDecimalCommas = false;
};

/// To the type that a TypeGuess gave for it.
Array parseColumn(const Array& text, const Column& column);

} // namespace skewscope
