#pragma once

#include "core/base/words.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>

namespace skewscope {

/// The units of work that a job is priced in.
enum class Cost : std::uint8_t {
    // Tasks.
    Job, ///< planning a query
    CommitFile, ///< the driver commits a task's file
    Task,
    WriteTask, ///< a task opens and closes a file

    // Reading GeoParquet.
    ReadRow,
    ReadVertex, ///< of a row that is not a point
    ReadByte, ///< of the other columns
    ReadField, ///< a value in one of them

    // The driver's tree.
    Tree,
    TreeCell,
    SampleBox,
    TreeStep, ///< a box passes a level

    // Writing the shuffle; a row counts once for each cell that it goes to.
    ShuffleRow,
    ShuffleVertex,
    ShuffleByte,
    ShuffleBlock, ///< a task's rows for one cell
    ShuffleFile, ///< the same in a file of its own, as with up to 200 cells

    // A broadcast.
    PackByte, ///< a task serialises the index
    BroadcastRow, ///< the driver unpacks it and packs it again
    BroadcastByte,

    // The join.
    FetchRow,
    FetchVertex,
    FetchByte,
    RtreeBuild, ///< a row, for each level of the index
    QuadtreeBuild,
    RtreeQuery, ///< the same
    QuadtreeQuery,
    ProbeRow, ///< a row streams past a broadcast
    ProbeFar, ///< the same, for each level past what the processor's cache holds
    QuickTest, ///< any candidate
    PointTest, ///< one that JTS must relate, with a point
    PointVertex, ///< of both geometries
    ShapeTest, ///< the same with no point
    ShapeVertex,
    TestTurn, ///< where an outline of either turns into another quadrant
    TestPath, ///< a ring or a line of either
    HeavyVertex, ///< a vertex, for each doubling of the pair's vertices past a thousand
    OverlayVertex, ///< for equals
    PreparedTest, ///< in a broadcast, with a point
    PreparedShape, ///< the same with no point
    PrepareVertex, ///< of the broadcast one, once in each task
    DistanceTest,
    DistanceVertex,
    VertexPair, ///< in the least distance between two shapes
    SphereTest, ///< on top of that
    SpheroidTest,
    LoopPair, ///< in the nested loop
    LoopVertex,
    Result,
    WriteRow,
    WriteField,
    WriteByte,
    WriteVertex,
};

template <>
inline std::vector<std::string> wordsFor<Cost>()
{
    constexpr std::string_view words =
        "job commit_file task write_task read_row read_vertex read_byte read_field tree tree_cell "
        "sample_box tree_step shuffle_row shuffle_vertex shuffle_byte shuffle_block shuffle_file "
        "pack_byte broadcast_row broadcast_byte fetch_row fetch_vertex fetch_byte rtree_build "
        "quadtree_build rtree_query quadtree_query probe_row probe_far quick_test point_test "
        "point_vertex shape_test shape_vertex test_turn test_path heavy_vertex overlay_vertex "
        "prepared_test "
        "prepared_shape prepare_vertex distance_test distance_vertex vertex_pair sphere_test "
        "spheroid_test loop_pair loop_vertex result write_row write_field write_byte write_vertex";
    return words | std::views::split(' ') | std::ranges::to<Names>();
}

constexpr std::size_t costCount = std::to_underlying(Cost::WriteVertex) + 1;

/// Costs that rise and fall together from one cluster to another. Each is a run of Cost's values.
enum class CostGroup : std::uint8_t { Tasks, Reading, Tree, Shuffling, Broadcasting, Joining };

template <>
inline std::vector<std::string> wordsFor<CostGroup>()
{
    return {"tasks", "reading", "tree", "shuffling", "broadcasting", "joining"};
}

constexpr std::array firstOfGroups{Cost::Job,        Cost::ReadRow,  Cost::Tree,
                                   Cost::ShuffleRow, Cost::PackByte, Cost::FetchRow};

constexpr CostGroup groupOf(Cost cost)
{
    return static_cast<CostGroup>(std::ranges::upper_bound(firstOfGroups, cost)
                                  - firstOfGroups.begin() - 1);
}

/// A number for each cost.
struct ByCost {
    std::array<double, costCount> values{};

    double& operator[](Cost cost) { return values[std::to_underlying(cost)]; }
    double operator[](Cost cost) const { return values[std::to_underlying(cost)]; }

    void add(const ByCost& more, double times = 1)
    {
        for (std::size_t i = 0; i < costCount; ++i) {
            values[i] += more.values[i] * times;
        }
    }
};

/// The units of each cost in some work.
using Effort = ByCost;

} // namespace skewscope
