#pragma once

#include "core/base/bulk_vector.h"
#include "core/workload/weighted.h"

#include <atomic>
#include <mutex>
#include <span>

namespace skewscope {

/// Collects candidate pairs within a memory budget. Past it, each pair is kept with a chance that
/// grows with its cost, and weighs the inverse of that chance, so that sums stay unbiased. What is
/// kept does not depend on the order of arrival. Thread-safe.
class PairSample {
public:
    explicit PairSample(std::size_t mostPairs);

    /// A pair of weight one, whose `row` is its luck: drawn from the numbers of its two rows.
    static WeightedBox pair(const Footprint& footprint, const Weight& weight, std::uint32_t leftRow,
                            std::uint32_t rightRow);

    /// False if add() would drop it. Cheap, and takes no lock.
    bool wants(const WeightedBox& pair) const;

    void add(std::span<const WeightedBox> pairs);

    bool isComplete() const { return m_halvings == 0; }

    /// The pairs kept, with their final weights. Call it once, last.
    BulkVector<WeightedBox> take();

private:
    unsigned halvingsFor(const WeightedBox& pair) const;

    std::size_t m_mostPairs;
    std::atomic<unsigned> m_halvings = 0;
    std::mutex m_mutex;
    BulkVector<WeightedBox> m_pairs;
};

} // namespace skewscope
