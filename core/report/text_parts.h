#pragma once

#include "core/report/summary.h"

namespace skewscope {

// What the text reports are made of.

std::string textLine(std::string_view label, const std::string& value);

/// In aligned columns, after an empty line. Nothing if it has no rows.
std::string textTable(const Figures& table);

/// After an empty line. Nothing if there are none.
std::string textFindings(const Findings& findings);

} // namespace skewscope
