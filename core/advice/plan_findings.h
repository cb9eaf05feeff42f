#pragma once

#include "core/advice/finding.h"
#include "core/forecast/forecast.h"

namespace skewscope {

/// A plan and what it was found to do.
struct PlanEvidence {
    const Workload& workload;
    const Sides<std::string>& names;
    const Plan& plan;
    const Cluster& cluster;
    const Grid& grid;
    std::span<const CellLoad> loads;
    const Forecast& forecast;
    const Scale& scale;
    const Scaling& scaling;
    std::optional<double> fallbackSeconds; ///< of the nested loop, for an outer join
};

Findings planFindings(const PlanEvidence& evidence);

} // namespace skewscope
