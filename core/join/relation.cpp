#include "core/join/relation.h"

namespace skewscope {
namespace {

/// Past this many pairs of edges, GEOS's indexes are faster.
constexpr std::size_t mostEdgePairs = 8192;

/// The closest meeting between the shape's edges and these; Close too if there are too many.
Meeting meetingWith(Geometry shape, std::span<const Edge> edges)
{
    Box near;
    for (const Edge& edge : edges) {
        near.include(edge.box());
    }
    Meeting closest = Meeting::Apart;
    std::size_t pairs = 0;
    forEachEdge(shape, [&](const Edge& own) {
        if (closest == Meeting::Close || !own.box().meets(near)) {
            return;
        }
        pairs += edges.size();
        if (pairs > mostEdgePairs) {
            closest = Meeting::Close;
            return;
        }
        for (const Edge& edge : edges) {
            closest = std::max(closest, meetingOf(edge, own));
        }
    });
    return closest;
}

/// Whether a whole ring of the area, such as a hole, may lie within the shape. No edges meet.
bool maySurround(Geometry shape, std::span<const Edge> edges)
{
    if (edges.size() * shape.vertexCount() > mostEdgePairs) {
        return true;
    }
    return std::ranges::any_of(edges, [&](const Edge& edge) {
        return shape.box().covers(edge.box())
               && locateByScan(shape, edge.from) != Location::Outside;
    });
}

bool findEdges(const Areas& areas, std::uint32_t row, Geometry shape, std::vector<Edge>& edges)
{
    return shape.vertexCount() <= mostEdgePairs
           && areas.findEdges(row, shape.box(), mostEdgePairs, edges);
}

} // namespace

bool rectanglesSatisfy(Predicate predicate, const Box& a, const Box& b)
{
    switch (predicate) {
    case Predicate::Touches:
        return !a.meetsStrictly(b);
    case Predicate::Overlaps:
        return a.meetsStrictly(b) && !a.covers(b) && !b.covers(a);
    case Predicate::Crosses:
        return false;
    default:
        return boxesAllow(predicate, a, b);
    }
}

AreaRelation relate(const Areas& areas, std::uint32_t row, Geometry shape,
                    std::vector<Edge>& scratch)
{
    if (!findEdges(areas, row, shape, scratch)) {
        return AreaRelation::Unsure;
    }
    if (!scratch.empty()) {
        const Meeting meeting = meetingWith(shape, scratch);
        if (meeting != Meeting::Apart) {
            return meeting == Meeting::Crossing ? AreaRelation::Straddling : AreaRelation::Unsure;
        }
        if (isAreal(shape.kind()) && maySurround(shape, scratch)) {
            return AreaRelation::Unsure;
        }
    }

    // No edges meet, so each path lies where its first vertex does.
    bool inside = false;
    bool outside = false;
    bool unsure = false;
    shape.forEachPath([&](Role /*role*/, Vertices vertices) {
        const Location location = areas.locate(row, vertices.front());
        inside = inside || location == Location::Inside;
        outside = outside || location == Location::Outside;
        unsure = unsure || location > Location::Inside;
    });
    if (unsure) {
        return AreaRelation::Unsure;
    }
    if (inside && outside) {
        return AreaRelation::Straddling;
    }
    return inside ? AreaRelation::Inside : AreaRelation::Apart;
}

Meeting meetingOfEdges(const Areas& areas, std::uint32_t row, Geometry shape,
                       std::vector<Edge>& scratch)
{
    return findEdges(areas, row, shape, scratch) ? meetingWith(shape, scratch) : Meeting::Close;
}

std::optional<double> gapBetweenEdges(const Areas& areas, std::uint32_t row, Geometry shape,
                                      double reach, std::vector<Edge>& scratch)
{
    constexpr std::size_t mostGaps = mostEdgePairs / 8;
    if (!areas.findEdges(row, shape.box().expanded(reach), mostGaps, scratch)
        || (scratch.size() + 1) * shape.vertexCount() > mostGaps) {
        return std::nullopt;
    }
    double least = infinity;
    forEachEdge(shape, [&](const Edge& own) {
        for (const Edge& edge : scratch) {
            least = std::min(least, squaredGap(edge, own.from));
            if (own.from != own.to) {
                least = std::min({least, squaredGap(edge, own.to), squaredGap(own, edge.from),
                                  squaredGap(own, edge.to)});
            }
        }
    });
    return std::sqrt(least);
}

} // namespace skewscope
