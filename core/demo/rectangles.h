#pragma once

#include "core/base/progress.h"
#include "core/demo/russia.h"

namespace skewscope {

struct Rectangle {
    Box box;
    std::uint32_t town; ///< the nearest
};

/// About `count` rectangles that tile the country without overlap, smaller in and round towns.
std::vector<Rectangle> tileWithRectangles(const Russia& russia, std::size_t count,
                                          const Progress& progress);

/// The nearest of the towns with at least that population.
std::uint32_t nearestTown(std::span<const Town> towns, Point position, double leastPopulation = 0);

} // namespace skewscope
