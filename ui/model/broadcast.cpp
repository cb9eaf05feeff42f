#include "ui/model/broadcast.h"

namespace skewscope {

void turnBroadcastOff(StudyModel& model)
{
    const std::shared_ptr<const Preview> preview = model.preview();
    if (!preview) {
        return;
    }
    const Plan& plan = preview->plan;
    const std::uint32_t slotCount = preview->study.cluster.layout().slotCount();
    model.edit([&](Study& study) {
        study.plan.broadcast = Broadcast::Off;
        study.plan.isNestedLoop = false;
        if (!study.plan.partitions && plan.partitions < slotCount) {
            study.plan.partitions = std::min(
                4 * slotCount, partitionLimit(plan.inputs[plan.gridSide].rows, study.sampling));
        }
    });
}

} // namespace skewscope
