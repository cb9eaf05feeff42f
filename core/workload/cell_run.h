#pragma once

#include "core/workload/cell_loads.h"

namespace skewscope {

/// One cell joined on this machine.
struct CellRun {
    /// Processor time to fetch the cell's rows, index them and join them, on one thread.
    double measuredSeconds = 0;

    /// Counted as they happened. They equal an rtree index's.
    std::uint64_t candidates = 0;
    std::uint64_t results = 0;

    /// The rows that Sedona's task would return, lost and doubled ones included.
    std::uint64_t pairs = 0;
};

/// The partitioned join: one parallel task for each cell, on the same kernel as any other join.
std::vector<CellRun> runCells(const Workload& workload, const Grid& grid, Side buildSide,
                              const Progress& progress);

} // namespace skewscope
