#pragma once

#include "ui/model/study_model.h"

class QWidget;

namespace skewscope {

// Each asks the user, and changes the study unless they back out.

void chooseBothInputs(StudyModel& model, QWidget* parent);
void chooseInput(StudyModel& model, Side side, QWidget* parent);
void chooseFolder(StudyModel& model, Side side, QWidget* parent);
void chooseStudy(StudyModel& model, QWidget* parent);
void chooseBundle(StudyModel& model, QWidget* parent);

} // namespace skewscope
