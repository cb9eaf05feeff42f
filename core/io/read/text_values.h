#pragma once

#include "core/io/column.h"

namespace skewscope {

constexpr std::string_view typographicMinus = "−";

/// Whether a trimmed field is empty, or one of the usual spellings of null.
bool isNullField(std::string_view field);

/// Also reads "37,5", if the file has decimal commas; a typographic minus; and thousands
/// separators before a fraction, as in "1,234.5" and "1 234,5".
std::optional<double> parseDecimal(std::string_view field, bool hasDecimalCommas);

/// Whether some are numbers, or there are none.
bool mayBeNumbers(const Names& values);

/// Whether a number's comma cannot be a thousands separator, as that of "1,234" can.
bool showsDecimalComma(std::string_view number);

} // namespace skewscope
