#pragma once

#include "core/join/areas.h"
#include "core/join/condition.h"

namespace skewscope {

/// How a geometry lies against an area, where that is plain. Any predicate follows from it.
enum class Relation : std::uint8_t {
    Apart,
    Inside, ///< wholly in the interior
    Straddling, ///< partly in the interior and partly outside, and nowhere merely touching
    Unsure,
};

/// `predicate(area, shape)`, for a relation that is sure. DWithin counts as Intersects.
constexpr bool satisfies(Relation relation, Predicate predicate, Kind shape)
{
    switch (predicate) {
    case Predicate::Intersects:
    case Predicate::DWithin:
        return relation != Relation::Apart;
    case Predicate::Contains:
    case Predicate::Covers:
        return relation == Relation::Inside;
    case Predicate::Overlaps:
        return relation == Relation::Straddling && isAreal(shape);
    case Predicate::Crosses:
        return relation == Relation::Straddling && !isAreal(shape);
    default:
        return false;
    }
}

/// `predicate(area, shape)` for any shape wholly in the interior.
constexpr bool holdsInside(Predicate predicate)
{
    return satisfies(Relation::Inside, predicate, Kind::Point);
}

/// `predicate(a, b)` for two rectangles that meet. Not for DWithin.
bool rectanglesSatisfy(Predicate predicate, const Box& a, const Box& b);

// These three compare a shape with the few edges of `row` that are near it, and give up on what
// would take long. Neither is blank or a Collection. `scratch` is reused.

/// The row is an area. Unsure for anything that touches.
Relation relate(const Areas& areas, std::uint32_t row, Geometry shape, std::vector<Edge>& scratch);

/// The closest meeting of any two edges; Close if it gives up.
Meeting meetingOfEdges(const Areas& areas, std::uint32_t row, Geometry shape,
                       std::vector<Edge>& scratch);

/// The least distance between edges that do not cross. Past `reach` it may be too large.
std::optional<double> gapBetweenEdges(const Areas& areas, std::uint32_t row, Geometry shape,
                                      double reach, std::vector<Edge>& scratch);

} // namespace skewscope
