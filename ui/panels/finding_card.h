#pragma once

#include "ui/model/study_model.h"

class QPalette;
class QWidget;

namespace skewscope {

/// One finding, with a link to the map for each place that it has. It is named by its code.
QWidget* findingCard(const Finding& finding, StudyModel& model, const QPalette& palette);

} // namespace skewscope
