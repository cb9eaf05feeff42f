#pragma once

#include "core/forecast/task_times.h"
#include "core/spark/plan.h"

namespace skewscope {

/// What Sedona's work costs, in CPU microseconds. Our own timings never feed these: we prepare
/// geometry and Sedona's partitioned join does not, so they would hide the polygons that stall it.
struct Costs {
    double task = 3600;
    double buildRow = 0.9;
    double streamRow = 0.43;
    double result = 0.13;
    double quickTest = 0.05; ///< settled by a box or a rectangle

    /// A line through JTS's times for polygons of 10 to 10,000 vertices.
    double shapeTest = 3.3;
    double vertex = 0.02;

    double preparedTest = 0.2; ///< in place of those two, in a broadcast join
};

/// The join stage on a cluster. Reading, sampling and the shuffle write are not in it.
struct Forecast {
    std::vector<double> taskSeconds; ///< by cell, or for a broadcast by input partition
    Percentiles percentiles;
    double cpuSeconds = 0;
    double seconds = 0;

    /// The share of the cluster's cores that work, averaged over the stage.
    double coresBusy = 0;

    /// The slowest task over the median one.
    double skew() const
    {
        return percentiles.median() > 0 ? percentiles.max() / percentiles.median() : 1;
    }
};

Forecast forecastCells(std::span<const CellLoad> loads, const TaskIndex& index,
                       const Cluster& cluster, const Costs& costs = {});

/// One task indexes the broadcast side; then the other's partitions share the work evenly.
Forecast forecastBroadcast(const Workload& workload, Side broadcast, std::uint32_t streamPartitions,
                           const Cluster& cluster, const Costs& costs = {});

} // namespace skewscope
