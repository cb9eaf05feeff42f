#pragma once

#include "core/checks/match_survey.h"
#include "core/study/sources.h"

namespace skewscope {

/// The slow stage of a study: both inputs in memory, joined once. Any plan is previewed from it.
struct Joined {
    /// One input, apart from its rows.
    struct Read {
        Subject subject;
        InputSize size; ///< what Spark knows of it before it reads a row
        bool isDeclared = false; ///< its CRS, by the file or the user
        Findings findings;
    };

    JoinSettings settings;
    Sides<Read> inputs;
    CrsChoice choice;

    JoinedRows data;

    /// Of the spatial condition alone, as an inner join: what Sedona's tasks work on.
    Workload workload;

    std::uint64_t pairs = 0; ///< that also meet the equalities
    std::uint64_t rows = 0; ///< in the result

    /// Whether the counts are of the whole inputs, and none is estimated.
    bool isExact() const;

    /// The study is of this join.
    Plan resolve(const Study& study) const;
};

/// Reuses the rows of `earlier`, if there is one and it was read in the same way.
std::shared_ptr<const Joined> joinInputs(const JoinSettings& settings, const Progress& progress,
                                         const Joined* earlier = nullptr);

} // namespace skewscope
