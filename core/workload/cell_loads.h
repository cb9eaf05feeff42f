#pragma once

#include "core/workload/workload.h"

namespace skewscope {

/// The index that each task builds. It has nothing to do with the grid's type.
enum class IndexType : std::uint8_t { RTree, QuadTree, None };

template <>
inline std::vector<std::string> wordsFor<IndexType>()
{
    return {"rtree", "quadtree", "none"};
}

/// Sedona's four task counters. All are 0 if the cell lacks rows of either side.
struct Counters {
    std::uint64_t build = 0; ///< rows indexed; 0 with no index
    std::uint64_t stream = 0;
    std::uint64_t candidates = 0;
    std::uint64_t results = 0; ///< before duplicates are dropped or a distance is measured

    bool operator==(const Counters&) const = default;
};

/// What one task of the join stage has to do.
struct CellLoad {
    Sides<std::uint64_t> rows;
    Sides<std::uint64_t> blanks; ///< among the rows
    Counters counters;
    std::uint64_t shapeTests = 0;
    double vertices = 0;

    bool isIdle() const { return rows.left == 0 || rows.right == 0; }
};

struct TaskIndex {
    IndexType type = IndexType::RTree;
    Side side = Side::Left;

    /// The side that a task holds in memory: with no index, always the right.
    Side buildSide() const { return type == IndexType::None ? Side::Right : side; }

    bool operator==(const TaskIndex&) const = default;
};

/// One load for each cell, by range sums.
std::vector<CellLoad> cellLoads(const Workload& workload, const Grid& grid, const TaskIndex& index,
                                const Sampling& sampling, const Progress& progress);

} // namespace skewscope
