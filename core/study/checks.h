#pragma once

#include "core/study/joined.h"

namespace skewscope {

/// The data checks of both inputs and of their join, the most severe first. No plan changes them.
Findings checkData(const Joined& joined, const Progress& progress);

} // namespace skewscope
