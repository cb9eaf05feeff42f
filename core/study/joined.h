#pragma once

#include "core/study/sources.h"

namespace skewscope {

/// What the plan and the export need to know of the inputs, short of their rows.
struct InputFacts {
    struct File {
        std::uint64_t bytes = 0;
        bool splittable = true;
        RowTotals totals;
    };

    Sides<File> files;
    CrsChoice choice;

    Plan resolve(const Study& study) const;
};

/// The slow stage of a study: both inputs in memory, joined once. Any plan is previewed from it.
struct Joined {
    JoinSettings settings;
    InputFacts facts;
    Workload workload;
};

/// Reuses the rows of `earlier`, if there is one and it was read in the same way.
std::shared_ptr<const Joined> joinInputs(const JoinSettings& settings, const Progress& progress,
                                         const Joined* earlier = nullptr);

} // namespace skewscope
