#include "core/spark/plan.h"

namespace skewscope {
namespace {

std::optional<Side> broadcastSide(const PlanSettings& settings, const Sides<InputSize>& inputs)
{
    const bool hasIndex = settings.index.type != IndexType::None;
    if (settings.broadcast == Broadcast::Off) {
        return std::nullopt;
    }
    if (settings.broadcast == Broadcast::Auto) {
        const Side smaller = inputs.left.bytes <= inputs.right.bytes ? Side::Left : Side::Right;
        return hasIndex && inputs[smaller].bytes <= broadcastThresholdBytes ? std::optional(smaller)
                                                                            : std::nullopt;
    }
    if (!hasIndex) {
        throw Error("Sedona broadcasts only with an index; choose rtree or quadtree, or turn the "
                    "broadcast off");
    }
    return settings.broadcast == Broadcast::Left ? Side::Left : Side::Right;
}

} // namespace

std::uint32_t estimatedPartitions(const InputSize& input, const Cluster& cluster)
{
    constexpr std::uint64_t openCostBytes = std::uint64_t{4} << 20;
    constexpr std::uint64_t mostPartitionBytes = std::uint64_t{128} << 20;
    const std::uint64_t splitBytes = std::clamp((input.bytes + openCostBytes) / cluster.cores(),
                                                openCostBytes, mostPartitionBytes);
    return input.splittable ? static_cast<std::uint32_t>(
                                  std::max<std::uint64_t>(1, chunkCount(input.bytes, splitBytes)))
                            : 1;
}

Plan resolvePlan(const PlanSettings& settings, const Sides<InputSize>& inputs,
                 const Cluster& cluster)
{
    Plan plan{.broadcast = broadcastSide(settings, inputs),
              .grid = settings.grid,
              .gridSide = settings.gridSide,
              .index = settings.index};
    for (const Side side : bothSides) {
        plan.inputPartitions[side] =
            inputs[side].partitions.value_or(estimatedPartitions(inputs[side], cluster));
    }
    plan.inputs = inputs;
    plan.partitions = settings.partitions.value_or(
        defaultPartitions(inputs[plan.gridSide].rows, plan.inputPartitions[plan.gridSide],
                          plan.inputPartitions[other(plan.gridSide)]));
    return plan;
}

std::string describe(const Plan& plan, const Sides<std::string>& names)
{
    if (plan.broadcast) {
        return std::format("broadcast of {}, with no grid", names[*plan.broadcast]);
    }
    const std::string index =
        plan.index.type == IndexType::None
            ? "no index"
            : std::format("{} index on {}", wordFor(plan.index.type), names[plan.index.side]);
    return std::format("{} grid of {} from {}, {}", wordFor(plan.grid),
                       formatCount(plan.partitions, "partition"), names[plan.gridSide], index);
}

} // namespace skewscope
