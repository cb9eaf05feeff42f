#pragma once

#include "core/geometry/box.h"

#include <span>

namespace skewscope {

/// The box round some boxes, leaving out about the share `strays` of them on each side. None of
/// them is empty.
Box bulkOf(std::span<const Box> boxes, double strays);

} // namespace skewscope
