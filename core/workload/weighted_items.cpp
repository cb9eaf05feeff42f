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
    Sums sums;
    for (const WeightedBox& item : std::span(m_boxes).subspan(first, last - first)) {
        if (window.takes(item.footprint())) {
            sums += item.sums();
        }
    }
    return sums;
}

WeightedPoints::WeightedPoints(BulkVector<Point> points)
    : m_points(std::move(points))
    , m_weightNumbers(m_points.size(), 0)
    , m_weights(chunkCount(m_points.size(), stretchItems), std::vector<Weight>(1))
{
}

void WeightedPoints::setWeights(std::size_t first, std::span<const Weight> weights)
{
    std::vector<Weight> distinct;
    for (const auto stretch : weights | std::views::chunk(stretchItems)) {
        // Two weights that share a slot are merely listed more than once.
        std::array<std::uint8_t, stretchItems> lastSeen{};
        distinct.assign(1, stretch.front());
        for (const Weight& weight : stretch) {
            const std::uint32_t mixed = weight.candidates * 31 + weight.results
                                        + std::bit_cast<std::uint32_t>(weight.vertices);
            std::uint8_t& number = lastSeen[(mixed * 0x9e3779b1U) >> 24U];
            if (distinct[number] != weight) {
                number = static_cast<std::uint8_t>(distinct.size());
                distinct.push_back(weight);
            }
            m_weightNumbers[first++] = number;
        }
        m_weights[(first - 1) / stretchItems] = distinct;
    }
}

Sums WeightedPoints::sum(std::size_t first, std::size_t last, const Window& window) const
{
    const Box reach = window.reach(true);
    const std::vector<Weight>& weights = m_weights[first / stretchItems];
    const Point* points = m_points.data();
    const std::uint8_t* numbers = m_weightNumbers.data();
    Sums sums;
    for (std::size_t item = first; item < last;) {
        const std::uint8_t number = numbers[item];
        std::size_t end = weights.size() == 1 ? last : item + 1;
        while (end < last && numbers[end] == number) {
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

} // namespace skewscope
