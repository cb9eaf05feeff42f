#pragma once

#include "core/geometry/dataset.h"

#include <functional>

namespace skewscope {

/// A way through all the rows of an input, in memory or in its files, that can be taken again.
struct Scan {
    /// Is called from several threads at once.
    using Visitor = std::function<void(const Batch&, const Origin&)>;

    std::function<void(const Visitor&)> run;
    std::uint64_t expectedRows = 0;

    /// Both must outlive the scan.
    static Scan of(const Dataset& dataset, const Progress& progress);
};

} // namespace skewscope
