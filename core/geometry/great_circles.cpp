#include "core/geometry/great_circles.h"

#include "core/geometry/notation.h"

#include <numbers>

namespace skewscope {
namespace {

using Path = std::vector<Point>;

constexpr double radiansPerDegree = std::numbers::pi / 180;

/// The same place, with its longitude within half a turn of `near`.
Point unwrapped(Point point, double near)
{
    return {point.x + 360 * std::round((near - point.x) / 360), point.y};
}

Point midway(Point a, Point b)
{
    std::array<double, 3> sum{};
    for (const Point end : {a, b}) {
        const double radius = std::cos(end.y * radiansPerDegree);
        sum[0] += radius * std::cos(end.x * radiansPerDegree);
        sum[1] += radius * std::sin(end.x * radiansPerDegree);
        sum[2] += std::sin(end.y * radiansPerDegree);
    }
    return unwrapped({std::atan2(sum[1], sum[0]) / radiansPerDegree,
                      std::atan2(sum[2], std::hypot(sum[0], sum[1])) / radiansPerDegree},
                     (a.x + b.x) / 2);
}

/// Adds the vertices after `a`. Neighbours that share an edge get the same ones.
// NOLINTNEXTLINE(misc-no-recursion): bounded by `halvings`
void addArc(Point a, Point b, int halvings, Path& path)
{
    constexpr double aboutAMetre = 1e-5;
    const Point middle = midway(a, b);
    const double off =
        std::hypot((middle.x - (a.x + b.x) / 2) * std::cos(middle.y * radiansPerDegree),
                   middle.y - (a.y + b.y) / 2);
    // An arc that crosses the equator midway bends to both sides of its middle.
    const bool isStraight = off <= aboutAMetre && (a.y * b.y >= 0 || std::abs(a.x - b.x) < 0.1);
    if (isStraight || halvings == 0 || a.x == b.x) {
        path.push_back(b);
        return;
    }
    addArc(a, middle, halvings - 1, path);
    addArc(middle, b, halvings - 1, path);
}

/// Its longitudes run on past 180° rather than jump. A ring round a pole is closed along that.
Path traced(Role role, Vertices vertices)
{
    constexpr int mostHalvings = 14;
    Path path{vertices.front()};
    for (const Point vertex : vertices.subspan(1)) {
        addArc(path.back(), unwrapped(vertex, path.back().x), mostHalvings, path);
    }
    if (role >= Role::Shell && path.back().x != path.front().x) {
        double north = 0;
        for (std::size_t i = 1; i < path.size(); ++i) {
            north += path[i].y * (path[i].x - path[i - 1].x) * (path.back().x - path.front().x);
        }
        const double pole = std::copysign(90.0, north);
        path.append_range(
            std::array{Point{path.back().x, pole}, Point{path.front().x, pole}, path.front()});
    }
    return path;
}

/// Puts a shape together from its paths' pieces between -180° and 180°.
class Cutter {
public:
    void add(Role role, const Path& path)
    {
        Geos::GeometryPtr whole = empty();
        for (const double shift : {-360.0, 0.0, 360.0}) {
            Batch moved;
            for (Point& vertex : moved.addPath(role == Role::Hole ? Role::Shell : role, path)) {
                vertex.x += shift;
            }
            moved.finishRow(kindsByRole.at(std::to_underlying(role)));
            const auto valid =
                geos().own(GEOSMakeValid_r(context(), geos().convert({&moved, 0}).get()));
            // Clipping drops what lies along 180°, which is right for an area but not for a line.
            const auto piece = geos().own(
                role >= Role::Shell ? GEOSClipByRect_r(context(), valid.get(), -180, -91, 180, 91)
                                    : GEOSIntersection_r(context(), valid.get(), m_world.get()));
            whole = united(whole, geos().own(GEOSMakeValid_r(context(), piece.get())));
        }
        if (role == Role::Hole) {
            m_last = geos().own(GEOSDifference_r(context(), m_last.get(), whole.get()));
        } else {
            m_earlier = united(m_earlier, std::exchange(m_last, std::move(whole)));
        }
    }

    void finishRow(Batch& batch) { addWkb(batch, m_translator.toWkb(united(m_earlier, m_last))); }

private:
    static constexpr std::array kindsByRole{Kind::Point, Kind::LineString, Kind::Polygon,
                                            Kind::Polygon};

    const Geos& geos() const { return m_translator.geos(); }
    GEOSContextHandle_t context() const { return geos().context(); }
    Geos::GeometryPtr empty() const { return geos().own(GEOSGeom_createEmptyPoint_r(context())); }

    Geos::GeometryPtr united(const Geos::GeometryPtr& a, const Geos::GeometryPtr& b) const
    {
        return geos().own(GEOSUnion_r(context(), a.get(), b.get()));
    }

    Translator m_translator;
    Geos::GeometryPtr m_world =
        geos().own(GEOSGeom_createRectangle_r(context(), -180, -91, 180, 91));
    Geos::GeometryPtr m_earlier = empty();
    Geos::GeometryPtr m_last = empty(); ///< which any holes are cut from
};

} // namespace

void straightenEdges(Batch& batch)
{
    if (!batch.hasShapes()) {
        return;
    }
    Batch straight;
    for (std::size_t row = 0; row < batch.size(); ++row) {
        if (batch.kind(row) <= Kind::Point) {
            straight.addRow(batch, row);
            continue;
        }
        std::vector<std::pair<Role, Path>> paths;
        bool needsCutting = false;
        batch.forEachPath(row, [&](Role role, Vertices vertices) {
            const Path& path = paths.emplace_back(role, traced(role, vertices)).second;
            needsCutting = needsCutting || !std::ranges::all_of(path, [](Point vertex) {
                               return degreeRange.holds(vertex);
                           });
        });
        if (needsCutting) {
            Cutter cutter;
            for (const auto& [role, path] : paths) {
                cutter.add(role, path);
            }
            cutter.finishRow(straight);
        } else {
            for (const auto& [role, path] : paths) {
                straight.addPath(role, path);
            }
            straight.finishRow(batch.kind(row));
        }
    }
    batch = std::move(straight);
}

} // namespace skewscope
