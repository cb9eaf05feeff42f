#include "core/workload/cell_loads.h"

#include "core/workload/quadtree_homes.h"

namespace skewscope {
namespace {

std::uint64_t quadtreeCandidates(const Workload& workload, const Window& window, Side buildSide,
                                 const CellLoad& load, const Progress& progress)
{
    const Side streamSide = other(buildSide);
    const std::vector<Home> homes = quadtreeHomes(workload.sides[buildSide], window, progress);
    std::atomic<std::uint64_t> candidates = 0;
    forChunksInParallel(homes.size(), 1024, [&](std::size_t first, std::size_t last) {
        progress.check();
        std::uint64_t sum = 0;
        for (const Home& home : std::span(homes).subspan(first, last - first)) {
            sum += home.rows
                   * (home.box == wholePlane
                          ? load.rows[streamSide]
                          : workload.sides[streamSide].sum(window.meeting(home.box)).boxes);
        }
        candidates += sum;
    });
    return candidates;
}

CellLoad loadOf(const Workload& workload, const Window& window, const Sides<std::uint64_t>& blanks,
                const TaskIndex& index, const Progress& progress)
{
    CellLoad load{.blanks = blanks};
    Work<std::uint64_t, double> work;
    for (const Side side : bothSides) {
        const Sums sums = workload.sides[side].sum(window);
        load.rows[side] = sums.boxes + blanks[side];
        work += sums.work;
    }
    if (load.isIdle()) {
        return load;
    }
    work += workload.overlaps.sum(window).work;
    load.shapeTests = work.shapeTests;
    load.vertices = work.vertices;

    const Side buildSide = index.buildSide();
    load.counters = {load.rows[buildSide], load.rows[other(buildSide)], work.candidates,
                     work.results};
    if (index.type == IndexType::QuadTree) {
        load.counters.candidates = quadtreeCandidates(workload, window, buildSide, load, progress);
    } else if (index.type == IndexType::None) {
        load.counters.build = 0;
        load.counters.candidates = load.rows.left * load.rows.right;
    }
    return load;
}

} // namespace

std::vector<CellLoad> cellLoads(const Workload& workload, const Grid& grid, const TaskIndex& index,
                                const Sampling& sampling, const Progress& progress)
{
    const Sides<std::uint64_t> blanks{workload.gridInput(Side::Left, sampling).blanks(),
                                      workload.gridInput(Side::Right, sampling).blanks()};
    std::vector<CellLoad> loads(grid.cells.size());
    Step step(progress, "Scoring the cells", loads.size());
    forChunksInParallel(loads.size(), std::min<std::size_t>(loads.size() / 256 + 1, 16),
                        [&](std::size_t first, std::size_t last) {
                            for (std::size_t id = first; id < last; ++id) {
                                const Cell& cell = grid.cells[id];
                                const bool takesBlanks = grid.isQuad() && cell.reach.holds({0, 0});
                                loads[id] = loadOf(workload, windowOf(grid, cell),
                                                   takesBlanks ? blanks : Sides<std::uint64_t>(),
                                                   index, progress);
                            }
                            step.advance(last - first);
                        });
    return loads;
}

} // namespace skewscope
