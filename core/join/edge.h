#pragma once

#include "core/geometry/batch.h"

#include <cmath>

namespace skewscope {

struct Edge {
    Point from;
    Point to;

    Box box() const { return Box::spanning(from, to); }
    bool operator==(const Edge&) const = default;
};

/// 1 if `point` is left of the edge's line, -1 if right, and 0 if it is too close to call.
///
/// The determinant's own error is under 4e-16 of its terms' sum. The bound also keeps the point
/// dozens of roundings off the line: GEOS rounds a crossing, and so makes a touch of one that near.
inline int sideOf(const Edge& edge, Point point)
{
    const Point along{edge.to.x - edge.from.x, edge.to.y - edge.from.y};
    const double a = along.x * (point.y - edge.from.y);
    const double b = along.y * (point.x - edge.from.x);
    const double nearness =
        (std::abs(along.x) + std::abs(along.y)) * (std::abs(point.x) + std::abs(point.y));
    const double bound =
        1e-14 * (std::abs(a) + std::abs(b) + nearness) + std::numeric_limits<double>::min();
    return (a - b > bound ? 1 : 0) - (b - a > bound ? 1 : 0);
}

enum class Meeting : std::uint8_t {
    Apart,
    Crossing, ///< at one point, inside both
    Close, ///< touching, or too near to tell
};

/// Either edge may be a single point.
inline Meeting meetingOf(const Edge& a, const Edge& b)
{
    const int ends = sideOf(a, b.from) * sideOf(a, b.to);
    if (ends > 0) {
        return Meeting::Apart;
    }
    const int otherEnds = sideOf(b, a.from) * sideOf(b, a.to);
    if (ends < 0 && otherEnds < 0) {
        return Meeting::Crossing;
    }
    return otherEnds > 0 || !a.box().meets(b.box()) ? Meeting::Apart : Meeting::Close;
}

/// The square of the distance.
inline double squaredGap(const Edge& edge, Point point)
{
    const Point along{edge.to.x - edge.from.x, edge.to.y - edge.from.y};
    const Point off{point.x - edge.from.x, point.y - edge.from.y};
    const double length = along.x * along.x + along.y * along.y;
    const double share =
        length > 0 ? std::clamp((off.x * along.x + off.y * along.y) / length, 0.0, 1.0) : 0;
    const Point gap{off.x - share * along.x, off.y - share * along.y};
    return gap.x * gap.x + gap.y * gap.y;
}

/// Calls `visit(Edge)`; a lone point is an edge of no length.
template <typename Visit>
void forEachEdge(Geometry geometry, const Visit& visit)
{
    geometry.forEachPath([&](Role role, Vertices vertices) {
        if (role == Role::Point) {
            visit(Edge{vertices.front(), vertices.front()});
        }
        for (std::size_t i = 1; i < vertices.size(); ++i) {
            visit(Edge{vertices[i - 1], vertices[i]});
        }
    });
}

/// Where a point lies with respect to an area. The last two are for GEOS to settle.
enum class Location : std::uint8_t {
    Outside,
    Inside,
    NearEdge,
    Tangled, ///< where an invalid area overlaps itself
};

/// From the number of shells round a point, less the holes.
constexpr Location locationAtDepth(int depth)
{
    return depth == 0 || depth == 1 ? static_cast<Location>(depth) : Location::Tangled;
}

} // namespace skewscope
