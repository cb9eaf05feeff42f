#pragma once

#include "ui/model/study_model.h"

class QWidget;

namespace skewscope {

// Each asks the user, and changes the study unless they back out.

void chooseBothInputs(StudyModel& model, QWidget* parent);
void chooseInput(StudyModel& model, Side side, QWidget* parent);
void chooseStudy(StudyModel& model, QWidget* parent);

/// What a file does not say: its geometry columns, CRS, layer and Spark partitions.
void describeInput(StudyModel& model, Side side, QWidget* parent);

} // namespace skewscope
