#include "core/study/setting_json.h"

namespace skewscope {

Json toJson(const Condition& condition)
{
    return {{"predicate", wordFor(condition.predicate)},
            {"distance", orNull(condition.hasDistance() ? condition.distance.text() : "")}};
}

Condition parseCondition(const Section& join, const Condition& usual)
{
    const std::string distance =
        join.get("distance", usual.hasDistance() ? usual.distance.text() : "");
    Condition condition{
        join.get("predicate", distance.empty() ? usual.predicate : Predicate::DWithin)};
    if (condition.hasDistance()) {
        condition.distance = Distance::parse(distance);
    }
    return condition;
}

Json toJson(const PlanSettings& plan)
{
    return {{"grid", wordFor(plan.grid)},
            {"partitions", orNull(plan.partitions)},
            {"grid_side", wordFor(plan.gridSide)},
            {"index", wordFor(plan.index.type)},
            {"index_side", wordFor(plan.index.side)},
            {"broadcast", wordFor(plan.broadcast)},
            {"nested_loop", plan.isNestedLoop}};
}

PlanSettings parsePlan(const Section& plan)
{
    const PlanSettings usual;
    return {plan.get("grid", usual.grid),
            plan.count("partitions", mostPartitions),
            plan.get("grid_side", usual.gridSide),
            {plan.get("index", usual.index.type), plan.get("index_side", usual.index.side)},
            plan.get("broadcast", usual.broadcast),
            plan.get("nested_loop", usual.isNestedLoop)};
}

} // namespace skewscope
