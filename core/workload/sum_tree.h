#pragma once

#include "core/base/bulk_vector.h"
#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "core/workload/weighted.h"

#include <span>
#include <vector>

namespace skewscope {

/// A packed tree over weighted points or boxes, with sums in its nodes, so that the total in a
/// window costs about the window's outline. Right for items in any order, and fast for those from
/// curve_sort.h. Immutable.
template <typename Item>
class SumTree {
public:
    struct Node {
        Box hull;

        /// The greatest lower and least upper edges: what meets this meets every item.
        Box core = wholePlane;
        Sums sums;
        bool onlyPoints = true;
    };

    SumTree() = default;
    SumTree(BulkVector<Item> items, const Progress& progress);

    Sums total() const { return m_levels.empty() ? Sums() : m_levels.back().front().sums; }

    Sums sum(const Window& window) const
    {
        const Box surely = reach(window, window.pointMax);
        Sums sums;
        walk(
            window,
            [&](const Node& node) {
                const bool whole = surely.meets(node.core);
                if (whole) {
                    sums += node.sums;
                }
                return !whole;
            },
            [&](const Item& item) { sums += item.sums(); });
        return sums;
    }

    /// Calls `visit(item)` for the items in the window, but skips those below any node for which
    /// `enter(node)` is false.
    template <typename Enter, typename Visit>
    void walk(const Window& window, const Enter& enter, const Visit& visit) const
    {
        if (!m_levels.empty()) {
            walkNodes(m_levels.size() - 1, 0, window, enter, visit);
        }
    }

private:
    static constexpr std::size_t leafItems = 32;
    static constexpr std::size_t children = 8;

    static Box reach(const Window& window, Point max)
    {
        return {std::max(window.min.x, window.quadMin.x), std::max(window.min.y, window.quadMin.y),
                max.x, max.y};
    }

    static Node nodeOf(const Node& node) { return node; }

    static Node nodeOf(const Item& item)
    {
        const auto [box, quadMax, isPoint] = item.footprint();
        const Box quadBox{box.minX, box.minY, quadMax.x, quadMax.y};
        Node node{box, box.overlap(quadBox), item.sums(), isPoint};
        node.hull.include(quadBox);
        return node;
    }

    template <typename T>
    static std::span<const T> group(const BulkVector<T>& all, std::size_t number, std::size_t size)
    {
        return std::span(all).subspan(number * size, std::min(size, all.size() - number * size));
    }

    template <typename T>
    static BulkVector<Node> parentsOf(const BulkVector<T>& level, std::size_t size,
                                      const Progress& progress)
    {
        BulkVector<Node> parents(chunkCount(level.size(), size));
        forChunksInParallel(parents.size(), 1024, [&](std::size_t first, std::size_t last) {
            progress.check();
            for (std::size_t i = first; i < last; ++i) {
                Node parent;
                for (const T& member : group(level, i, size)) {
                    const Node node = nodeOf(member);
                    parent.hull.include(node.hull);
                    parent.core = parent.core.overlap(node.core);
                    parent.sums += node.sums;
                    parent.onlyPoints = parent.onlyPoints && node.onlyPoints;
                }
                parents[i] = parent;
            }
        });
        return parents;
    }

    template <typename Enter, typename Visit>
    // NOLINTNEXTLINE(misc-no-recursion): the tree is balanced
    void walkNodes(std::size_t level, std::size_t parent, const Window& window, const Enter& enter,
                   const Visit& visit) const
    {

        std::size_t number = parent * children;
        for (const Node& node : group(m_levels[level], parent, children)) {
            if (reach(window, node.onlyPoints ? window.pointMax : window.max).meets(node.hull)
                && enter(node)) {
                if (level > 0) {
                    walkNodes(level - 1, number, window, enter, visit);
                } else {
                    walkItems(number, window, visit);
                }
            }
            ++number;
        }
    }

    template <typename Visit>
    void walkItems(std::size_t leaf, const Window& window, const Visit& visit) const
    {
        for (const Item& item : group(m_items, leaf, leafItems)) {
            if (window.takes(item.footprint())) {
                visit(item);
            }
        }
    }

    BulkVector<Item> m_items;
    std::vector<BulkVector<Node>> m_levels; ///< leaves first
};

template <typename Item>
SumTree<Item>::SumTree(BulkVector<Item> items, const Progress& progress)
    : m_items(std::move(items))
{
    if (!m_items.empty()) {
        m_levels.push_back(parentsOf(m_items, leafItems, progress));
        while (m_levels.back().size() > 1) {
            m_levels.push_back(parentsOf(m_levels.back(), children, progress));
        }
    }
}

} // namespace skewscope
