#pragma once

#include "core/study/preview.h"

namespace skewscope {

// A preview in words and figures, the same in the window and on the command line.

struct VerdictLine {
    std::string label;
    std::string value;
};

/// The first line is the headline: the join stage's time.
std::vector<VerdictLine> verdictOf(const Preview& preview);

/// Its message, its example rows and its fix.
std::string describe(const Finding& finding);

struct PercentileRow {
    std::string title;
    std::array<std::string, Percentiles::titles.size()> values;
    bool isMeasured = false;
};

/// Spark's summary of a stage: each row's figure over the tasks.
std::vector<PercentileRow> percentileTableOf(const Preview& preview);

} // namespace skewscope
