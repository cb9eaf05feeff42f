#pragma once

#include "core/forecast/forecast.h"
#include "core/log/logged_join.h"

namespace skewscope {

/// Work whose time a log shows: a stage, or some of the join stage's tasks.
struct Observation {
    Phase phase = Phase::Join;
    Effort effort;
    double seconds = 0;

    /// Amounts of work whose costs are peculiar to this join, and that nothing tells us.
    std::array<double, 3> unpriced{};
};

/// Those of one join that ran to its end.
using Observations = std::vector<Observation>;

/// With the forecast of the same job.
Observations observe(const LoggedJoin& join, const Basis& basis, const Forecast& forecast);

/// From the log alone, which shows rows and counters, but only hints at the geometry. None for a
/// join with no counters.
Observations observe(const LoggedJoin& join);

} // namespace skewscope
