#pragma once

#include "core/join/relation.h"

namespace skewscope {

// Parcels, districts and streets touch all the time, but at vertices that they share exactly. These
// settle such pairs, if they are small. No geometry is blank.

/// Whether it is one short ring whose edges stay clear of each other, and so surely valid.
bool isPlainPolygon(Geometry geometry);

/// False too if finding out would take long.
bool shareVertex(Geometry a, Geometry b);

/// Unsure unless both are plain polygons, whose outlines meet only in shared vertices and edges.
AreaRelation relateNeighbours(Geometry area, Geometry shape);

} // namespace skewscope
