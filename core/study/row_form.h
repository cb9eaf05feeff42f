#pragma once

#include "core/spark/plan.h"

namespace skewscope {

/// What the rows are like, with that width.
RowForm formOf(const Dataset& rows, RowWidth width);

} // namespace skewscope
