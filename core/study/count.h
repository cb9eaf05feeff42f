#pragma once

#include "core/advice/finding.h"
#include "core/study/study.h"

namespace skewscope {

struct PairCount {
    std::uint64_t pairs = 0;
    Findings findings;
};

/// Holds the input with fewer rows in memory, and streams the other past it.
PairCount countPairs(const JoinSettings& settings, const Progress& progress);

} // namespace skewscope
