#pragma once

#include "core/base/random.h"
#include "core/demo/rectangles.h"
#include "core/join/kernel.h"

namespace skewscope {

/// The full job's tens of millions of rectangles, which are never all made: each of some tiles is
/// cut into as many equal parts as it takes.
class FullGrid {
public:
    /// The tiles must outlive it.
    FullGrid(std::span<const Rectangle> tiles, std::uint64_t count, const Progress& progress);

    Box bounds() const { return m_bounds; }

    /// As many as there are tiles.
    std::vector<Rectangle> uniformSample(Random& random) const;

    /// Notes the rectangles that hold these points.
    void meet(const Batch& points);

    /// All that meet() has noted, each once.
    std::vector<Rectangle> partners() &&;

private:
    Rectangle rectangle(std::uint64_t number) const;

    std::span<const Rectangle> m_tiles;
    std::uint64_t m_across; ///< parts along each side of a tile
    Box m_bounds;
    Index m_index;
    std::vector<std::uint64_t> m_met;
};

} // namespace skewscope
