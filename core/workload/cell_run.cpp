#include "core/workload/cell_run.h"

#include "core/join/kernel.h"
#include "core/join/refiner.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/task_arena.h>

#include <ctime>

namespace skewscope {
namespace {

/// This thread's processor time, which other work on the machine does not add to.
double threadSeconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

/// Some of a cell's rows of one side.
struct Fetched {
    Batch placed;
    Batch own; ///< in a distance join, the rows themselves
};

/// Does what one of Sedona's join tasks does.
class CellTask {
public:
    CellTask(const Workload& workload, const Grid& grid, const Cell& cell, Side buildSide,
             const Progress& progress)
        : m_workload(workload)
        , m_cell(cell)
        , m_window(windowOf(grid, cell))
        , m_buildSide(buildSide)
        , m_progress(progress)
    {
    }

    CellRun run()
    {
        const double start = threadSeconds();
        join();
        m_run.measuredSeconds = threadSeconds() - start;
        return m_run;
    }

private:
    template <typename Item>
    void fetch(const Item& item, Side side, Fetched& rows) const
    {
        addRowOf(item, *m_workload.sides[side].placed, rows.placed);
        if (m_workload.condition.hasDistance()) {
            addRowOf(item, *m_workload.sides[side].rows, rows.own);
        }
    }

    void join()
    {
        const Side streamSide = other(m_buildSide);
        const std::uint64_t streamRows = m_workload.sides[streamSide].sum(m_window).boxes;
        if (streamRows == 0) {
            return;
        }
        Fetched build;
        m_workload.sides[m_buildSide].forEach(
            m_window, [&](const auto& item) { fetch(item, m_buildSide, build); }, m_progress);
        if (build.placed.size() == 0) {
            return;
        }
        const Index index(std::move(build.placed), m_buildSide, m_workload.placedCondition(),
                          streamRows, m_progress);
        const Operand ownBuild(build.own, m_workload.condition, m_progress);

        Fetched stream;
        m_workload.sides[streamSide].forEach(
            m_window,
            [&](const auto& item) {
                fetch(item, streamSide, stream);
                if (stream.placed.size() == Batch::usualRows) {
                    probe(index, ownBuild, stream);
                }
            },
            m_progress);
        probe(index, ownBuild, stream);
    }

    /// Empties `stream`.
    void probe(const Index& index, const Operand& ownBuild, Fetched& stream)
    {
        const Operand ownStream(stream.own, m_workload.condition, m_progress);
        Refiner measurer(m_workload.condition, ownBuild, ownStream, m_progress);
        std::vector<std::uint32_t> buildRows;
        std::vector<std::uint32_t> streamRows;
        std::vector<std::uint8_t> near;
        const bool mayRepeat = index.rows().hasShapes() && stream.placed.hasShapes();
        index.probe(stream.placed, [&](const Candidates& candidates) {
            m_run.candidates += candidates.size();
            m_run.results += candidates.matches();
            if (!mayRepeat && !m_workload.condition.hasDistance()) {
                m_run.pairs += candidates.matches();
                return;
            }
            buildRows.clear();
            streamRows.clear();
            for (std::size_t i = 0; i < candidates.size(); ++i) {
                const Geometry built{&index.rows(), candidates.rows[m_buildSide][i]};
                const Geometry streamed{&stream.placed, candidates.rows[other(m_buildSide)][i]};
                if (candidates.matched[i] == 1 && keeps(built, streamed)) {
                    buildRows.push_back(built.row);
                    streamRows.push_back(streamed.row);
                }
            }
            near.assign(buildRows.size(), 1);
            if (m_workload.condition.hasDistance()) {
                measurer.refine(buildRows, streamRows, near);
            }
            m_run.pairs += static_cast<std::uint64_t>(std::ranges::count(near, 1));
        });
        stream.placed.clear();
        stream.own.clear();
    }

    /// Of a pair's copies, Sedona keeps the one in the cell of the overlap's lower left corner.
    bool keeps(Geometry a, Geometry b) const
    {
        return a.kind() == Kind::Point || b.kind() == Kind::Point
               || m_cell.bounds.holdsHalfOpen(a.box().overlap(b.box()).min());
    }

    const Workload& m_workload;
    const Cell& m_cell;
    Window m_window;
    Side m_buildSide;
    const Progress& m_progress;
    CellRun m_run;
};

} // namespace

std::vector<CellRun> runCells(const Workload& workload, const Grid& grid, Side buildSide,
                              const Progress& progress)
{
    std::vector<CellRun> runs(grid.cells.size());
    Step step(progress, "Running the cells", runs.size());
    const Progress silent = progress.silent();

    // Like one of Spark's tasks, a cell gets one thread, and that thread does nothing else.
    tbb::enumerable_thread_specific<tbb::task_arena> alone(1);
    forEachInParallel(runs.size(), [&](std::size_t id) {
        runs[id] = alone.local().execute(
            [&] { return CellTask(workload, grid, grid.cells[id], buildSide, silent).run(); });
        step.advance(1);
    });
    return runs;
}

} // namespace skewscope
