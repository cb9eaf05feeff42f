#pragma once

#include "core/io/source.h"
#include "core/spark/plan.h"

namespace skewscope {

/// The part of a study that decides which pairs there are.
struct JoinSettings {
    Sides<Input> inputs;
    Condition condition;

    /// The CRS to join in; empty to leave the choice to openSources().
    std::string crs;

    /// The inputs' names, told apart if they are the same.
    Sides<std::string> names() const;

    bool operator==(const JoinSettings&) const = default;
};

/// Everything that the user chooses. The window and the command line both edit one, and get all
/// their results from it.
struct Study {
    JoinSettings join;

    /// The partitions in which Spark reads each input, where known. They set Sedona's default N.
    Sides<std::optional<std::uint32_t>> inputPartitions;
    PlanSettings plan;
    Sampling sampling;
    Cluster cluster;

    bool operator==(const Study&) const = default;
};

} // namespace skewscope
