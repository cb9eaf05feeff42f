#pragma once

#include "ui/model/study_model.h"

namespace skewscope {

/// Replaces the broadcast of the model's preview by a grid, with enough partitions for the
/// cluster's cores. Does nothing without a preview.
void turnBroadcastOff(StudyModel& model);

} // namespace skewscope
