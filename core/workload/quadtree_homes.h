#pragma once

#include "core/workload/workload.h"

namespace skewscope {

/// A node of JTS's quadtree index, and the rows filed in it. A query gets all rows of each node
/// that its box meets, without a look at their own boxes.
struct Home {
    Box box; ///< a square on the power-of-two lattice, or wholePlane
    std::uint64_t rows = 0;
};

/// The homes of the rows in a window, as one task would file them in file order. A home may be
/// listed more than once, each time with some of its rows.
std::vector<Home> quadtreeHomes(const WeightedRows& rows, const Window& window,
                                const Progress& progress);

} // namespace skewscope
