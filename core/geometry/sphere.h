#pragma once

#include "core/geometry/box.h"

namespace skewscope {

/// The haversine distance between two positions in degrees, on Sedona's sphere.
double sphereMetres(Point a, Point b);

/// Whether the shortest way between them on the WGS 84 spheroid is at most `metres`.
bool isWithinOnSpheroid(Point a, Point b, double metres);

/// Sedona's box round everything within `metres` of a box in degrees: a tenth too large, and the
/// whole band of latitude where it reaches a pole or the antimeridian.
Box expandedOnSphere(const Box& box, double metres);

} // namespace skewscope
