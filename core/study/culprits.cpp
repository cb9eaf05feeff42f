#include "core/study/culprits.h"

#include "core/advice/heavy_rows.h"

namespace skewscope {
namespace {

constexpr std::size_t mostOfAKind = 3;

/// Every cell has a heaviest shape and stack, but one with less of it explains nothing.
constexpr double leastShare = 0.01;

std::vector<Point> verticesOf(Geometry geometry)
{
    std::vector<Point> vertices;
    geometry.forEachPath([&](Role /*role*/, Vertices path) { vertices.append_range(path); });
    return vertices;
}

/// The first row with that geometry, which must be there.
std::uint32_t findRow(const Dataset& rows, Geometry wanted, const Progress& progress)
{
    const Box box = wanted.box();
    const std::vector<Point> vertices = verticesOf(wanted);
    for (std::size_t i = 0; i < rows.batches().size(); ++i) {
        progress.check();
        const Batch& batch = rows.batches()[i];
        for (std::uint32_t row = 0; row < batch.size(); ++row) {
            if (batch.box(row) == box && verticesOf({&batch, row}) == vertices) {
                return static_cast<std::uint32_t>(rows.firstRow(i) + row);
            }
        }
    }
    throw std::logic_error("a rewrite has made a row that the input lacks");
}

std::vector<Culprit> shapesIn(const Preview& preview, const Window& window,
                              const Progress& progress)
{
    const Workload& workload = preview.workload();
    const Side side = preview.job.heavierSide();
    std::vector<Culprit> culprits;
    if (preview.plan.rewrite.cuts(side)) {
        return culprits;
    }
    const Dataset& own = *workload.sides[side].rows;
    const Dataset& given = *preview.joined->data.rows[side];
    for (const HeavyShape& shape : heaviestShapes(workload, side, window, mostOfAKind, progress)) {
        if (shape.share < leastShare) {
            continue;
        }
        culprits.push_back(
            {.side = side,
             .row = &own == &given ? shape.row : findRow(given, own[shape.row], progress),
             .place = own[shape.row].box(),
             .size = shape.vertices,
             .candidates =
                 weighed(shape.candidates, workload.rowWeight(other(side), preview.scale)),
             .share = shape.share});
    }
    return culprits;
}

std::vector<Culprit> stacksIn(const Preview& preview, Side side, const Window& window,
                              const Progress& progress)
{
    const WeightedRows& rows = preview.workload().sides[side];
    const auto held = static_cast<double>(rows.sum(window).boxes);
    std::vector<Culprit> culprits;
    for (const Stacks::Stack& stack : tallestStacks(rows, window, progress)) {
        const double share = static_cast<double>(stack.rows) / held;
        if (share < leastShare || culprits.size() == mostOfAKind) {
            break;
        }
        Batch point;
        point.addPoint(stack.point);
        culprits.push_back(
            {.side = side,
             .row = findRow(*preview.joined->data.rows[side], {&point, 0}, progress),
             .place = Box::at(stack.point),
             .isStack = true,
             .size = weighed(stack.rows, preview.workload().rowWeight(side, preview.scale)),
             .share = share});
    }
    return culprits;
}

} // namespace

std::vector<Culprit> culpritsOf(const Preview& preview, std::size_t cell, const Progress& progress)
{
    if (preview.loads.at(cell).isIdle()) {
        return {};
    }
    const Window window = windowOf(preview.grid, preview.grid.cells.at(cell));
    std::vector<Culprit> culprits = shapesIn(preview, window, progress);
    for (const Side side : bothSides) {
        culprits.append_range(stacksIn(preview, side, window, progress));
    }
    std::ranges::stable_sort(culprits, std::greater(), &Culprit::share);
    return culprits;
}

} // namespace skewscope
