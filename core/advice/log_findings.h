#pragma once

#include "core/advice/finding.h"
#include "core/log/event_log.h"

namespace skewscope {

/// What went wrong in a run, or slowed it, the most severe first.
Findings logFindings(const EventLog& log);

} // namespace skewscope
