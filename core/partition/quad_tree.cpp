#include "core/partition/quad_tree.h"

#include <array>
#include <bit>
#include <ranges>

namespace skewscope {
namespace {

/// Held as Sedona holds it, so that every edge rounds alike.
struct Quad {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    Box box() const { return {x, y, x + width, y + height}; }

    /// North-west, north-east, south-west, south-east.
    std::array<Quad, 4> quarters() const
    {
        const double w = width / 2;
        const double h = height / 2;
        return {{{x, y + h, w, h}, {x + w, y + h, w, h}, {x, y, w, h}, {x + w, y, w, h}}};
    }
};

struct Node {
    Quad quad;
    Box reach;
    std::uint32_t depth = 0;
    std::span<Box> boxes;
    bool isStack = false; ///< its boxes are known to be all the same
};

/// Moves the boxes that `quarter` covers to the front of `boxes`, and takes them off it.
std::span<Box> takeCovered(std::span<Box>& boxes, const Box& quarter, bool isStack,
                           const Progress& progress)
{
    std::size_t taken = 0;
    if (isStack) {
        taken = !boxes.empty() && quarter.covers(boxes.front()) ? boxes.size() : 0;
    } else {
        for (const auto& some : boxes | std::views::chunk(1 << 20)) {
            progress.check();
            for (Box& box : some) {
                const bool covered = quarter.covers(box);
                std::swap(box, boxes[taken]);
                taken += covered ? 1U : 0U;
            }
        }
    }
    return std::exchange(boxes, boxes.subspan(taken)).first(taken);
}

template <typename Splits>
Leaves grow(const Box& root, std::span<Box> sample, const Splits& splits, const Progress& progress)
{
    Leaves leaves;
    const Quad whole{root.minX, root.minY, root.width(), root.height()};
    std::vector<Node> unvisited{{.quad = whole, .reach = whole.box(), .boxes = sample}};
    while (!unvisited.empty()) {
        progress.check();
        Node node = unvisited.back();
        unvisited.pop_back();
        if (!splits(node)) {
            leaves.cells.push_back({node.quad.box(), node.reach});
            leaves.depth = std::max(leaves.depth, node.depth);
            continue;
        }
        // A stack can run as deep as N, and must not be sorted again at each level.
        const bool isStack =
            node.isStack
            || std::ranges::adjacent_find(node.boxes, std::not_equal_to()) == node.boxes.end();
        for (const Quad& quarter : node.quad.quarters()) {
            unvisited.push_back({quarter, node.reach.overlap(quarter.box()), node.depth + 1,
                                 takeCovered(node.boxes, quarter.box(), isStack, progress),
                                 isStack});
        }
        std::reverse(unvisited.end() - 4, unvisited.end());
    }
    return leaves;
}

} // namespace

Leaves buildQuadTree(const Box& root, std::span<Box> sample, std::size_t capacity,
                     std::uint32_t deepest, const Progress& progress)
{
    const Step step(progress, "Building the grid");
    std::ranges::transform(sample, sample.begin(), asQuadBox);
    return grow(
        root, sample,
        [&](const Node& node) { return node.boxes.size() > capacity && node.depth < deepest; },
        progress);
}

std::uint32_t equalGridDepth(std::uint32_t partitions)
{
    return static_cast<std::uint32_t>(std::bit_width(partitions) - 1) / 2;
}

Leaves buildEqualGrid(const Box& root, std::uint32_t partitions, const Progress& progress)
{
    const std::uint32_t depth = equalGridDepth(partitions);
    return grow(root, {}, [&](const Node& node) { return node.depth < depth; }, progress);
}

} // namespace skewscope
