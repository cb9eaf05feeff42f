#include "core/study/study_config.h"

namespace skewscope {

StudyConfig configOf(const Study& study, const InputFacts& facts, ConfigFormat format)
{
    // A SQL job always samples, and so has the lower limit on N.
    Study inSql = study;
    inSql.sampling.allRows = false;
    const Plan plan = facts.resolve(inSql);
    if (!plan.broadcast) {
        checkPartitions(plan.partitions, plan.inputs[plan.gridSide].rows, inSql.sampling);
    }
    return {plan, writeConfig(format, plan, study.join.names(), facts.choice.jobNotes)};
}

} // namespace skewscope
