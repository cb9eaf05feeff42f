#pragma once

#include "core/geometry/batch.h"

#include <string>
#include <vector>

namespace skewscope {

struct Town {
    std::string name;
    Point position;
    double population = 0;
};

/// The demo's setting, from Natural Earth: the part of Russia west of the antimeridian.
struct Russia {
    Russia();

    std::vector<Town> towns;
    Batch outline; ///< one row
};

constexpr double kmPerDegree = 111.2;

} // namespace skewscope
