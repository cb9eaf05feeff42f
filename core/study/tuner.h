#pragma once

#include "core/study/preview.h"

namespace skewscope {

/// How much of a job a plan may change. Each takes in those before it.
enum class Freedom : std::uint8_t {
    Settings,
    Query, ///< hints, the order of the inputs, and steps before and after the join
    Code, ///< a pinned grid, which takes the RDD API
};

template <>
inline std::vector<std::string> wordsFor<Freedom>()
{
    return {"settings", "query", "code"};
}

/// What a plan needs.
Freedom freedomFor(const Plan& plan);

/// The plans to search.
struct Scope {
    Freedom freedom = Freedom::Code;
    bool mayBroadcast = true;
};

/// A plan's forecast on one grid.
struct Trial {
    PlanSettings settings;
    std::size_t cells = 0;
    double seconds = 0;
    double slowestSeconds = 0;
    double copies = 0; ///< the cells that a row goes to, on average
    bool isSound = false;
    bool mayThrow = false; ///< at an invalid polygon
};

struct Tuning {
    Preview before; ///< the study's own plan
    std::vector<Preview> plans; ///< the best few, best first; never empty
    std::size_t tried = 0;

    /// By GridType: the plain join against N, from the input that suits that grid.
    std::vector<std::vector<Trial>> sweep;

    Findings findings;
};

/// Finds the sound plans that end soonest on the study's cluster. Throws Error if none is sound.
Tuning tune(const Study& study, const std::shared_ptr<const Joined>& joined, Scope scope,
            const Progress& progress);

} // namespace skewscope
