#pragma once

#include "core/join/areas.h"
#include "core/join/condition.h"

namespace skewscope {

/// How a geometry lies against an area, where that is plain. Any predicate follows from it.
enum class AreaRelation : std::uint8_t {
    Apart,
    Inside, ///< nowhere outside, and not only on the outline
    Straddling, ///< partly in the interior and partly outside; an area leaves some of it bare
    Touching, ///< only on the outline
    Equal,
    Around, ///< a larger area that covers it
    Unsure,
};

/// `predicate(area, shape)`, for a relation that is sure. DWithin counts as Intersects.
constexpr bool satisfies(AreaRelation relation, Predicate predicate, Kind shape)
{
    switch (predicate) {
    case Predicate::Intersects:
    case Predicate::DWithin:
        return relation != AreaRelation::Apart;
    case Predicate::Contains:
    case Predicate::Covers:
        return relation == AreaRelation::Inside || relation == AreaRelation::Equal;
    case Predicate::Within:
    case Predicate::CoveredBy:
        return relation == AreaRelation::Around || relation == AreaRelation::Equal;
    case Predicate::Touches:
        return relation == AreaRelation::Touching;
    case Predicate::Overlaps:
        return relation == AreaRelation::Straddling && isAreal(shape);
    case Predicate::Crosses:
        return relation == AreaRelation::Straddling && !isAreal(shape);
    default:
        return relation == AreaRelation::Equal;
    }
}

/// `predicate(area, shape)` for any shape wholly in the interior.
constexpr bool holdsInside(Predicate predicate)
{
    return satisfies(AreaRelation::Inside, predicate, Kind::Point);
}

/// `predicate(a, b)` for two rectangles that meet. Not for DWithin.
bool rectanglesSatisfy(Predicate predicate, const Box& a, const Box& b);

// These three compare a shape with the few edges of `row` that are near it, and give up on what
// would take long. Neither is blank or a Collection. `scratch` is reused.

/// The row is an area. Unsure for anything that touches.
AreaRelation relate(const Areas& areas, std::uint32_t row, Geometry shape,
                    std::vector<Edge>& scratch);

/// The closest meeting of any two edges; Close if it gives up.
Meeting meetingOfEdges(const Areas& areas, std::uint32_t row, Geometry shape,
                       std::vector<Edge>& scratch);

/// The least distance between edges that do not cross. Past `reach` it may be too large.
std::optional<double> gapBetweenEdges(const Areas& areas, std::uint32_t row, Geometry shape,
                                      double reach, std::vector<Edge>& scratch);

} // namespace skewscope
