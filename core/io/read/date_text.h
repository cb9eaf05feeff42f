#pragma once

#include "core/io/column.h"

namespace skewscope {

/// Days since 1970, from a date with a year of four digits: "2024-01-31", "2024/1/31",
/// "31.01.2024", "31 Jan 2024" or "Jan 31, 2024". `order` decides only those like "01/02/2024" and
/// "01-02-2024".
std::optional<std::int32_t> parseDate(std::string_view text, DateOrder order);

} // namespace skewscope
