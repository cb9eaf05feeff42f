#pragma once

#include "core/geometry/batch.h"

namespace skewscope {

/// Redraws shapes in degrees whose edges follow great circles with edges that are straight in the
/// plane, true to about a metre, and cut at 180°. A ring is taken to enclose the smaller part of
/// the globe. Throws Error if GEOS cannot cut one.
void straightenEdges(Batch& batch);

} // namespace skewscope
