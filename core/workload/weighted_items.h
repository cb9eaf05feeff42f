#pragma once

#include "core/base/bulk_vector.h"
#include "core/workload/weighted.h"

#include <span>

namespace skewscope {

// The two lists that a SumTree can hold. Weights are set a stretch at a time, and threads may set
// different stretches at once.

class WeightedBoxes {
public:
    /// Stands for some items.
    struct Node {
        Box hull;
        Box innermost = wholePlane;
        Sums sums;
        bool onlyPoints = true;

        /// The greatest lower and least upper edges: what meets this meets every item.
        Box core() const { return innermost; }
        void include(const Node& node);
    };

    static constexpr std::size_t leafItems = 16;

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
    Node leafOf(std::size_t first, std::size_t last) const;

private:
    BulkVector<WeightedBox> m_boxes;
};

/// At best little more than the points: neighbours mostly weigh the same, so a stretch lists its
/// weights once, and a point has the number of its own.
class WeightedPoints {
public:
    struct Node {
        Box hull;
        Sums sums;
        static constexpr bool onlyPoints = true;

        Box core() const { return {hull.maxX, hull.maxY, hull.minX, hull.minY}; }
        void include(const Node& node);
    };

    static constexpr std::size_t leafItems = 64;
    static constexpr std::size_t stretchItems = 256;

    WeightedPoints() = default;

    /// They weigh nothing.
    explicit WeightedPoints(BulkVector<Point> points);

    std::size_t size() const { return m_points.size(); }

    WeightedPoint operator[](std::size_t item) const
    {
        const auto& [weights, numbers] = m_stretches[item / stretchItems];
        return {m_points[item], weights[numbers.empty() ? 0 : numbers[item % stretchItems]]};
    }

    std::span<const Point> points() const { return m_points; }
    Footprint footprint(std::size_t item) const
    {
        return WeightedPoint{m_points[item]}.footprint();
    }
    static std::uint32_t vertices(std::size_t /*item*/) { return 1; }
    void setWeights(std::size_t first, std::span<const Weight> weights);
    Sums sum(std::size_t first, std::size_t last, const Window& window) const;
    Node leafOf(std::size_t first, std::size_t last) const;

private:
    struct Stretch {
        std::vector<Weight> weights{Weight()};
        std::vector<std::uint8_t> numbers; ///< none if there is one weight
    };

    BulkVector<Point> m_points;
    std::vector<Stretch> m_stretches;
};

} // namespace skewscope
