#include "core/forecast/forecast.h"

#include <numeric>

namespace skewscope {
namespace {

constexpr double secondsPerMicro = 1e-6;

double price(std::uint64_t count, double micros)
{
    return static_cast<double>(count) * micros * secondsPerMicro;
}

/// `leadSeconds` pass on one core before any task starts.
Forecast schedule(std::vector<double> taskSeconds, double leadSeconds, const Cluster& cluster)
{
    Forecast forecast{.taskSeconds = std::move(taskSeconds)};
    forecast.percentiles = Percentiles::of(forecast.taskSeconds);
    forecast.cpuSeconds =
        std::reduce(forecast.taskSeconds.begin(), forecast.taskSeconds.end(), leadSeconds);
    forecast.seconds = leadSeconds + stageSeconds(forecast.taskSeconds, cluster.cores());
    forecast.coresBusy =
        forecast.seconds > 0 ? forecast.cpuSeconds / forecast.seconds / cluster.cores() : 0;
    return forecast;
}

} // namespace

Forecast forecastCells(std::span<const CellLoad> loads, const TaskIndex& index,
                       const Cluster& cluster, const Costs& costs)
{
    std::vector<double> taskSeconds;
    taskSeconds.reserve(loads.size());
    for (const CellLoad& load : loads) {
        double seconds = price(1, costs.task);
        if (!load.isIdle()) {
            seconds += price(load.rows[index.buildSide()], costs.buildRow)
                       + price(load.counters.stream, costs.streamRow)
                       + price(load.counters.candidates
                                   - std::min(load.shapeTests, load.counters.candidates),
                               costs.quickTest)
                       + price(load.shapeTests, costs.shapeTest)
                       + load.vertices * price(1, costs.vertex)
                       + price(load.counters.results, costs.result);
        }
        taskSeconds.push_back(seconds);
    }
    return schedule(std::move(taskSeconds), 0, cluster);
}

Forecast forecastBroadcast(const Workload& workload, Side broadcast, std::uint32_t streamPartitions,
                           const Cluster& cluster, const Costs& costs)
{
    const auto work = workload.totalWork();
    const double shared = price(workload.sides[other(broadcast)].rows->size(), costs.streamRow)
                          + price(work.candidates - work.shapeTests, costs.quickTest)
                          + price(work.shapeTests, costs.preparedTest)
                          + price(work.results, costs.result);
    const double indexing =
        price(1, costs.task) + price(workload.sides[broadcast].rows->size(), costs.buildRow);
    return schedule(std::vector(streamPartitions, price(1, costs.task) + shared / streamPartitions),
                    indexing, cluster);
}

} // namespace skewscope
