#pragma once

#include "core/geometry/geos.h"
#include "core/geometry/origin.h"

namespace skewscope {

/// What the lines and polygons of an input show, each taken by itself.
struct ShapeSurvey {
    static constexpr std::size_t heavyVertices = 1000;

    struct Heavy {
        std::size_t vertices = 0;
        Tally::Example row;
    };

    Tally invalid; ///< each at its flaw
    std::string firstFlaw;

    // These two mean something only in degrees.
    Tally wide; ///< from near -180 to near 180
    Tally jumping; ///< with an edge over 180 across, other than along a pole

    std::uint64_t heavyCount = 0;
    std::vector<Heavy> heaviest; ///< a few polygons, the heaviest first

    void add(Geometry shape, RowId id, const Geos& geos);
    void add(const ShapeSurvey& survey);

private:
    void offer(const Heavy& heavy);
};

} // namespace skewscope
