#include "core/join/neighbours.h"

namespace skewscope {
namespace {

constexpr std::size_t mostVertices = 64;

/// Whether two edges that leave one vertex plainly have nothing else in common.
bool diverge(Point from, Point a, Point b)
{
    return (a.x - from.x) * (b.x - from.x) + (a.y - from.y) * (b.y - from.y) < 0
           || (sideOf({from, a}, b) != 0 && sideOf({from, b}, a) != 0);
}

/// Whether they are plainly apart, but for one end that they may share.
bool keepClear(const Edge& a, const Edge& b)
{
    if (!a.box().meets(b.box())) {
        return true;
    }
    if (a.from == b.from || a.from == b.to) {
        return diverge(a.from, a.to, a.from == b.from ? b.to : b.from);
    }
    if (a.to == b.from || a.to == b.to) {
        return diverge(a.to, a.from, a.to == b.from ? b.to : b.from);
    }
    return meetingOf(a, b) == Meeting::Apart;
}

/// Where the edges of one polygon lie in another, apart from those that they share.
struct Whereabouts {
    bool inside = false;
    bool outside = false;
    bool unsure = false;
};

// An edge that keeps clear of an outline lies where its middle does.
Whereabouts whereaboutsOf(Geometry polygon, Geometry other)
{
    Whereabouts found;
    forEachEdge(polygon, [&](const Edge& edge) {
        if (found.unsure || !edge.box().meets(other.box())) {
            found.outside = true;
            return;
        }
        bool isShared = false;
        forEachEdge(other, [&](const Edge& theirs) {
            const bool isSame = edge == theirs || edge == Edge{theirs.to, theirs.from};
            isShared = isShared || isSame;
            found.unsure = found.unsure || (!isSame && !keepClear(edge, theirs));
        });
        if (!isShared) {
            const Location location = locateByScan(other, edge.box().centre());
            found.inside = found.inside || location == Location::Inside;
            found.outside = found.outside || location == Location::Outside;
            found.unsure = found.unsure || location > Location::Inside;
        }
    });
    return found;
}

} // namespace

bool isPlainPolygon(Geometry geometry)
{
    if (geometry.kind() != Kind::Polygon || geometry.vertexCount() > mostVertices) {
        return geometry.kind() == Kind::Rectangle;
    }
    bool isPlain = true;
    geometry.forEachPath([&](Role role, Vertices ring) {
        const std::size_t edges = ring.size() - 1;
        isPlain = isPlain && role == Role::Shell;
        for (std::size_t i = 0; i < edges && isPlain; ++i) {
            const Edge edge{ring[i], ring[i + 1]};
            isPlain = diverge(edge.to, edge.from, ring[i + 2 > edges ? 1 : i + 2]);
            for (std::size_t j = i + 2; j < edges - (i == 0 ? 1 : 0) && isPlain; ++j) {
                isPlain = meetingOf(edge, {ring[j], ring[j + 1]}) == Meeting::Apart;
            }
        }
    });
    return isPlain;
}

bool shareVertex(Geometry a, Geometry b)
{
    bool found = false;
    if (a.vertexCount() * b.vertexCount() <= mostVertices * mostVertices) {
        a.forEachPath([&](Role /*role*/, Vertices own) {
            b.forEachPath([&](Role /*role*/, Vertices theirs) {
                found = found || std::ranges::find_first_of(own, theirs) != own.end();
            });
        });
    }
    return found;
}

// Each interior is in one piece. So if neither outline enters the other, they are equal or apart.
AreaRelation relateNeighbours(Geometry area, Geometry shape)
{
    if (!isPlainPolygon(shape) || !isPlainPolygon(area) || !shareVertex(area, shape)) {
        return AreaRelation::Unsure;
    }
    const Whereabouts ofShape = whereaboutsOf(shape, area);
    const Whereabouts ofArea = ofShape.unsure ? ofShape : whereaboutsOf(area, shape);
    if (ofArea.unsure) {
        return AreaRelation::Unsure;
    }
    if (!ofShape.inside && !ofArea.inside) {
        return ofShape.outside ? AreaRelation::Touching : AreaRelation::Equal;
    }
    if (!ofShape.outside) {
        return AreaRelation::Inside;
    }
    return ofArea.outside ? AreaRelation::Straddling : AreaRelation::Around;
}

} // namespace skewscope
