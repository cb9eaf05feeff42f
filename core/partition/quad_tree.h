#pragma once

#include "core/base/progress.h"
#include "core/partition/cell.h"

#include <span>

namespace skewscope {

/// Sedona's QUADTREE. A node that more than `capacity` boxes reach splits in four, and each box
/// goes on to the first quarter that covers it, if any. Changes and reorders the sample.
Leaves buildQuadTree(const Box& root, std::span<Box> sample, std::size_t capacity,
                     std::uint32_t deepest, const Progress& progress);

/// Sedona's EQUALGRID: the complete quadtree with the most cells, up to `partitions`.
Leaves buildEqualGrid(const Box& root, std::uint32_t partitions, const Progress& progress);

/// Equal grids of one depth are the same.
std::uint32_t equalGridDepth(std::uint32_t partitions);

} // namespace skewscope
