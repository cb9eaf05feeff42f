#pragma once

#include "core/geometry/box.h"

#include <cmath>
#include <cstdint>
#include <vector>

namespace skewscope {

/// A box as Sedona's quadtree holds it. It keeps a corner and a size, so the upper edges can come
/// back a rounding off. QUADTREE and EQUALGRID see every row this way.
constexpr Box asQuadBox(const Box& box)
{
    return {box.minX, box.minY, box.minX + box.width(), box.minY + box.height()};
}

/// One leaf of a grid, and so one task of the join stage.
struct Cell {
    /// As Sedona reports them.
    Box bounds;

    /// What a row's box must meet to be placed here. Sedona descends through the cell's ancestors,
    /// whose edges may differ from its own in the last bit; this is the overlap of them all.
    Box reach;

    /// The same for a Point, which the right and top edges turn away.
    Box pointReach() const
    {
        return reach.overlap({-infinity, -infinity, std::nextafter(bounds.maxX, -infinity),
                              std::nextafter(bounds.maxY, -infinity)});
    }
};

/// The leaves of one of Sedona's trees, in the order of their ids.
struct Leaves {
    std::vector<Cell> cells;
    std::uint32_t depth = 0;
};

} // namespace skewscope
