#include "core/report/cell_layer.h"

namespace skewscope {
namespace {

constexpr double farAway = 1e200;

/// The rows of a cell that reach beyond `own`.
std::uint64_t countCopies(const WeightedRows& rows, const Window& window, const Box& own,
                          const Progress& progress)
{
    std::uint64_t copies = 0;
    rows.boxes.walk(
        window,
        [&](const auto& node) {
            progress.check();
            return !node.onlyPoints && !own.coversStrictly(node.hull);
        },
        [&](const WeightedBox& item) {
            copies += !item.isPoint && !own.coversStrictly(item.box) ? 1U : 0U;
        });
    return copies;
}

/// Beyond the edge of the grid there is no other cell to be copied to.
Box openedAt(const Box& outline, const Box& cell)
{
    return {cell.minX > outline.minX ? cell.minX : -infinity,
            cell.minY > outline.minY ? cell.minY : -infinity,
            cell.maxX < outline.maxX ? cell.maxX : infinity,
            cell.maxY < outline.maxY ? cell.maxY : infinity};
}

std::vector<double> copiesByCell(const Preview& preview, const Progress& progress)
{
    const Workload& workload = preview.workload();
    const std::vector<Cell>& cells = preview.grid.cells;
    Box outline;
    for (const Cell& cell : cells) {
        outline.include(cell.bounds);
    }
    std::vector<double> copies(cells.size());
    forChunksInParallel(cells.size(), 64, [&](std::size_t first, std::size_t last) {
        for (std::size_t id = first; id < last; ++id) {
            const auto add = [&](const WeightedRows& rows, double weight) {
                copies[id] += weight
                              * static_cast<double>(
                                  countCopies(rows, windowOf(preview.grid, cells[id]),
                                              openedAt(outline, cells[id].bounds), progress));
            };
            for (const Side side : bothSides) {
                add(workload.sides[side], workload.rowWeight(side, preview.scale));
            }
            if (workload.uniform) {
                add(workload.uniform->strangers, preview.scale.weights[workload.uniform->side]);
            }
        }
    });
    return copies;
}

template <typename Value>
std::vector<double> byLoad(const Preview& preview, const Value& valueOf)
{
    std::vector<double> values;
    values.reserve(preview.loads.size());
    for (const CellLoad& load : preview.loads) {
        values.push_back(static_cast<double>(valueOf(load)));
    }
    return values;
}

} // namespace

std::vector<double> valuesByCell(const Preview& preview, CellColouring colouring,
                                 const Progress& progress)
{
    if (preview.grid.cells.empty()) {
        return {};
    }
    switch (colouring) {
    case CellColouring::RowCount:
        return byLoad(preview,
                      [](const CellLoad& load) { return load.rows.left + load.rows.right; });
    case CellColouring::Candidates:
        return byLoad(preview, [](const CellLoad& load) { return load.counters.candidates; });
    case CellColouring::Copies:
        return copiesByCell(preview, progress);
    case CellColouring::Memory:
        return byLoad(preview, [&](const CellLoad& load) {
            const Side side = preview.plan.index.buildSide();
            return load.isIdle()
                       ? 0
                       : indexBytes(preview.job.rows[side], static_cast<double>(load.rows[side]),
                                    load.vertices[side], preview.workload().isExpanded(side));
        });
    default:
        return colouring == CellColouring::Measured && preview.measurement
                   ? preview.measurement->taskSeconds
                   : preview.forecast.taskSeconds();
    }
}

LogScale scaleOfCells(std::span<const double> values, CellColouring colouring)
{
    Percentiles percentiles = Percentiles::of(values);
    if (!isTime(colouring)) {
        for (double& value : percentiles.values) {
            value = std::max(value, 1.0);
        }
    }
    return timeScaleOf(percentiles);
}

std::string formatCellValue(double value, CellColouring colouring)
{
    if (isTime(colouring)) {
        return formatSeconds(value);
    }
    return colouring == CellColouring::Memory
               ? formatBytes(value)
               : formatCount(static_cast<std::uint64_t>(std::min(std::round(value), 1e19)));
}

Box nearExtentOf(std::span<const Box> cells)
{
    const auto rangeAlong = [cells](Axis axis) {
        std::pair range{infinity, -infinity};
        for (const Box& cell : cells) {
            for (const double edge : {cell.min()[axis], cell.max()[axis]}) {
                if (std::abs(edge) < farAway) {
                    range = {std::min(range.first, edge), std::max(range.second, edge)};
                }
            }
        }
        return range.first <= range.second ? range : std::pair(0.0, 0.0);
    };
    const auto [left, right] = rangeAlong(Axis::X);
    const auto [bottom, top] = rangeAlong(Axis::Y);
    return {left, bottom, right, top};
}

Box nearPartOf(const Box& cell, const Box& extent)
{
    const double span = std::max(extent.width(), extent.height());
    const Box near = extent.expanded(span > 0 ? span / 40 : 1);
    return {cell.minX < -farAway ? std::min(near.minX, cell.maxX) : cell.minX,
            cell.minY < -farAway ? std::min(near.minY, cell.maxY) : cell.minY,
            cell.maxX > farAway ? std::max(near.maxX, cell.minX) : cell.maxX,
            cell.maxY > farAway ? std::max(near.maxY, cell.minY) : cell.maxY};
}

CellLayer::CellLayer(std::vector<Box> bounds, std::vector<double> values, const Progress& progress)
    : m_bounds(std::move(bounds))
    , m_values(std::move(values))
    , m_index(m_bounds, 0, progress)
{
}

std::optional<std::size_t> CellLayer::cellAt(Point point) const
{
    const auto areaOf = [this](std::size_t id) {
        return m_bounds[id].width() * m_bounds[id].height();
    };
    std::optional<std::size_t> smallest;
    m_index.query(std::span<const Point>(&point, 1), [&](Rows /*probes*/, Rows cells) {
        for (const std::size_t id : cells) {
            if (!smallest || areaOf(id) < areaOf(*smallest)) {
                smallest = id;
            }
        }
    });
    return smallest;
}

} // namespace skewscope
