#pragma once

#include "core/log/calibration.h"
#include "core/study/preview.h"

namespace skewscope {

/// A run on the cluster, read from its event log.
struct Hindsight {
    /// On the heap, since the joins point into it.
    std::unique_ptr<const EventLog> log;
    std::vector<LoggedJoin> joins;

    /// For each join, the study's forecast with the plan, the partitions and the cluster that the
    /// log shows. None without a study, or where Sedona would refuse that plan on its data.
    std::vector<std::optional<Preview>> previews;

    Findings findings;
};

/// Throws Error.
Hindsight lookBack(const std::filesystem::path& log, const std::optional<Study>& study,
                   const Progress& progress);

struct Calibrated {
    Calibration calibration;
    Findings findings;
};

/// There is no study, one for all the logs, or one for each. Throws Error if no join in them ran to
/// its end.
Calibrated calibrateFrom(std::span<const std::filesystem::path> logs,
                         std::span<const Study> studies, const std::filesystem::path& profile,
                         const Progress& progress);

} // namespace skewscope
