#pragma once

#include "core/advice/finding.h"
#include "core/study/study.h"

namespace skewscope {

/// What it takes to bring a join's inputs into one CRS.
struct CrsChoice {
    std::optional<Crs> crs; ///< nothing if nobody declares one
    Findings findings;
    std::vector<std::string> jobNotes; ///< the transforms that a job must make too
};

/// Both inputs of a join, open and giving their rows in one CRS.
struct Sources {
    Sides<Source> sides;
    CrsChoice choice;

    /// The side with more rows, or on a tie the right.
    Side largerSide() const
    {
        return sides.left.facts().rows > sides.right.facts().rows ? Side::Left : Side::Right;
    }
};

Sources openSources(const JoinSettings& settings, const Progress& progress);

} // namespace skewscope
