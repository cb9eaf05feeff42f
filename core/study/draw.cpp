#include "core/study/draw.h"

#include "core/advice/fault_findings.h"
#include "core/advice/memory_findings.h"
#include "core/advice/plan_findings.h"
#include "core/advice/speed_findings.h"
#include "core/forecast/pinned_grid.h"

namespace skewscope {
namespace {

/// From the rows that the study gives to those that reach Sedona.
void applyRewrite(Preview& preview, const Progress& progress)
{
    const Rewrite& rewrite = preview.plan.rewrite;
    // Only a distance on the earth gives blank rows a place in a pinned grid.
    const Condition& condition = preview.job.condition;
    const bool dropsBlanks = preview.plan.isPinned() && condition.onEarth()
                             && preview.joined->data.rows.left->totals().blanks() > 0;
    if (!rewrite.hasSteps() && !(rewrite.isSwapped && condition.hasDistance()) && !dropsBlanks) {
        return;
    }
    preview.rewritten = preview.joined->rewritten(rewrite, progress);
    const Workload& workload = preview.workload();
    Job& job = preview.job;
    Sides<InputSize> inputs = preview.plan.inputs;
    for (const Side side : bothSides) {
        const RowWidth width = job.rows[side].width;
        job.rows[side] = preview.rewritten->forms[side];
        job.rows[side].width = width;
        if (rewrite.distinct == side) {
            // What repeats within a sample is taken to be no commoner in the full data.
            double& weight = preview.scale.weights[side];
            weight = std::lerp(weight, 1, preview.rewritten->repeatedShare);
            inputs[side].partitions = shufflePartitions(preview.plan, preview.study.cluster);
            job.rows[side].width = {};
        }
        inputs[side].rows = workload.gridInput(side, preview.study.sampling, preview.scale).count();
    }
    inputs.left.blanks = inputs.right.blanks = 0;
    job.condition = workload.condition;
    job.pairs = static_cast<double>(workload.pairs) * workload.pairWeight(preview.scale);
    preview.plan.setInputs(inputs, preview.study.plan.partitions);
}

} // namespace

Preview framed(const Study& study, std::shared_ptr<const Joined> joined, const Progress& progress)
{
    Preview preview{.study = study,
                    .scale = joined->scale(study),
                    .job = joined->job(study),
                    .plan = joined->resolve(study)};
    preview.joined = std::move(joined);
    applyRewrite(preview, progress);
    return preview;
}

void drawCells(Preview& preview, const Profile& profile, Care care, const Progress& progress)
{
    const Workload& workload = preview.workload();
    const Plan& plan = preview.plan;
    if (plan.broadcast) {
        const TaskIndex index{plan.isNestedLoop ? IndexType::RTree : plan.index.type,
                              *plan.broadcast};
        preview.whole = Scorer(workload, preview.scale, index, progress).loadOf({});
    } else {
        Sampling sampling = preview.study.sampling;
        sampling.isHasty = care == Care::Sketch;
        preview.grid =
            plan.isPinned()
                ? buildPinnedGrid(workload, preview.scale, preview.job, plan, profile, progress)
                : buildGrid(workload.gridInput(plan.gridSide, sampling, preview.scale), plan.grid,
                            plan.partitions, sampling, progress);
        preview.loads =
            cellLoads(workload, preview.grid, plan.index, sampling, progress, preview.scale);
    }
    preview.forecast = forecastJob(preview.basis(), preview.study.cluster, profile);
}

std::optional<Preview> sketchOf(const Preview& preview, const PlanSettings& settings,
                                const Profile& profile, const Progress& progress)
{
    Study study = preview.study;
    study.plan = settings;
    study.sampling.allRows = false;
    Preview sketch = framed(study, preview.joined, progress);
    if (sketch.plan.hasTooManyPartitions(study.sampling)) {
        return std::nullopt;
    }
    drawCells(sketch, profile, Care::Sketch, progress.silent());
    return sketch;
}

PlanEvidence evidenceOf(const Preview& preview, const Progress& progress)
{
    return {.workload = preview.workload(),
            .names = preview.study.join.names(),
            .settings = preview.study.plan,
            .job = preview.job,
            .plan = preview.plan,
            .cluster = preview.study.cluster,
            .grid = preview.grid,
            .loads = preview.loads,
            .forecast = preview.forecast,
            .scale = preview.scale,
            .scaling = preview.scaling,
            .fallbackSeconds = preview.fallbackSeconds,
            .surveyOf = [&](Side side) { return preview.joined->survey(side, progress); }};
}

bool isSound(const Preview& preview, const Progress& progress)
{
    return !preview.forecast.memory.mayFail()
           && faultFindings(evidenceOf(preview, progress)).empty();
}

void addRanges(Preview& preview, const Profile& profile, const Progress& progress)
{
    Forecast& own = preview.forecast;
    std::vector draws{own.seconds};
    std::vector slowest{own.percentiles.max()};
    const bool gridVaries = preview.grid.shareUsed > 0 && preview.grid.shareUsed < 1;
    const bool isCostly =
        preview.loads.size() > 2000 || preview.plan.index.type == IndexType::QuadTree;
    const std::size_t count = gridVaries && isCostly ? 4 : 9;
    std::vector<std::pair<Forecast, std::uint32_t>> others(
        gridVaries || preview.basis().noiseSeed ? count - 1 : 0);
    Step step(progress, "Drawing other grids", others.size());
    forEachIsolated(others.size(), [&](std::size_t i) {
        Preview other = preview;
        other.study.sampling.seed += i + 1;
        if (gridVaries) {
            drawCells(other, profile, Care::Sketch, progress.silent());
        } else {
            other.forecast = forecastJob(other.basis(), other.study.cluster, profile);
        }
        others[i] = {std::move(other.forecast), other.grid.depth};
        step.advance(1);
    });
    for (const auto& [forecast, depth] : others) {
        draws.push_back(forecast.seconds);
        slowest.push_back(forecast.percentiles.max());
        own.memory.executor.bytes =
            std::max(own.memory.executor.bytes, forecast.memory.executor.bytes);
        preview.grid.depth = std::max(preview.grid.depth, depth);
    }
    own.typicalSeconds =
        std::reduce(draws.begin(), draws.end()) / static_cast<double>(draws.size());
    // One task strays about twice as far from its forecast as a whole job does, and no job ends
    // before that task.
    const Range task = rangeOf(slowest, 2 * profile.spread);
    Range job = rangeOf(draws, profile.spread);
    job.high = std::max(job.high, task.high + own.join().start);
    own.slowestRange = task;
    own.range = job;
}

void addFindings(Preview& preview, const Profile& profile, Care care, const Progress& progress)
{
    preview.scaling = scalingOf(preview.forecast, preview.study.cluster.layout());
    if (preview.study.join.how != How::Inner && !preview.plan.isNestedLoop) {
        preview.fallbackSeconds =
            sketchOf(preview, {.isNestedLoop = true}, profile, progress)
                .transform([](const Preview& loop) { return loop.forecast.seconds; });
    }
    PlanEvidence evidence = evidenceOf(preview, progress);
    if (care == Care::Sketch) {
        evidence.surveyOf = nullptr;
    } else {
        evidence.attempt = [&](const PlanSettings& settings) -> std::optional<Remedy> {
            const std::optional<Preview> tried = sketchOf(preview, settings, profile, progress);
            if (!tried || !isSound(*tried, progress)) {
                return std::nullopt;
            }
            return Remedy{settings, tried->plan, tried->forecast.seconds};
        };
    }
    preview.findings = merged(merged(faultFindings(evidence), memoryFindings(evidence)),
                              merged(speedFindings(evidence, profile), planFindings(evidence)));
}

} // namespace skewscope
