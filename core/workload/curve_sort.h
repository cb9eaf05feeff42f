#pragma once

#include "core/geometry/dataset.h"
#include "core/workload/weighted.h"

namespace skewscope {

// Each puts neighbours next to each other, along Hilbert curves that are drawn finer wherever
// items crowd. Boxes are first grouped by size, so that large ones do not blur the small.

/// The rows that are not blank, with no weight yet. The dataset has no shapes.
BulkVector<WeightedPoint> sortedPoints(const Dataset& dataset, const Progress& progress);

/// The rows that are not blank, with no weight yet. Their vertices are those of the same rows of
/// `shapes`.
BulkVector<WeightedBox> sortedBoxes(const Dataset& dataset, const Dataset& shapes,
                                    const Progress& progress);

BulkVector<WeightedBox> sortedBoxes(std::span<const WeightedBox> boxes, const Progress& progress);

} // namespace skewscope
