#include "core/study/preview.h"

#include "core/advice/plan_findings.h"

#include <chrono>

namespace skewscope {

Preview makePreview(const Study& study, std::shared_ptr<const Joined> joined,
                    const Progress& progress)
{
    Preview preview{.study = study, .joined = std::move(joined)};
    const Workload& workload = preview.joined->workload;
    const Plan& plan = preview.plan = preview.joined->resolve(study);
    if (const std::optional<Side> side = plan.broadcast) {
        preview.forecast =
            forecastBroadcast(workload, *side, plan.inputPartitions[other(*side)], study.cluster);
    } else {
        preview.grid = buildGrid(workload.gridInput(plan.gridSide, study.sampling), plan.grid,
                                 plan.partitions, study.sampling, progress);
        preview.loads = cellLoads(workload, preview.grid, plan.index, study.sampling, progress);
        preview.forecast = forecastCells(preview.loads, plan.index, study.cluster);
    }
    const Sides<std::string> names = study.join.names();
    preview.findings = merged({}, planFindings({workload, names, plan, study.cluster, preview.grid,
                                                preview.loads, preview.forecast}));
    return preview;
}

std::optional<Measurement> measure(const Preview& preview, const Progress& progress)
{
    if (preview.plan.broadcast) {
        return std::nullopt;
    }
    const auto start = std::chrono::steady_clock::now();
    Measurement measurement{.cells = runCells(preview.joined->workload, preview.grid,
                                              preview.plan.index.buildSide(), progress)};
    measurement.wallSeconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    for (const CellRun& run : measurement.cells) {
        measurement.taskSeconds.push_back(run.measuredSeconds);
    }
    measurement.percentiles = Percentiles::of(measurement.taskSeconds);
    return measurement;
}

} // namespace skewscope
