#pragma once

#include "core/export/config.h"
#include "core/study/joined.h"

namespace skewscope {

/// The config that makes a SQL job follow the study's plan.
struct StudyConfig {
    Plan plan;
    std::string text;
};

/// Throws Error for a plan that such a job would fail on.
StudyConfig configOf(const Study& study, const InputFacts& facts, ConfigFormat format);

} // namespace skewscope
