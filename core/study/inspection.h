#pragma once

#include "core/advice/finding.h"
#include "core/io/source.h"

namespace skewscope {

/// What one input holds.
struct Inspection {
    std::string format;
    std::string geometry;
    std::optional<Crs> crs;
    RowTotals totals;
    Findings findings;
};

Inspection inspect(const Input& input, const Progress& progress);

} // namespace skewscope
