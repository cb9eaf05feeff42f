#pragma once

#include "core/log/observations.h"

namespace skewscope {

struct Calibration {
    Profile profile;

    /// By CostGroup, what the costs were multiplied by; none where the logs cannot tell.
    std::array<std::optional<double>, firstOfGroups.size()> factors;

    std::size_t joins = 0;
    std::size_t stages = 0;

    /// The median of |forecast / actual - 1| over those stages.
    double errorBefore = 0;
    double error = 0;
};

/// Scales each group of the profile's costs to fit. There is at least one observation.
Calibration calibrate(std::span<const Observations> joins, const Profile& profile);

} // namespace skewscope
