#pragma once

#include "core/geometry/box.h"

namespace skewscope {

/// The haversine distance between two positions in degrees, on Sedona's sphere.
double sphereMetres(Point a, Point b);

/// Sedona's box round everything within `metres` of a box in degrees: a tenth too large, and the
/// whole band of latitude where it reaches a pole or the antimeridian.
Box expandedOnSphere(const Box& box, double metres);

} // namespace skewscope
