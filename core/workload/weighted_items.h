#pragma once

#include "core/base/bulk_vector.h"
#include "core/workload/weighted.h"

#include <span>

namespace skewscope {

// The two lists that a SumTree can hold. Weights are set a stretch at a time, and threads may set
// different stretches at once.

class WeightedBoxes {
public:
    static constexpr std::size_t leafItems = 32;

    /// A stretch starts at a multiple of this.
    static constexpr std::size_t stretchItems = 1;

    WeightedBoxes() = default;
    explicit WeightedBoxes(BulkVector<WeightedBox> boxes);

    std::size_t size() const { return m_boxes.size(); }
    const WeightedBox& operator[](std::size_t item) const { return m_boxes[item]; }
    Footprint footprint(std::size_t item) const { return m_boxes[item].footprint(); }
    std::uint32_t vertices(std::size_t item) const { return m_boxes[item].vertices; }
    void setWeights(std::size_t first, std::span<const Weight> weights);

    /// Of those items of one leaf that the window takes.
    Sums sum(std::size_t first, std::size_t last, const Window& window) const;

private:
    BulkVector<WeightedBox> m_boxes;
};

/// About 17 bytes a point: neighbours mostly weigh the same, so a stretch lists its weights once,
/// and a point has the number of its own.
class WeightedPoints {
public:
    static constexpr std::size_t leafItems = 64;
    static constexpr std::size_t stretchItems = 256;

    WeightedPoints() = default;

    /// They weigh nothing.
    explicit WeightedPoints(BulkVector<Point> points);

    std::size_t size() const { return m_points.size(); }

    WeightedPoint operator[](std::size_t item) const
    {
        return {m_points[item], m_weights[item / stretchItems][m_weightNumbers[item]]};
    }

    std::span<const Point> points() const { return m_points; }
    Footprint footprint(std::size_t item) const
    {
        return WeightedPoint{m_points[item]}.footprint();
    }
    static std::uint32_t vertices(std::size_t /*item*/) { return 1; }
    void setWeights(std::size_t first, std::span<const Weight> weights);
    Sums sum(std::size_t first, std::size_t last, const Window& window) const;

private:
    BulkVector<Point> m_points;
    BulkVector<std::uint8_t> m_weightNumbers;
    std::vector<std::vector<Weight>> m_weights; ///< of each stretch
};

} // namespace skewscope
