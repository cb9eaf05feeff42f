#pragma once

#include "core/geometry/crs.h"

#include <optional>

namespace skewscope {

/// Natural Earth's 1:50m coasts in a CRS, or in degrees if there is none: one line a row. Leaves
/// out what lies outside the CRS's usable area.
Batch coastlinesIn(const std::optional<Crs>& crs);

} // namespace skewscope
