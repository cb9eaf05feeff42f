#pragma once

#include "core/io/column.h"

namespace skewscope {

/// Any values as text that loses nothing: numbers in full, ISO dates, bytes in hexadecimal, and
/// JSON for what nests.
Array toText(const Array& array);

/// From WKB.
Array toWkt(const Array& geometries);

/// "1.5E+3" becomes "1500", digit for digit. Other text, and what would be very long, stays.
std::string withoutExponent(std::string_view number);

} // namespace skewscope
