#include "core/geometry/sphere.h"

#include <geodesic.h>

#include <cmath>
#include <numbers>

namespace skewscope {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;
constexpr double degreesPerRadian = 180 / std::numbers::pi;

} // namespace

double sphereMetres(Point a, Point b)
{
    constexpr double meanRadius = 6'371'008;
    const double north = std::sin((b.y - a.y) * radiansPerDegree / 2);
    const double east = std::sin((b.x - a.x) * radiansPerDegree / 2);
    const double haversine = std::clamp(north * north
                                            + std::cos(a.y * radiansPerDegree)
                                                  * std::cos(b.y * radiansPerDegree) * east * east,
                                        0.0, 1.0);
    return meanRadius * 2 * std::atan2(std::sqrt(haversine), std::sqrt(1 - haversine));
}

bool isWithinOnSpheroid(Point a, Point b, double metres)
{
    // The spheroid's curvature is nowhere 0.6% off the sphere's, which is far quicker to measure
    // on.
    const double roughly = sphereMetres(a, b);
    if (std::abs(roughly - metres) > 0.007 * metres + 1) {
        return roughly < metres;
    }
    static const geod_geodesic wgs84 = [] {
        geod_geodesic spheroid{};
        geod_init(&spheroid, 6'378'137, 1 / 298.257223563);
        return spheroid;
    }();
    double exactly = 0;
    geod_inverse(&wgs84, std::clamp(a.y, -90.0, 90.0), a.x, std::clamp(b.y, -90.0, 90.0), b.x,
                 &exactly, nullptr, nullptr);
    return exactly <= metres;
}

Box expandedOnSphere(const Box& box, double metres)
{
    constexpr double polarRadius = 6'357'000;
    constexpr double margin = 1.1;
    const double rise = metres / polarRadius * degreesPerRadian * margin;
    const double south = box.minY - rise;
    const double north = box.maxY + rise;
    if (south <= -90 || north >= 90) {
        return {-180, std::max(south, -90.0), 180, std::min(north, 90.0)};
    }
    const auto radiansAt = [&](double latitude) {
        return std::abs(metres / (polarRadius * std::cos(latitude * radiansPerDegree)));
    };
    const double run = std::max(radiansAt(south), radiansAt(north)) * degreesPerRadian * margin;
    const double west = box.minX - run;
    const double east = box.maxX + run;
    return west <= -180 || east >= 180 ? Box{-180, south, 180, north}
                                       : Box{west, south, east, north};
}

} // namespace skewscope
