#include "core/spark/conf.h"

namespace skewscope {

bool broadcastsLarger(const Plan& plan)
{
    return plan.broadcast
           && plan.inputs[*plan.broadcast].bytes > plan.inputs[other(*plan.broadcast)].bytes;
}

std::vector<Setting> sedonaSettings(const Plan& plan)
{
    const bool hasIndex = plan.index.type != IndexType::None;
    std::vector<Setting> settings{{"sedona.global.index", hasIndex ? "true" : "false"}};
    if (hasIndex) {
        settings.push_back({"sedona.global.indextype", wordFor(plan.index.type)});
    }

    if (plan.hasEqualities) {
        settings.push_back({"sedona.join.optimizationmode", "all"});
    }

    std::string threshold = "-1";
    if (!plan.broadcast) {
        settings.insert(settings.end(),
                        {{"sedona.join.gridtype", wordFor(plan.grid)},
                         {"sedona.join.numpartition", std::to_string(plan.partitions)},
                         {"sedona.join.spatitionside", wordFor(plan.gridSide)}, // sic
                         {"sedona.join.indexbuildside", wordFor(plan.index.side)}});
    } else if (!broadcastsLarger(plan)) {
        // With room for Spark's estimate to exceed the file.
        threshold = std::to_string(
            std::max(broadcastThresholdBytes, 2 * plan.inputs[*plan.broadcast].bytes));
    }
    settings.push_back({"sedona.join.autoBroadcastJoinThreshold", threshold});
    return settings;
}

} // namespace skewscope
