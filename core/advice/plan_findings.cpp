#include "core/advice/plan_findings.h"

namespace skewscope {
namespace {

bool isDownToRounding(const Cell& cell)
{
    constexpr double someRoundings = 1e-13;
    return cell.bounds.width() < someRoundings * std::abs(cell.bounds.minX)
           || cell.bounds.height() < someRoundings * std::abs(cell.bounds.minY);
}

/// Each point of the grid's own side belongs in exactly one cell, but the edges of a deep quadtree
/// round apart or across each other.
void checkPlacement(const PlanEvidence& evidence, Findings& findings)
{
    const Side side = evidence.plan.gridSide;
    const std::uint64_t points = evidence.workload.sides[side].points.total().boxes;
    std::uint64_t placed = 0;
    for (const CellLoad& load : evidence.loads) {
        placed += load.held[side];
    }
    if (points > 0 && placed != points) {
        findings.push_back(
            {"stacked-points", Severity::Error,
             std::format("On this grid Sedona silently {} {} of {}, so its result is wrong.",
                         placed < points ? "loses" : "doubles",
                         formatCount(weighed(std::max(placed, points) - std::min(placed, points),
                                             evidence.workload.rowWeight(side, evidence.scale)),
                                     "point"),
                         evidence.names[side]),
             "Use the kdbtree grid."});
    } else if (evidence.grid.type == GridType::QuadTree
               && std::ranges::any_of(evidence.grid.cells, isDownToRounding)) {
        findings.push_back(
            {"stacked-points", Severity::Error,
             std::format("So many points of {} coincide that the quadtree splits down to rounding, "
                         "where Sedona can silently lose or double them.",
                         evidence.names[side]),
             "Use the kdbtree grid."});
    }
}

void checkBalance(const PlanEvidence& evidence, Findings& findings)
{
    const Forecast& forecast = evidence.forecast;
    const Plan& plan = evidence.plan;
    const Side larger = plan.inputs.left.rows > plan.inputs.right.rows ? Side::Left : Side::Right;
    if (!forecast.stragglers.empty()) {
        findings.push_back(
            {"skew", Severity::Warning,
             std::format("The job waits for {}. The slowest takes {} times the median.",
                         formatCount(forecast.stragglers.size(), "straggler"),
                         forecast.percentiles.skewText()),
             plan.gridSide == larger ? "Try more partitions."
                                     : std::format("Build the grid from {}, which has more rows.",
                                                   evidence.names[larger])});
    }
}

void checkCores(const PlanEvidence& evidence, Findings& findings)
{
    const Layout layout = evidence.cluster.layout();
    const std::size_t tasks = evidence.forecast.taskSeconds().size();
    if (!evidence.scaling.moreHelp
        && evidence.scaling.longestTask > evidence.forecast.seconds / 2) {
        findings.push_back(
            {"task-floor", Severity::Info,
             std::format("More cores will not help: one task takes {} of the job's {}.",
                         formatSeconds(evidence.scaling.longestTask),
                         formatSeconds(evidence.forecast.seconds)),
             ""});
    }
    if (tasks > 0 && tasks < layout.slotCount()) {
        findings.push_back({"idle-cores", Severity::Info,
                            std::format("The join has {} for {}.", formatCount(tasks, "task"),
                                        formatCount(layout.slotCount(), "slot")),
                            evidence.plan.broadcast ? "" : "Try more partitions."});
    }
    if (const std::uint32_t asked = evidence.cluster.executors.value_or(0);
        asked > layout.executors) {
        findings.push_back(
            {"executors-do-not-fit", Severity::Warning,
             std::format("The nodes have room for only {} of the {}.",
                         formatCount(layout.executors), formatCount(asked, "executor")),
             "Make each executor smaller."});
    }
}

void checkSample(const PlanEvidence& evidence, Findings& findings)
{
    const Plan& plan = evidence.plan;
    const Workload& workload = evidence.workload;
    const auto weight = [&](Side side) { return workload.rowWeight(side, evidence.scale); };
    for (const Side side : bothSides) {
        const bool decides = plan.gridSide == side || weight(side) > 1;
        const std::uint64_t held = workload.gridInput(side, {}).held();
        const std::uint64_t wanted =
            std::min(enoughRowsEach * plan.partitions, plan.inputs[side].rows);
        if (!plan.broadcast && decides && evidence.scale.weights[side] > 1 && held < wanted) {
            findings.push_back({"small-sample", Severity::Warning,
                                std::format("The sample of {} has {}, too few for {}, so the "
                                            "cells' figures are mostly noise.",
                                            evidence.names[side], formatCount(held, "row"),
                                            formatCount(plan.partitions, "partition")),
                                std::format("Sample at least {}.", formatCount(wanted, "row"))});
        }
    }
    const auto verticesEach = [&](Side side) {
        const Dataset& rows = *workload.sides[side].rows;
        return rows.totals().vertices / std::max<std::size_t>(1, rows.size());
    };
    const auto losesMatches = [&](Side side) {
        return weight(side) > 1
               && (weight(other(side)) > 1 || verticesEach(side) > verticesEach(other(side)) + 1)
               && !workload.uniform;
    };
    if (std::ranges::any_of(bothSides, losesMatches)) {
        findings.push_back(
            {"plain-sample", Severity::Warning,
             "A plain sample of the larger shapes, or of both inputs, loses most matches, and can "
             "leave the hottest cells looking empty.",
             "Keep the shapes whole, or make a bundle with skewscope-cli sampler."});
    }
}

/// Where Sedona would leave the join to Spark, unless the job sees to it.
void checkFallback(const PlanEvidence& evidence, Findings& findings)
{
    const Plan& plan = evidence.plan;
    if (const std::optional<Side> side = preservedSide(plan.how);
        side && evidence.fallbackSeconds) {
        const std::string& partner = evidence.names[other(*side)];
        findings.push_back(
            {"nested-loop", Severity::Warning,
             std::format("Sedona leaves the {} join to Spark's nested loop, which takes about {}, "
                         "unless the job wraps {} in "
                         "broadcast().{}",
                         wordFor(plan.how), formatSeconds(*evidence.fallbackSeconds), partner,
                         plan.needsJoinBack() ? " This plan is that of the inner join." : ""),
             plan.needsJoinBack() ? "Run the inner join, and join its result back on a row id."
                                  : ""});
    }
    if (plan.hasEqualities && !plan.isNestedLoop) {
        findings.push_back(
            {"equi-join", Severity::Warning,
             "By default Sedona leaves a join with an equality to Spark, which joins on "
             "that key alone and then tests every pair.",
             "For this plan, set sedona.join.optimizationmode to all, as the config does."});
    }
}

} // namespace

Findings planFindings(const PlanEvidence& evidence)
{
    Findings findings;
    checkFallback(evidence, findings);
    if (const std::optional<Side> side = evidence.plan.broadcast; !side) {
        checkPlacement(evidence, findings);
        checkBalance(evidence, findings);
    } else if (evidence.plan.isNestedLoop) {
        findings.push_back({"nested-loop", Severity::Warning, "Spark tests every pair of rows.",
                            "Let Sedona plan the join."});
    } else {
        findings.push_back(
            {"broadcast", Severity::Info,
             std::format("Sedona broadcasts {} and builds no grid.", evidence.names[*side]),
             "Turn the broadcast off to see the cells."});
    }
    checkCores(evidence, findings);
    checkSample(evidence, findings);
    if (!evidence.workload.exact && !evidence.plan.broadcast) {
        findings.push_back({"estimated", Severity::Info,
                            "There are too many candidate pairs to hold, so each cell's candidates "
                            "and results are estimated from a sample of them.",
                            ""});
    }
    return findings;
}

} // namespace skewscope
