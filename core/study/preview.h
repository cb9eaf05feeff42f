#pragma once

#include "core/forecast/forecast.h"
#include "core/study/joined.h"
#include "core/workload/cell_run.h"

namespace skewscope {

/// The cells of a preview, joined on this machine.
struct Measurement {
    std::vector<CellRun> cells;
    std::vector<double> taskSeconds;
    Percentiles percentiles;
    double wallSeconds = 0;
};

/// How Sedona would run a study.
struct Preview {
    Study study;
    std::shared_ptr<const Joined> joined;
    Plan plan;
    Grid grid; ///< no cells for a broadcast
    std::vector<CellLoad> loads;
    Forecast forecast;
    Findings findings; ///< of the plan, the most severe first; checkData() gives the others
    std::optional<Measurement> measurement;
};

/// `joined` is of the study's own join. Throws Error for a plan that Sedona would refuse.
Preview makePreview(const Study& study, std::shared_ptr<const Joined> joined,
                    const Progress& progress);

/// Nothing for a broadcast, which has no cells.
std::optional<Measurement> measure(const Preview& preview, const Progress& progress);

} // namespace skewscope
