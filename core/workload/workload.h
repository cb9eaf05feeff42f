#pragma once

#include "core/base/side.h"
#include "core/geometry/dataset.h"
#include "core/join/condition.h"
#include "core/partition/grid.h"
#include "core/workload/sum_tree.h"

#include <memory>

namespace skewscope {

/// One side's rows as weighted boxes. Blank rows are in neither tree, and at most one has items.
struct WeightedRows {
    std::shared_ptr<const Dataset> rows;

    /// What Sedona measures, places and indexes: the rows themselves, except that the first side of
    /// a distance join becomes its expanded boxes.
    std::shared_ptr<const Dataset> placed;

    SumTree<WeightedPoints> points; ///< if `placed` has no shapes
    SumTree<WeightedBoxes> boxes;

    Sums sum(const Window& window) const;

    /// Calls `visit(item)`, with a WeightedPoint or a WeightedBox.
    template <typename Visit>
    void forEach(const Window& window, const Visit& visit, const Progress& progress) const
    {
        const auto enter = [&](const auto& /*node*/) {
            progress.check();
            return true;
        };
        points.walk(window, enter, visit);
        boxes.walk(window, enter, visit);
    }
};

/// What the rows that we hold stand for in the full data.
struct Scale {
    Sides<double> weights{1, 1}; ///< of each row of a side's uniform sample
    Sides<std::optional<Box>> bounds; ///< of the full data, where known

    bool isWhole() const { return weights == Scale().weights; }
};

/// The uniform sample of a side of which the workload's rows are the *partners*: all the rows of
/// the full data that a sampled row of the other side may match.
struct UniformSample {
    Side side;
    std::shared_ptr<const Dataset> placed; ///< which alone builds grids
    WeightedRows strangers; ///< those that are not partners, and so have no work
};

/// What a join found, free of any grid, so that any grid is scored by range sums alone. Immutable.
///
/// Sedona tests a pair in the cells that the overlap of its boxes meets. Where that overlap is one
/// row's own box, as any point's is, the pair's work is folded into that row's weight.
struct Workload {
    Condition condition;
    Side firstSide = Side::Left; ///< in the job, which matters only with a distance
    Sides<WeightedRows> sides;
    SumTree<WeightedBoxes> overlaps; ///< the pairs that fold into neither row
    std::optional<UniformSample> uniform;

    /// The true size of the join's result.
    std::uint64_t pairs = 0;

    /// False if `overlaps` is a sample, and sums of work are estimates. Rows and `pairs` never are.
    bool exact = true;

    /// What Sedona's index join tests: for a distance, that the expanded box intersects.
    Condition placedCondition() const { return condition.hasDistance() ? Condition() : condition; }

    /// The side with more rows, or on a tie the right.
    Side largerSide() const
    {
        return sides.left.rows->size() > sides.right.rows->size() ? Side::Left : Side::Right;
    }

    GridInput gridInput(Side side, const Sampling& sampling, const Scale& scale = {}) const;

    /// What each of `sides[side]` weighs. Partners are all there, and so weigh 1.
    double rowWeight(Side side, const Scale& scale) const
    {
        return uniform && uniform->side == side ? 1 : scale.weights[side];
    }

    double pairWeight(const Scale& scale) const
    {
        return rowWeight(Side::Left, scale) * rowWeight(Side::Right, scale);
    }

    bool isExpanded(Side side) const { return side == firstSide && condition.hasDistance(); }
};

/// About 1.2 GB while they are sorted.
constexpr std::size_t usualMostOverlaps = 8'000'000;

/// Joins the datasets, which are in one CRS.
Workload buildWorkload(const Sides<std::shared_ptr<const Dataset>>& datasets,
                       const Condition& condition, const Progress& progress,
                       std::size_t mostOverlaps = usualMostOverlaps, Side firstSide = Side::Left);

/// For a workload whose `side` holds partners. A row is one or not by its box alone.
UniformSample uniformSampleOf(const Workload& workload, Side side,
                              const std::shared_ptr<const Dataset>& sample,
                              const Progress& progress);

/// The window of the footprints that Sedona places in a cell.
Window windowOf(const Grid& grid, const Cell& cell);

/// Adds the row of `dataset` that an item stands for.
inline void addRowOf(const WeightedPoint& item, const Dataset& /*dataset*/, Batch& batch)
{
    batch.addPoint(item.point);
}

inline void addRowOf(const WeightedBox& item, const Dataset& dataset, Batch& batch)
{
    const Geometry geometry = dataset[item.row];
    batch.addRow(*geometry.batch, geometry.row);
}

} // namespace skewscope
