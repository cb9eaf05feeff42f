#pragma once

#include "core/study/inspection.h"
#include "core/study/preview.h"
#include "core/study/results.h"

namespace skewscope {

// What the command line prints for people.

std::string textReport(const Findings& findings);
std::string textReport(const Inspection& inspection);
std::string textReport(const Preview& preview);

/// CSV: each group's key, count and share.
std::string textReport(const GroupedResult& result);

} // namespace skewscope
