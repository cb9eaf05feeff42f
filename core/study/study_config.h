#pragma once

#include "core/export/config.h"
#include "core/study/preview.h"

namespace skewscope {

/// The config that makes a SQL job follow the study's plan.
struct StudyConfig {
    Plan plan;
    std::string text;
};

/// Throws Error for a plan that such a job would fail on.
StudyConfig configOf(const Preview& preview, ConfigFormat format);

} // namespace skewscope
