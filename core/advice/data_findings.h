#pragma once

#include "core/advice/finding.h"
#include "core/geometry/dataset.h"

namespace skewscope {

/// What is amiss in the rows of the input called `name`.
Findings dataFindings(const RowTotals& totals, const std::string& name);

} // namespace skewscope
