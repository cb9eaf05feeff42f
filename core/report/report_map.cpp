#include "core/report/report_map.h"

#include "core/report/base_map.h"
#include "core/workload/density.h"

#include <ranges>

namespace skewscope {
namespace {

constexpr int squarePixels = 4;
constexpr double metresPerDegree = 111'195;
constexpr double finestHiddenMetres = 250; ///< in a pixel

struct Pixel {
    int x;
    int y;

    auto operator<=>(const Pixel&) const = default;
};

/// Its top left and bottom right.
using Rectangle = std::pair<Pixel, Pixel>;

/// A part of the data, and the picture that shows it.
struct View {
    Box box;
    Pixel size;

    /// What lies far outside is brought nearer, to fit an int.
    Pixel pixelOf(Point point) const
    {
        const auto whole = [](double share, int pixels) {
            return static_cast<int>(std::lround(std::fmin(std::fmax(share * pixels, -1e6), 1e6)));
        };
        return {whole((point.x - box.minX) / box.width(), size.x),
                whole((box.maxY - point.y) / box.height(), size.y)};
    }

    /// Cut to just beyond the picture, so that the cut is not drawn as an edge.
    Rectangle rectangleOf(const Box& part) const
    {
        const Box near = part.overlap(box.expanded(box.width() / 50));
        return {pixelOf({near.minX, near.maxY}), pixelOf({near.maxX, near.minY})};
    }
};

using Paths = std::array<std::string, reportShades>;

std::size_t shadeOf(const LogScale& scale, double value)
{
    return static_cast<std::size_t>(std::lround(scale.share(value) * (reportShades - 1)));
}

std::string pathOf(const Rectangle& rectangle)
{
    const auto [from, to] = rectangle;
    return std::format("M{0} {1}H{2}V{3}H{0}z", from.x, from.y, to.x, to.y);
}

/// A frame round something, which stays clear of it however small it is.
std::string markOf(const Rectangle& rectangle)
{
    const auto [from, to] = rectangle;
    constexpr int gap = 3;
    return pathOf({{from.x - gap, from.y - gap}, {to.x + gap, to.y + gap}});
}

/// The ground that one unit of y covers at a point, if the data has a known place on the earth.
std::optional<double> metresPerUnit(const Joined& joined, Point point)
{
    if (isInDegrees(joined)) {
        return metresPerDegree;
    }
    const std::optional<Georeference> reference = Georeference::of(joined.choice.crs);
    const std::optional<double> metres =
        reference ? reference->metresBetween(point, {point.x, point.y + 1}) : std::nullopt;
    return metres > 0 ? metres : std::nullopt;
}

/// Shows `box`, with at least `finest` units of y in a pixel. Only its cell in a lattice matters,
/// and none of its exact edges.
View viewOf(const Box& box, Pixel size, double finest, bool inDegrees)
{
    const double step = std::exp2(std::ceil(
        std::log2(std::max({box.width() / 128, box.height() / 128, squarePixels * finest}))));
    const auto below = [&](double edge) { return std::floor(edge / step) * step; };
    const auto [centre, fitted] = Framing::of(
        {below(box.minX), below(box.minY), below(box.maxX) + step, below(box.maxY) + step}, size.x,
        size.y, inDegrees);
    const double widening = std::max(1.0, finest / fitted.y);
    const Point half{widening * fitted.x * size.x / 2, widening * fitted.y * size.y / 2};
    return {{centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y}, size};
}

std::string coastPath(const Batch& coasts, const View& view)
{
    std::string path;
    const auto draw = [&](Role /*role*/, Vertices vertices) {
        Point last = vertices.front();
        bool isDrawing = false;
        for (const Point point : vertices) {
            const Pixel from = view.pixelOf(last);
            const Pixel to = view.pixelOf(point);
            const int length = std::abs(to.x - from.x) + std::abs(to.y - from.y);
            if (length < 3) {
                continue; // it merges into the next edge
            }
            // An edge longer than the view says nothing about the real coast.
            const bool shows = length < view.size.x && Box::spanning(last, point).meets(view.box);
            if (shows) {
                path += isDrawing ? "" : std::format("M{} {}", from.x, from.y);
                path += std::format(" {} {}", to.x, to.y);
            }
            isDrawing = shows;
            last = point;
        }
    };
    for (std::size_t row = 0; row < coasts.size(); ++row) {
        if (coasts.box(row).meets(view.box)) {
            coasts.forEachPath(row, draw);
        }
    }
    return path;
}

/// Each run of like squares is one line, to be stroked a square wide.
Json densityOf(const Preview& preview, const View& view, const Progress& progress)
{
    const Side side = preview.job.mainSide;
    const Workload& workload = preview.joined->workload;
    const int columns = view.size.x / squarePixels;
    const std::vector<std::uint32_t> counts =
        binRows(workload.sides[side], view.box, static_cast<std::uint32_t>(columns),
                static_cast<std::uint32_t>(view.size.y / squarePixels), progress);
    const LogScale scale{1, std::max<double>(4, std::ranges::max(counts))};
    const auto alike = [&](std::uint32_t a, std::uint32_t b) {
        return (a == 0) == (b == 0) && shadeOf(scale, a) == shadeOf(scale, b);
    };
    Paths paths;
    int y = view.size.y - squarePixels / 2;
    for (const auto& row : counts | std::views::chunk(columns)) {
        for (const auto& run : row | std::views::chunk_by(alike)) {
            if (run.front() > 0) {
                paths.at(shadeOf(scale, run.front())) +=
                    std::format("M{} {}h{}", (run.begin() - row.begin()) * squarePixels, y,
                                run.size() * squarePixels);
            }
        }
        y -= squarePixels;
    }
    const auto rowsText = [&](double count) {
        return formatCount(static_cast<std::uint64_t>(
            roundedToTwoFigures(count * workload.rowWeight(side, preview.scale))));
    };
    return {{"paths", paths}, {"low", rowsText(scale.low)}, {"high", rowsText(scale.high)}};
}

/// Cells that round to the same pixels are drawn once, so the size follows the picture's.
Paths cellPaths(const Preview& preview, const View& view, const LogScale& times)
{
    std::map<Rectangle, std::size_t> shades;
    for (const auto& [cell, seconds] :
         std::views::zip(preview.grid.cells, preview.forecast.taskSeconds())) {
        const Box& bounds = cell.bounds;
        if (!bounds.meets(view.box)) {
            continue;
        }
        const std::size_t shade = shadeOf(times, seconds);
        auto [from, to] = view.rectangleOf(bounds);
        // A speck's outline is a blot, and worth that only if its task is slow.
        if (constexpr int speck = 3; to.x - from.x + to.y - from.y <= 2 * speck) {
            if (shade <= reportShades / 4) {
                continue;
            }
            from = {from.x / speck * speck, from.y / speck * speck};
            to = {from.x + speck, from.y + speck};
        }
        std::size_t& slowest = shades[{from, to}];
        slowest = std::max(slowest, shade);
    }
    Paths paths;
    for (const auto& [rectangle, shade] : shades) {
        paths.at(shade) += pathOf(rectangle);
    }
    return paths;
}

} // namespace

Json reportMaps(const Preview& preview, const LogScale& times, Places places,
                const Progress& progress)
{
    const Joined& joined = *preview.joined;
    const Batch coasts = coastsFor(joined);
    const bool inDegrees = isInDegrees(joined);
    Json maps = Json::array();
    const auto add = [&](const Box& box, Pixel size, double finest, const std::string& title) {
        const std::optional<double> metres = metresPerUnit(joined, box.centre());
        const double allowed =
            places == Places::Hidden && metres ? finestHiddenMetres / *metres : 0;
        const View view = viewOf(box, size, std::max(finest, allowed), inDegrees);
        Names caption{
            title + (places == Places::Shown ? ", round " + formatPoint(box.centre()) : "") + "."};
        if (metres) {
            caption.push_back(
                std::format("The view is {} wide.",
                            formatDistance(*metres * view.box.height() * size.x / size.y)));
        }
        maps.push_back({{"width", size.x},
                        {"height", size.y},
                        {"square", squarePixels},
                        {"caption", joinWords(caption, " ")},
                        {"density", densityOf(preview, view, progress)},
                        {"coasts", coastPath(coasts, view)},
                        {"cells", cellPaths(preview, view, times)},
                        {"mark", ""}});
        return view;
    };

    const Box bulk = bulkOf(*joined.workload.sides[preview.job.mainSide].rows);
    const Box data = bulk.isEmpty() ? degreeRange : bulk.expanded(bulk.min() == bulk.max() ? 1 : 0);
    const View whole =
        add(data, {520, 260}, 0, "Density of " + preview.study.join.names()[preview.job.mainSide]);
    if (!preview.grid.cells.empty()) {
        const std::size_t id = slowestOf(preview.forecast.taskSeconds());
        const Box& cell = preview.grid.cells[id].bounds;
        const double mostZoom = places == Places::Hidden ? 64 : 4096;
        const View inset = add(cell.expanded(std::max(cell.width(), cell.height()) / 4), {200, 160},
                               whole.box.height() / whole.size.y / mostZoom,
                               std::format("The slowest task, cell {}", id));
        maps[0]["mark"] = inset.box.meets(whole.box) ? markOf(whole.rectangleOf(inset.box)) : "";
        maps[1]["mark"] = markOf(inset.rectangleOf(cell));
    }
    return maps;
}

} // namespace skewscope
