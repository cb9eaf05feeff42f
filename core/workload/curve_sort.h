#pragma once

#include "core/geometry/dataset.h"
#include "core/workload/weighted_items.h"

namespace skewscope {

// Each puts neighbours next to each other, along Hilbert curves that are drawn finer wherever
// items crowd. Boxes are first grouped by size, so that large ones do not blur the small.

/// The rows that are not blank, with no weight yet. The dataset has no shapes.
WeightedPoints sortedPoints(const Dataset& dataset, const Progress& progress);

/// The rows that are not blank, with no weight yet. Their vertices are those of the same rows of
/// `shapes`.
WeightedBoxes sortedBoxes(const Dataset& dataset, const Dataset& shapes, const Progress& progress);

WeightedBoxes sortedBoxes(std::span<const WeightedBox> boxes, const Progress& progress);

} // namespace skewscope
