#include "core/study/count.h"

#include "core/join/kernel.h"
#include "core/study/sources.h"

#include <atomic>

namespace skewscope {

PairCount countPairs(const JoinSettings& settings, const Progress& progress)
{
    const Sources sources = openSources(settings, progress);
    const Source& probes = sources.sides[sources.largerSide()];
    const Side indexSide = other(sources.largerSide());
    Batch rows = sources.sides[indexSide].load(progress).merged(progress);
    const Index index(std::move(rows), indexSide, settings.condition, probes.facts().rows,
                      progress);
    std::atomic<std::uint64_t> pairs = 0;
    probes.read([&](std::uint64_t /*place*/, const Batch& batch) { pairs += index.count(batch); },
                progress);
    return {pairs, sources.choice.findings};
}

} // namespace skewscope
