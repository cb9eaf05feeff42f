#include "core/workload/pair_sample.h"

#include "core/base/random.h"

#include <bit>

namespace skewscope {

PairSample::PairSample(std::size_t mostPairs)
    : m_mostPairs(mostPairs)
{
}

WeightedBox PairSample::pair(const Footprint& footprint, const Weight& weight,
                             std::uint32_t leftRow, std::uint32_t rightRow)
{
    const int luck = std::countr_zero(Random(std::uint64_t{leftRow} << 32U | rightRow).bits());
    return {footprint.box,
            footprint.quadMax,
            weight,
            static_cast<std::uint32_t>(luck),
            footprint.isPoint,
            0};
}

bool PairSample::wants(const WeightedBox& pair) const
{
    return pair.row >= halvingsFor(pair);
}

void PairSample::add(std::span<const WeightedBox> pairs)
{
    if (pairs.empty()) {
        return;
    }
    const std::scoped_lock lock(m_mutex);
    m_pairs.reserve(m_mostPairs + 1); // address space only, until it is used
    for (const WeightedBox& pair : pairs) {
        if (wants(pair)) {
            m_pairs.push_back(pair);
        }
        while (m_pairs.size() > m_mostPairs) {
            ++m_halvings;
            std::erase_if(m_pairs, [this](const WeightedBox& kept) { return !wants(kept); });
        }
    }
}

BulkVector<WeightedBox> PairSample::take()
{
    for (WeightedBox& pair : m_pairs) {
        const std::uint32_t factor = 1U << std::min(halvingsFor(pair), 31U);
        const Weight& one = pair.weight;
        pair.weight = {one.candidates * factor, one.results * factor, one.shapeTests * factor,
                       one.vertices * static_cast<float>(factor)};
    }
    return std::move(m_pairs);
}

unsigned PairSample::halvingsFor(const WeightedBox& pair) const
{
    // A test's fixed cost is that of a hundred or so vertices.
    const auto spared = static_cast<unsigned>(
        std::bit_width(static_cast<std::uint64_t>(pair.weight.vertices) / 128));
    const unsigned halvings = m_halvings.load(std::memory_order_relaxed);
    return halvings - std::min(spared, halvings);
}

} // namespace skewscope
