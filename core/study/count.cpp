#include "core/study/count.h"

#include "core/advice/data_findings.h"
#include "core/join/kernel.h"
#include "core/study/sources.h"

#include <atomic>
#include <mutex>

namespace skewscope {

PairCount countPairs(const JoinSettings& settings, const Progress& progress)
{
    const Sources sources = openSources(settings, progress);
    const Source& probes = sources.sides[sources.largerSide()];
    const Side indexSide = other(sources.largerSide());
    Sides<RowTotals> totals; // of the probes, only the batches that have a blank row
    Batch rows = [&] {
        const Dataset dataset = sources.sides[indexSide].load(progress);
        totals[indexSide] = dataset.totals();
        return dataset.merged(progress);
    }();
    const Index index(std::move(rows), indexSide, settings.condition, probes.facts().rows,
                      progress);
    std::atomic<std::uint64_t> pairs = 0;
    std::mutex mutex;
    probes.read(
        [&](std::uint64_t /*place*/, const Batch& batch) {
            pairs += index.count(batch);
            if (std::ranges::count_if(batch.kinds(), [](Kind kind) { return isBlank(kind); }) > 0) {
                const std::scoped_lock lock(mutex);
                totals[other(indexSide)].add(batch);
            }
        },
        progress);

    PairCount count{pairs, sources.choice.findings};
    for (const Side side : bothSides) {
        count.findings.append_range(dataFindings(totals[side], settings.names()[side]));
    }
    return count;
}

} // namespace skewscope
