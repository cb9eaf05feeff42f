#pragma once

#include "core/spark/plan.h"

namespace skewscope {

struct Setting {
    std::string
        key; ///< as spark.conf.set takes it, "sedona.…"; a command line needs "spark." before it
    std::string value;
};

/// Only a hint in the job can do that: the threshold picks the smaller input.
bool broadcastsLarger(const Plan& plan);

/// The settings that make Sedona follow a plan. None is left to a default that a cluster may
/// change.
std::vector<Setting> sedonaSettings(const Plan& plan);

} // namespace skewscope
