#include "core/demo/rectangles.h"

#include "core/base/parallel.h"
#include "core/join/areas.h"

#include <numbers>
#include <queue>

namespace skewscope {
namespace {

/// Of the outline, in square degrees.
constexpr double countryArea = 2900;
constexpr double evenShare = 0.85;

/// Wider than tall in degrees, and so about square on the ground at 60° north.
constexpr double aspect = 2;

/// The outline is coarse, and would leave ports in the sea.
constexpr double townReachKm = 30;

double squaredKm(Point a, Point b, double kmPerDegreeEast)
{
    const double east = (a.x - b.x) * kmPerDegreeEast;
    const double north = (a.y - b.y) * kmPerDegree;
    return east * east + north * north;
}

double kmPerDegreeEast(Point position)
{
    return kmPerDegree * std::cos(position.y * std::numbers::pi / 180);
}

double squaredKmToTown(const Rectangle& rectangle, const Russia& russia)
{
    const Point centre = rectangle.box.centre();
    return squaredKm(centre, russia.towns[rectangle.town].position, kmPerDegreeEast(centre));
}

std::vector<Rectangle> evenRectangles(const Russia& russia, double count, const Progress& progress)
{
    const double height = std::sqrt(countryArea / aspect / count);
    const double width = aspect * height;
    const Box extent = russia.outline.box(0);
    const Areas country(russia.outline);
    std::vector<std::vector<Rectangle>> rows(static_cast<std::size_t>(extent.height() / height)
                                             + 1);
    forEachInParallel(rows.size(), [&](std::size_t row) {
        progress.check();
        const auto corner = [&](std::size_t i, std::size_t j) {
            return Point{std::min(180.0, extent.minX + static_cast<double>(i) * width),
                         extent.minY + static_cast<double>(j) * height};
        };
        for (std::size_t column = 0; corner(column, row).x < extent.maxX; ++column) {
            const Box box = Box::spanning(corner(column, row), corner(column + 1, row + 1));
            const Rectangle rectangle{box, nearestTown(russia.towns, box.centre())};
            if (country.locate(0, box.centre()) == Location::Inside
                || squaredKmToTown(rectangle, russia) < townReachKm * townReachKm) {
                rows[row].push_back(rectangle);
            }
        }
    });
    std::vector<Rectangle> all;
    for (const std::vector<Rectangle>& row : rows) {
        all.append_range(row);
    }
    return all;
}

} // namespace

std::uint32_t nearestTown(std::span<const Town> towns, Point position, double leastPopulation)
{
    const double east = kmPerDegreeEast(position);
    std::uint32_t nearest = 0;
    double least = infinity;
    for (std::uint32_t i = 0; i < towns.size(); ++i) {
        const double distance = squaredKm(position, towns[i].position, east);
        if (distance < least && towns[i].population >= leastPopulation) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

std::vector<Rectangle> tileWithRectangles(const Russia& russia, std::size_t count,
                                          const Progress& progress)
{
    std::vector<Rectangle> rectangles =
        evenRectangles(russia, evenShare * static_cast<double>(count), progress);

    // Spends the rest on quartering whichever looks largest from its town.
    std::priority_queue<std::pair<double, std::size_t>> largest;
    const auto offer = [&](std::size_t i) {
        constexpr double centreKm = 4;
        const Rectangle& rectangle = rectangles[i];
        const double weight = std::sqrt(std::sqrt(russia.towns[rectangle.town].population));
        largest.emplace(weight * rectangle.box.width() * rectangle.box.height()
                            / (squaredKmToTown(rectangle, russia) + centreKm * centreKm),
                        i);
    };
    for (std::size_t i = 0; i < rectangles.size(); ++i) {
        offer(i);
    }
    while (rectangles.size() + 3 <= count) {
        progress.check();
        const std::size_t i = largest.top().second;
        largest.pop();
        const auto [box, town] = rectangles[i];
        rectangles[i].box = Box::spanning(box.centre(), box.min());
        offer(i);
        for (const Point corner :
             {box.max(), Point{box.minX, box.maxY}, Point{box.maxX, box.minY}}) {
            rectangles.push_back({Box::spanning(box.centre(), corner), town});
            offer(rectangles.size() - 1);
        }
    }
    return rectangles;
}

} // namespace skewscope
