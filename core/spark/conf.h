#pragma once

#include "core/spark/plan.h"

#include <map>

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

/// Spark settings by their keys, exactly as they were set.
using Conf = std::map<std::string, std::string, std::less<>>;

/// The grid and index that Sedona takes from them. A value on which its job fails counts as unset.
PlanSettings planSettingsOf(const Conf& conf);

/// Those that are nearly a key of Sedona's join, and so are stored but never read.
Names misspeltKeys(const Conf& conf);

} // namespace skewscope
