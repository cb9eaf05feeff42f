#pragma once

#include "core/io/column.h"

namespace skewscope {

/// Whether a trimmed field is empty, or one of the usual spellings of null.
bool isNullField(std::string_view field);

/// Also reads "37,5", if the file has decimal commas.
std::optional<double> parseDecimal(std::string_view field, bool hasDecimalCommas);

/// Whether a number's comma cannot be a thousands separator, as that of "1,234" can.
bool showsDecimalComma(std::string_view number);

/// Finds the type of a column of text from all its values: whole numbers, decimals, true and
/// false, or ISO dates. It stays text if that would lose anything, as it would of "007" or "+7916".
class TypeGuess {
public:
    void see(const Array& text, bool hasDecimalCommas);
    void add(const TypeGuess& guess);
    Type type() const;

private:
    void see(std::string_view value, bool hasDecimalCommas);

    bool m_hasValues = false;
    bool m_allWhole = true;
    bool m_allDecimal = true;
    bool m_allBoolean = true;
    bool m_allDates = true;
    bool m_hasCommas = false;
    bool m_showsDecimalCommas = false;
};

/// To the type that a TypeGuess gave for it.
Array parseColumn(const Array& text, const Type& type);

} // namespace skewscope
