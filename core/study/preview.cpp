#include "core/study/preview.h"

#include "core/advice/memory_findings.h"

#include <chrono>

namespace skewscope {
namespace {

/// One grid and its forecast, with no findings.
Preview draw(const Study& study, std::shared_ptr<const Joined> joined, const Profile& profile,
             Care care, const Progress& progress)
{
    Preview preview{.study = study,
                    .scale = joined->scale(study),
                    .job = joined->job(study),
                    .plan = joined->resolve(study)};
    preview.joined = std::move(joined);
    const Workload& workload = preview.joined->workload;
    const Plan& plan = preview.plan;
    if (plan.broadcast) {
        preview.whole = wholeLoad(
            workload, {plan.isNestedLoop ? IndexType::RTree : plan.index.type, *plan.broadcast},
            preview.scale, progress);
    } else {
        Sampling sampling = study.sampling;
        sampling.isHasty = care == Care::Sketch;
        preview.grid = buildGrid(workload.gridInput(plan.gridSide, sampling, preview.scale),
                                 plan.grid, plan.partitions, sampling, progress);
        preview.loads =
            cellLoads(workload, preview.grid, plan.index, sampling, progress, preview.scale);
    }
    preview.forecast = forecastJob(preview.basis(), study.cluster, profile);
    return preview;
}

/// Sets the ranges, from this grid and others that Sedona may draw. An executor may need the most
/// memory that any of them does.
void addRanges(Preview& preview, const Profile& profile, const Progress& progress)
{
    Forecast& own = preview.forecast;
    std::vector draws{own.seconds};
    std::vector slowest{own.percentiles.max()};
    const bool gridVaries = preview.grid.shareUsed > 0 && preview.grid.shareUsed < 1;
    const bool isCostly =
        preview.loads.size() > 2000 || preview.plan.index.type == IndexType::QuadTree;
    const std::size_t count = gridVaries && isCostly ? 4 : 9;
    Study study = preview.study;
    Basis basis = preview.basis();
    Step step(progress, "Drawing other grids", count - 1);
    while (draws.size() < count && (gridVaries || basis.noiseSeed)) {
        basis.noiseSeed = ++study.sampling.seed;
        const Forecast other =
            gridVaries
                ? draw(study, preview.joined, profile, Care::Sketch, progress.silent()).forecast
                : forecastJob(basis, study.cluster, profile);
        draws.push_back(other.seconds);
        slowest.push_back(other.percentiles.max());
        own.memory.executor.bytes =
            std::max(own.memory.executor.bytes, other.memory.executor.bytes);
        step.advance(1);
    }
    own.range = rangeOf(draws, profile);
    // One task strays about twice as far from its forecast as a whole job does.
    own.slowestRange = rangeOf(slowest, {.spread = 2 * profile.spread});
}

/// The fastest that fits, of the plain plans with each side for the grid and for the index.
std::optional<Remedy> remedyFor(const Preview& preview, const Profile& profile,
                                const Progress& progress)
{
    const Layout layout = preview.study.cluster.layout();
    std::optional<Remedy> best;
    double least = infinity;
    for (const Side indexSide : bothSides) {
        const auto rows = static_cast<double>(preview.plan.inputs[indexSide].rows);
        const RowForm& form = preview.job.rows[indexSide];
        constexpr double shareOfHeap = 0.1; // for the indexes of an executor's average tasks
        const double needed = indexBytes(form, rows, rows * form.vertices, false) * layout.slotsEach
                              / (shareOfHeap * static_cast<double>(layout.heapBytes));
        for (const Side gridSide : bothSides) {
            Study study = preview.study;
            study.sampling.allRows = false;
            const auto wanted =
                std::max<double>({needed, 2.0 * layout.slotCount(), 1.0 * preview.plan.partitions});
            study.plan = {
                .partitions = static_cast<std::uint32_t>(std::min<double>(
                    wanted, partitionLimit(preview.plan.inputs[gridSide].rows, study.sampling))),
                .gridSide = gridSide,
                .index = {IndexType::RTree, indexSide},
                .broadcast = Broadcast::Off};
            const Preview tried = draw(study, preview.joined, profile, Care::Sketch, progress);
            if (!tried.forecast.memory.mayFail() && tried.forecast.seconds < least) {
                least = tried.forecast.seconds;
                best = {study.plan, tried.plan};
            }
        }
    }
    return best;
}

} // namespace

Basis Preview::basis() const
{
    const bool isNoisy = grid.shareUsed > 0 && scale.weights[plan.gridSide] > 1;
    return {job, plan, grid, plan.broadcast ? std::span(&whole, 1) : std::span(loads),
            isNoisy ? std::optional(study.sampling.seed) : std::nullopt};
}

Preview makePreview(const Study& study, std::shared_ptr<const Joined> joined,
                    const Progress& progress, Care care)
{
    const Profile profile = Profile::read(study.profile);
    Preview preview = draw(study, std::move(joined), profile, care, progress);
    preview.scaling = scalingOf(preview.forecast, study.cluster.layout());
    if (study.join.how != How::Inner && !study.plan.isNestedLoop) {
        Study fallback = study;
        fallback.plan = {.isNestedLoop = true};
        preview.fallbackSeconds =
            draw(fallback, preview.joined, profile, care, progress).forecast.seconds;
    }
    std::optional<Remedy> remedy;
    if (care == Care::Full) {
        addRanges(preview, profile, progress);
        if (preview.forecast.memory.mayFail()) {
            remedy = remedyFor(preview, profile, progress);
        }
    }
    const Sides<std::string> names = study.join.names();
    const PlanEvidence evidence{preview.joined->workload,
                                names,
                                preview.plan,
                                study.cluster,
                                preview.grid,
                                preview.loads,
                                preview.forecast,
                                preview.scale,
                                preview.scaling,
                                preview.fallbackSeconds};
    preview.findings = merged(memoryFindings(evidence, remedy), planFindings(evidence));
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
