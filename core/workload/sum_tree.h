#pragma once

#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "core/workload/weighted_items.h"

#include <span>
#include <vector>

namespace skewscope {

/// A packed tree over WeightedPoints or WeightedBoxes, with sums in its nodes, so that the total in
/// a window costs about the window's outline. Right for items in any order, and fast for those from
/// curve_sort.h. Immutable.
template <typename Items>
class SumTree {
public:
    using Node = Items::Node;

    SumTree() = default;
    SumTree(Items items, const Progress& progress);

    Sums total() const { return m_levels.empty() ? Sums() : m_levels.back().front().sums; }
    Sums sum(const Window& window) const;

    /// Calls `visit(item)` for the items in the window, but skips those below any node for which
    /// `enter(node)` is false.
    template <typename Enter, typename Visit>
    void walk(const Window& window, const Enter& enter, const Visit& visit) const
    {
        walkLeaves(window, enter, [&](std::size_t first, std::size_t last) {
            for (std::size_t item = first; item < last; ++item) {
                if (window.takes(m_items.footprint(item))) {
                    visit(m_items[item]);
                }
            }
        });
    }

private:
    static constexpr std::size_t children = 8;

    /// Calls `visit(firstItem, lastItem)`.
    template <typename Enter, typename Visit>
    void walkLeaves(const Window& window, const Enter& enter, const Visit& visit) const
    {
        if (!m_levels.empty()) {
            walkNodes(m_levels.size() - 1, 0, {window.reach(false), window.reach(true)}, enter,
                      visit);
        }
    }

    /// `reaches` is indexed by Node::onlyPoints.
    template <typename Enter, typename Visit>
    // NOLINTNEXTLINE(misc-no-recursion): the tree is balanced
    void walkNodes(std::size_t level, std::size_t parent, const std::array<Box, 2>& reaches,
                   const Enter& enter, const Visit& visit) const
    {
        const BulkVector<Node>& nodes = m_levels[level];
        const std::size_t end = std::min(nodes.size(), (parent + 1) * children);
        for (std::size_t number = parent * children; number < end; ++number) {
            const Node& node = nodes[number];
            if (!reaches[node.onlyPoints ? 1 : 0].meets(node.hull) || !enter(node)) {
                continue;
            }
            if (level > 0) {
                walkNodes(level - 1, number, reaches, enter, visit);
            } else {
                visit(number * Items::leafItems,
                      std::min(m_items.size(), (number + 1) * Items::leafItems));
            }
        }
    }

    Items m_items;
    std::vector<BulkVector<Node>> m_levels; ///< leaves first
};

} // namespace skewscope
