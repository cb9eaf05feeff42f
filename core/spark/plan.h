#pragma once

#include "core/join/matcher.h"
#include "core/spark/cluster.h"
#include "core/workload/cell_loads.h"

#include <optional>

namespace skewscope {

enum class Broadcast : std::uint8_t {
    Left,
    Right,
    Off,
    Auto, ///< Sedona decides by size
};

template <>
inline std::vector<std::string> wordsFor<Broadcast>()
{
    return {"left", "right", "off", "auto"};
}

/// What the user asks of Sedona. The defaults are Sedona's.
struct PlanSettings {
    GridType grid = GridType::KdbTree;
    std::optional<std::uint32_t> partitions;
    Side gridSide = Side::Left;
    TaskIndex index;
    Broadcast broadcast = Broadcast::Auto;

    bool operator==(const PlanSettings&) const = default;
};

/// What Spark knows of an input when it plans.
struct InputSize {
    std::uint64_t rows = 0; ///< that reach the join
    std::uint64_t bytes = 0;
    bool splittable = true;
    std::optional<std::uint32_t> partitions; ///< if the user knows
    std::uint64_t files = 1;
};

/// What Sedona does with some settings, for given inputs.
struct Plan {
    /// Where a side is broadcast there is no grid, and the rest says what would apply without it.
    std::optional<Side> broadcast;
    GridType grid = GridType::KdbTree;
    std::uint32_t partitions = 1;
    Side gridSide = Side::Left;
    TaskIndex index;

    How how = How::Inner;
    bool hasEqualities = false;

    /// Sedona plans another kind of join than inner only with the other side broadcast. Otherwise
    /// this plan is that of the inner join, which the job must then join back.
    bool needsJoinBack() const
    {
        return preservedSide(how) && broadcast != preservedSide(how).transform(other);
    }

    Sides<InputSize> inputs;
    Sides<std::uint32_t> inputPartitions; ///< as given, or else estimated
};

/// Spark's and Sedona's default: an input no larger than this is broadcast.
constexpr std::uint64_t broadcastThresholdBytes = std::uint64_t{10} << 20;

/// The partitions in which Spark reads an input, with its default settings.
std::uint32_t estimatedPartitions(const InputSize& input, const Cluster& cluster);

/// Throws Error for a broadcast with no index, which Sedona leaves to Spark's nested loop.
Plan resolvePlan(const PlanSettings& settings, const Sides<InputSize>& inputs,
                 const Cluster& cluster, How how = How::Inner);

/// "kdbtree grid of 128 partitions from events, rtree index on rectangles".
std::string describe(const Plan& plan, const Sides<std::string>& names);

} // namespace skewscope
