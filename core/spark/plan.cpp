#include "core/spark/plan.h"

namespace skewscope {
namespace {

std::optional<Side> broadcastSide(const PlanSettings& settings, const Sides<InputSize>& inputs,
                                  How how)
{
    const bool hasIndex = settings.index.type != IndexType::None;
    const Side smaller = inputs.left.bytes <= inputs.right.bytes ? Side::Left : Side::Right;
    if (settings.isNestedLoop && settings.broadcast >= Broadcast::Off) {
        return preservedSide(how).transform(other).value_or(smaller);
    }
    if (settings.broadcast == Broadcast::Off) {
        return std::nullopt;
    }
    if (settings.broadcast == Broadcast::Auto) {
        return hasIndex && inputs[smaller].bytes <= broadcastThresholdBytes ? std::optional(smaller)
                                                                            : std::nullopt;
    }
    if (!hasIndex && !settings.isNestedLoop) {
        throw Error("Sedona broadcasts only with an index; choose rtree or quadtree, or turn the "
                    "broadcast off");
    }
    return settings.broadcast == Broadcast::Left ? Side::Left : Side::Right;
}

} // namespace

std::uint32_t estimatedPartitions(const InputSize& input, const Layout& layout)
{
    constexpr std::uint64_t openCostBytes = 4 * mebibyte;
    constexpr std::uint64_t mostPartitionBytes = 128 * mebibyte;
    const std::uint64_t splitBytes =
        std::clamp((input.bytes + input.files * openCostBytes) / layout.slotCount(), openCostBytes,
                   mostPartitionBytes);
    // Taking the files to be of one size: large ones are cut up, and small ones packed together.
    const std::uint64_t fileBytes = std::max<std::uint64_t>(1, input.bytes / input.files);
    const std::uint64_t packed =
        fileBytes > splitBytes ? 1 : (splitBytes + openCostBytes) / (fileBytes + openCostBytes);
    const std::uint64_t cuts = input.splittable ? chunkCount(fileBytes, splitBytes) : 1;
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(chunkCount(input.files * cuts, packed), mostPartitions));
}

Plan resolvePlan(const PlanSettings& settings, const Sides<InputSize>& inputs,
                 const Cluster& cluster, How how)
{
    Plan plan{.broadcast = broadcastSide(settings, inputs, how),
              .isNestedLoop = settings.isNestedLoop,
              .grid = settings.grid,
              .gridSide = settings.gridSide,
              .index = settings.index,
              .how = how};
    for (const Side side : bothSides) {
        plan.inputPartitions[side] =
            inputs[side].partitions.value_or(estimatedPartitions(inputs[side], cluster.layout()));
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
        return std::format("{} {}, with no grid",
                           plan.isNestedLoop ? "Spark's nested loop over" : "broadcast of",
                           names[*plan.broadcast]);
    }
    const std::string index =
        plan.index.type == IndexType::None
            ? "no index"
            : std::format("{} index on {}", wordFor(plan.index.type), names[plan.index.side]);
    return std::format("{} grid of {} from {}, {}", wordFor(plan.grid),
                       formatCount(plan.partitions, "partition"), names[plan.gridSide], index);
}

} // namespace skewscope
