#pragma once

#include "core/study/hindsight.h"

namespace skewscope {

std::string textReport(const Hindsight& hindsight);
std::string jsonReport(const Hindsight& hindsight);

std::string textReport(const Calibrated& calibrated);
std::string jsonReport(const Calibrated& calibrated);

} // namespace skewscope
