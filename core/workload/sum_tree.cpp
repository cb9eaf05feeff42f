#include "core/workload/sum_tree.h"

namespace skewscope {
namespace {

/// `parentOf(first, last)` makes a node of so many members.
template <typename ParentOf>
auto parentsOf(std::size_t members, std::size_t each, const ParentOf& parentOf,
               const Progress& progress)
{
    BulkVector<decltype(parentOf(0, 0))> parents(chunkCount(members, each));
    forChunksInParallel(parents.size(), 1024, [&](std::size_t first, std::size_t last) {
        progress.check();
        for (std::size_t i = first; i < last; ++i) {
            parents[i] = parentOf(i * each, std::min(members, (i + 1) * each));
        }
    });
    return parents;
}

} // namespace

template <typename Items>
SumTree<Items>::SumTree(Items items, const Progress& progress)
    : m_items(std::move(items))
{
    if (m_items.size() == 0) {
        return;
    }
    m_levels.push_back(parentsOf(m_items.size(), Items::leafItems,
                                 std::bind_front(&Items::leafOf, &m_items), progress));
    const auto parentOf = [this](std::size_t first, std::size_t last) {
        Node parent;
        for (const Node& node : std::span(m_levels.back()).subspan(first, last - first)) {
            parent.include(node);
        }
        return parent;
    };
    while (m_levels.back().size() > 1) {
        m_levels.push_back(parentsOf(m_levels.back().size(), children, parentOf, progress));
    }
}

template <typename Items>
Sums SumTree<Items>::sum(const Window& window) const
{
    const Box surely = window.reach(true);
    Sums sums;
    const auto enter = [&](const Node& node) {
        const bool whole = surely.meets(node.core());
        if (whole) {
            sums += node.sums;
        }
        return !whole;
    };
    walkLeaves(window, enter, [&](std::size_t first, std::size_t last) {
        sums += m_items.sum(first, last, window);
    });
    return sums;
}

template class SumTree<WeightedPoints>;
template class SumTree<WeightedBoxes>;

} // namespace skewscope
