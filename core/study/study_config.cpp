#include "core/study/study_config.h"

namespace skewscope {

StudyConfig configOf(const Preview& preview, ConfigFormat format)
{
    // A SQL job always samples, and so has the lower limit on N.
    const Joined& joined = *preview.joined;
    Study inSql = preview.study;
    inSql.sampling.allRows = false;
    const Plan plan = joined.resolve(inSql);
    if (!plan.broadcast) {
        checkPartitions(plan.partitions, plan.inputs[plan.gridSide].rows, inSql.sampling);
    }
    return {plan, writeConfig(format, plan, inSql.join.names(), joined.choice.jobNotes)};
}

} // namespace skewscope
