#pragma once

#include "core/geometry/box.h"

#include <cstdint>

namespace skewscope {

/// The work that Sedona does for some candidate pairs.
template <typename Count, typename Real>
struct Work {
    Count candidates = 0;
    Count results = 0;
    Count shapeTests = 0; ///< tests that neither a box nor a rectangle settles
    Real vertices = 0; ///< of both geometries, over the shape tests

    template <typename OtherCount, typename OtherReal>
    Work& operator+=(const Work<OtherCount, OtherReal>& work)
    {
        candidates += work.candidates;
        results += work.results;
        shapeTests += work.shapeTests;
        vertices += work.vertices;
        return *this;
    }

    bool operator==(const Work&) const = default;
};

/// The work that goes wherever one box goes. Narrow, since there is one for every row.
using Weight = Work<std::uint32_t, float>;

/// A total over weighted boxes.
struct Sums {
    std::uint64_t boxes = 0;
    std::uint64_t vertices = 0; ///< of the rows that they stand for
    Work<std::uint64_t, double> work;

    static Sums of(std::uint64_t vertices, const Weight& weight)
    {
        return {
            1, vertices, {weight.candidates, weight.results, weight.shapeTests, weight.vertices}};
    }

    Sums& operator+=(const Sums& sums)
    {
        boxes += sums.boxes;
        vertices += sums.vertices;
        work += sums.work;
        return *this;
    }
};

/// What decides the cells that a row, or a pair of rows, goes to.
struct Footprint {
    Box box;
    Point quadMax; ///< the upper corner as QUADTREE and EQUALGRID see it: see asQuadBox()
    bool isPoint;

    /// A pair is tested in exactly the cells that both rows go to.
    Footprint overlap(const Footprint& other) const
    {
        return {box.overlap(other.box),
                {std::min(quadMax.x, other.quadMax.x), std::min(quadMax.y, other.quadMax.y)},
                isPoint || other.isPoint};
    }

    bool operator==(const Footprint&) const = default;
};

struct WeightedPoint {
    Point point;
    Weight weight;

    Footprint footprint() const { return {Box::at(point), point, true}; }
    Sums sums() const { return Sums::of(1, weight); }
};

struct WeightedBox {
    Box box;
    Point quadMax;
    Weight weight;
    std::uint32_t row; ///< in its dataset
    bool isPoint : 1;
    std::uint32_t vertices : 31; ///< of the row itself, even where its box stands in for it

    Footprint footprint() const { return {box, quadMax, isPoint}; }
    Sums sums() const { return Sums::of(vertices, weight); }
};

/// A range of footprints. It is four bounds and not a box: `min` may lie above `max`, and then a
/// footprint must span the gap. The default takes all.
struct Window {
    Point min{-infinity, -infinity};
    Point quadMin{-infinity, -infinity}; ///< compared with a footprint's quadMax
    Point max{infinity, infinity};
    Point pointMax{infinity, infinity}; ///< in place of `max` for a point, and never above it

    bool takes(const Footprint& footprint) const
    {
        const Point top = footprint.isPoint ? pointMax : max;
        const bool meets = Box{min.x, min.y, top.x, top.y}.meets(footprint.box);
        const bool meetsAsQuad =
            Box{quadMin.x, quadMin.y, infinity, infinity}.holds(footprint.quadMax);
        return (static_cast<unsigned>(meets) & static_cast<unsigned>(meetsAsQuad)) != 0;
    }

    /// What a footprint must meet to be taken. For a row that is a point, that is also enough.
    Box reach(bool isPoint) const
    {
        const Point top = isPoint ? pointMax : max;
        return {std::max(min.x, quadMin.x), std::max(min.y, quadMin.y), top.x, top.y};
    }

    /// Takes only what also meets `box`.
    Window meeting(const Box& box) const
    {
        const auto lower = [&](Point top) {
            return Point{std::min(top.x, box.maxX), std::min(top.y, box.maxY)};
        };
        return {{std::max(min.x, box.minX), std::max(min.y, box.minY)},
                quadMin,
                lower(max),
                lower(pointMax)};
    }
};

} // namespace skewscope
