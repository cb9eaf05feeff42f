#pragma once

#include "core/io/column.h"

namespace skewscope {

// In both, text that a spreadsheet would run as a formula gets an apostrophe in front.

std::string csvHeader(const Names& names);

/// A null is an empty field. Other values are as toText() gives them.
std::string csvRows(const Arrays& columns);

} // namespace skewscope
