#pragma once

#include "core/advice/plan_findings.h"

namespace skewscope {

/// A plan that has been found to fit in memory.
struct Remedy {
    PlanSettings settings;
    Plan plan;
};

/// Where the job runs out of memory, or may. Each offers the remedy if there is one, and the memory
/// that this plan needs.
Findings memoryFindings(const PlanEvidence& evidence, const std::optional<Remedy>& remedy);

} // namespace skewscope
