#include "core/workload/weighted_items.h"

#include "core/base/parallel.h"

#include <bit>
#include <ranges>

namespace skewscope {

WeightedBoxes::WeightedBoxes(BulkVector<WeightedBox> boxes)
    : m_boxes(std::move(boxes))
{
}

void WeightedBoxes::setWeights(std::size_t first, std::span<const Weight> weights)
{
    for (const Weight& weight : weights) {
        m_boxes[first++].weight = weight;
    }
}

Sums WeightedBoxes::sum(std::size_t first, std::size_t last, const Window& window) const
{
    // At a window's edge, a branch for each item would be a coin toss.
    std::uint32_t taken = 0;
    for (std::size_t item = last; item > first; --item) {
        taken = 2 * taken + (window.takes(m_boxes[item - 1].footprint()) ? 1U : 0U);
    }
    Sums sums;
    for (; taken != 0; taken &= taken - 1) {
        sums += m_boxes[first + static_cast<std::size_t>(std::countr_zero(taken))].sums();
    }
    return sums;
}

WeightedBoxes::Node WeightedBoxes::leafOf(std::size_t first, std::size_t last) const
{
    Node leaf;
    for (const WeightedBox& item : std::span(m_boxes).subspan(first, last - first)) {
        const Box quadBox{item.box.minX, item.box.minY, item.quadMax.x, item.quadMax.y};
        Node own{item.box, item.box.overlap(quadBox), item.sums(), item.isPoint};
        own.hull.include(quadBox);
        leaf.include(own);
    }
    return leaf;
}

void WeightedBoxes::Node::include(const Node& node)
{
    hull.include(node.hull);
    innermost = innermost.overlap(node.innermost);
    sums += node.sums;
    onlyPoints = onlyPoints && node.onlyPoints;
}

WeightedPoints::WeightedPoints(BulkVector<Point> points)
    : m_points(std::move(points))
    , m_stretches(chunkCount(m_points.size(), stretchItems))
{
}

void WeightedPoints::setWeights(std::size_t first, std::span<const Weight> weights)
{
    std::vector<Weight> distinct;
    std::vector<std::uint8_t> numbers;
    for (const auto stretch : weights | std::views::chunk(stretchItems)) {
        // Two weights that share a slot are merely listed more than once.
        std::array<std::uint8_t, stretchItems> lastSeen{};
        distinct.assign(1, stretch.front());
        numbers.clear();
        for (const Weight& weight : stretch) {
            const std::uint32_t mixed = weight.candidates * 31 + weight.results
                                        + std::bit_cast<std::uint32_t>(weight.vertices);
            std::uint8_t& number = lastSeen[(mixed * 0x9e3779b1U) >> 24U];
            if (distinct[number] != weight) {
                number = static_cast<std::uint8_t>(distinct.size());
                distinct.push_back(weight);
            }
            numbers.push_back(number);
        }
        numbers.resize(distinct.size() > 1 ? numbers.size() : 0);
        m_stretches[first / stretchItems] = {distinct, numbers};
        first += stretchItems;
    }
}

Sums WeightedPoints::sum(std::size_t first, std::size_t last, const Window& window) const
{
    const Box reach = window.reach(true);
    const auto& [weights, numbers] = m_stretches[first / stretchItems];
    const Point* points = m_points.data();
    Sums sums;
    for (std::size_t item = first; item < last;) {
        const std::uint8_t number = numbers.empty() ? 0 : numbers[item % stretchItems];
        std::size_t end = numbers.empty() ? last : item + 1;
        while (end < last && numbers[end % stretchItems] == number) {
            ++end;
        }
        std::uint64_t taken = 0;
        for (; item < end; ++item) {
            taken += reach.holds(points[item]) ? 1U : 0U;
        }
        const Weight& weight = weights[number];
        sums += {taken,
                 taken,
                 {taken * weight.candidates, taken * weight.results, taken * weight.shapeTests,
                  static_cast<double>(taken) * weight.vertices}};
    }
    return sums;
}

WeightedPoints::Node WeightedPoints::leafOf(std::size_t first, std::size_t last) const
{
    Box hull;
    for (const Point point : points().subspan(first, last - first)) {
        hull.include(Box::at(point));
    }
    return {hull, sum(first, last, {})};
}

void WeightedPoints::Node::include(const Node& node)
{
    hull.include(node.hull);
    sums += node.sums;
}

} // namespace skewscope
