#pragma once

#include "core/geometry/lattice.h"
#include "core/join/edge.h"

namespace skewscope {

/// How near to a tile an edge must come to count as meeting it, in tiles.
constexpr double traceMargin = 1e-4;

/// Whether so many tiles over a box keep rounding a hundred times smaller than the margin.
inline bool canTrace(const Box& box, double tiles)
{
    const Point size = Lattice::square(box, tiles).tileSize();
    const auto isRoomy = [](double length, double low, double high) {
        return length > 1e-9 * std::max(std::abs(low), std::abs(high)) && length > 1e-100
               && length < 1e100;
    };
    return isRoomy(size.x, box.minX, box.maxX) && isRoomy(size.y, box.minY, box.maxY);
}

/// Calls `visit(row, firstColumn, lastColumn)` for the tiles that an edge meets.
template <typename Visit>
void trace(const Lattice& lattice, const Edge& edge, const Visit& visit)
{
    const Point from = lattice.offset(edge.from);
    const Point to = lattice.offset(edge.to);
    const std::uint32_t bottom = lattice.rowAt(std::min(from.y, to.y) - traceMargin);
    const std::uint32_t top = lattice.rowAt(std::max(from.y, to.y) + traceMargin);
    const auto xAt = [&](double y) {
        return from.x + std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0) * (to.x - from.x);
    };
    const bool isLevel = bottom == top || from.y == to.y;
    for (std::uint32_t row = bottom; row <= top; ++row) {
        const double enters = isLevel ? from.x : xAt(row - traceMargin);
        const double leaves = isLevel ? to.x : xAt(row + 1 + traceMargin);
        visit(row, lattice.columnAt(std::min(enters, leaves) - traceMargin),
              lattice.columnAt(std::max(enters, leaves) + traceMargin));
    }
}

} // namespace skewscope
