#pragma once

#include "ui/model/study_model.h"

class QWidget;

namespace skewscope {

// Each asks the user, and changes the study unless they back out.

/// What a file does not say, and which of its rows to take.
void editInput(StudyModel& model, Side side, QWidget* parent);

/// The join's equalities, CRS and box, and how both inputs are read.
void editJoin(StudyModel& model, QWidget* parent);

/// Its nodes, its memory and its costs.
void editCluster(StudyModel& model, QWidget* parent);

} // namespace skewscope
