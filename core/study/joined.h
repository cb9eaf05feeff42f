#pragma once

#include "core/study/sources.h"

namespace skewscope {

/// The slow stage of a study: both inputs in memory, joined once. Any plan is previewed from it.
struct Joined {
    /// What Spark knows of an input before it reads a row.
    struct File {
        std::uint64_t bytes = 0;
        bool splittable = true;
    };

    JoinSettings settings;
    Sides<File> files;
    CrsChoice choice;
    Workload workload;

    /// The study is of this join.
    Plan resolve(const Study& study) const;
};

/// Reuses the rows of `earlier`, if there is one and it was read in the same way.
std::shared_ptr<const Joined> joinInputs(const JoinSettings& settings, const Progress& progress,
                                         const Joined* earlier = nullptr);

} // namespace skewscope
