#include "core/partition/kdb_tree.h"

#include <array>
#include <optional>
#include <ranges>

namespace skewscope {
namespace {

using Axis = std::uint8_t; // 0 is x, 1 is y

double along(Axis axis, Point point)
{
    return axis == 0 ? point.x : point.y;
}

class KdbTree {
public:
    KdbTree(const Box& root, std::size_t capacity, std::uint32_t deepest, const Progress& progress)
        : m_capacity(capacity)
        , m_deepest(deepest)
        , m_progress(progress)
    {
        addLeaf(root, 0);
    }

    void insert(Point corner)
    {
        // Sorted input makes deep chains, but keeps arriving at the same leaf.
        const Box& last = m_leaves[m_lastLeaf].extent;
        const bool sameLeaf = corner.x > last.minX && corner.y > last.minY && last.holds(corner);
        place({sameLeaf ? m_lastLeaf : 0, corner});
        for (std::size_t moved = 1; !m_waiting.empty(); ++moved) {
            if (moved % cornersPerCheck == 0) {
                m_progress.check();
            }
            const Arrival arrival = m_waiting.back();
            m_waiting.pop_back();
            place(arrival);
        }
    }

    Leaves leaves() const
    {
        Leaves leaves;
        std::vector<std::uint32_t> unvisited{0};
        while (!unvisited.empty()) {
            const std::uint32_t node = unvisited.back();
            unvisited.pop_back();
            if (const std::uint32_t low = m_cuts[node].low; low != 0) {
                unvisited.insert(unvisited.end(), {low + 1, low});
            } else {
                leaves.cells.push_back({m_leaves[node].extent, m_leaves[node].extent});
                leaves.depth = std::max(leaves.depth, m_leaves[node].depth);
            }
        }
        return leaves;
    }

    static constexpr std::size_t cornersPerCheck = 4096;

private:
    /// Apart from the rest of a node, so that a descent stays in the cache.
    struct Cut {
        double at = 0;
        std::uint32_t low = 0; ///< the high child follows it; 0 in a leaf
        Axis axis = 0;
    };

    struct Leaf {
        Box extent;
        std::uint32_t depth = 0;
        std::vector<Point> corners;

        /// For each axis, the corners on or past each edge. They tell whether a median would fall
        /// there without a sort, which Sedona repeats for each arrival at a stack.
        std::array<std::size_t, 2> onLowEdge{};
        std::array<std::size_t, 2> onHighEdge{};
    };

    struct Arrival {
        std::uint32_t node;
        Point corner;
    };

    void addLeaf(const Box& extent, std::uint32_t depth)
    {
        m_cuts.emplace_back();
        m_leaves.push_back({.extent = extent, .depth = depth});
    }

    void place(Arrival arrival)
    {
        auto [node, corner] = arrival;
        if (m_cuts[node].low != 0 && !m_leaves[node].extent.holds(corner)) {
            return;
        }
        while (m_cuts[node].low != 0) {
            node =
                m_cuts[node].low + (along(m_cuts[node].axis, corner) > m_cuts[node].at ? 1U : 0U);
        }
        m_lastLeaf = node;
        Leaf& leaf = m_leaves[node];
        if (const std::optional<Axis> axis = axisToCut(leaf)) {
            m_waiting.push_back({node, corner});
            cut(node, *axis);
            return;
        }
        leaf.corners.push_back(corner);
        for (const Axis axis : {Axis{0}, Axis{1}}) {
            leaf.onLowEdge[axis] += along(axis, corner) <= along(axis, leaf.extent.min()) ? 1U : 0U;
            leaf.onHighEdge[axis] +=
                along(axis, corner) >= along(axis, leaf.extent.max()) ? 1U : 0U;
        }
    }

    std::optional<Axis> axisToCut(const Leaf& leaf) const
    {
        const std::size_t count = leaf.corners.size();
        if (count < m_capacity || leaf.depth >= m_deepest) {
            return std::nullopt;
        }
        const Axis preferred = leaf.extent.width() > leaf.extent.height() ? 0 : 1;
        for (const Axis axis : {preferred, static_cast<Axis>(1 - preferred)}) {
            if (leaf.onLowEdge[axis] <= count / 2 && leaf.onHighEdge[axis] < count - count / 2) {
                return axis;
            }
        }
        return std::nullopt;
    }

    void cut(std::uint32_t node, Axis axis)
    {
        std::vector<Point> corners = std::move(m_leaves[node].corners);
        const auto middle = corners.begin() + std::ssize(corners) / 2;
        const auto key = [axis](Point corner) {
            return axis == 0 ? std::pair(corner.x, corner.y) : std::pair(corner.y, corner.x);
        };
        // Their order matters only if there are enough of them to cut a child.
        if (corners.size() > m_capacity) {
            std::ranges::sort(corners, {}, key);
        } else {
            std::ranges::nth_element(corners, middle, {}, key);
        }

        const Cut made{along(axis, *middle), static_cast<std::uint32_t>(m_cuts.size()), axis};
        m_cuts[node] = made;
        Box low = m_leaves[node].extent;
        Box high = low;
        (axis == 0 ? low.maxX : low.maxY) = made.at;
        (axis == 0 ? high.minX : high.minY) = made.at;
        addLeaf(low, m_leaves[node].depth + 1);
        addLeaf(high, m_leaves[node].depth + 1);
        for (const Point corner : corners | std::views::reverse) {
            m_waiting.push_back({made.low + (along(axis, corner) > made.at ? 1U : 0U), corner});
        }
    }

    std::size_t m_capacity;
    std::uint32_t m_deepest;
    const Progress& m_progress;
    std::vector<Cut> m_cuts;
    std::vector<Leaf> m_leaves;
    std::vector<Arrival> m_waiting; ///< a stack, in place of Sedona's recursion
    std::uint32_t m_lastLeaf = 0;
};

} // namespace

Leaves buildKdbTree(const Box& root, std::span<const Box> sample, std::size_t capacity,
                    std::uint32_t deepest, const Progress& progress)
{
    Step step(progress, "Building the grid", sample.size());
    KdbTree tree(root, capacity, deepest, progress);
    for (const auto& boxes : sample | std::views::chunk(KdbTree::cornersPerCheck)) {
        step.advance(boxes.size());
        for (const Box& box : boxes) {
            tree.insert(box.min());
        }
    }
    return tree.leaves();
}

} // namespace skewscope
