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
        placed += load.rows[side] - load.blanks[side];
    }
    if (points > 0 && placed != points) {
        findings.push_back(
            {"stacked-points", Severity::Error,
             std::format("On this grid Sedona silently {} {} of {}, so its result is wrong.",
                         placed < points ? "loses" : "doubles",
                         formatCount(std::max(placed, points) - std::min(placed, points), "point"),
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
    const Side larger = evidence.workload.largerSide();
    const std::uint32_t cores = evidence.cluster.cores();
    constexpr double notableSkew = 4;
    if (forecast.skew() >= notableSkew
        && forecast.percentiles.max() > 2 * forecast.cpuSeconds / cores) {
        findings.push_back(
            {"skew", Severity::Warning,
             std::format(
                 "The slowest task takes {:.0f} times the median, and the stage waits for it.",
                 forecast.skew()),
             evidence.plan.gridSide == larger
                 ? "Try more partitions."
                 : std::format("Build the grid from {}, which has more rows.",
                               evidence.names[larger])});
    }
    if (!evidence.loads.empty() && evidence.loads.size() < cores) {
        findings.push_back(
            {"idle-cores", Severity::Info,
             std::format("The stage has {} for {}.", formatCount(evidence.loads.size(), "task"),
                         formatCount(cores, "core")),
             "Try more partitions."});
    }
}

/// Where Sedona would leave the join to Spark, unless the job sees to it.
void checkFallback(const PlanEvidence& evidence, Findings& findings)
{
    const Plan& plan = evidence.plan;
    if (const std::optional<Side> side = preservedSide(plan.how)) {
        const std::string& partner = evidence.names[other(*side)];
        findings.push_back(
            {"nested-loop", Severity::Warning,
             std::format(
                 "Sedona leaves the {} join to Spark's nested loop, unless the job wraps {} in "
                 "broadcast().{}",
                 wordFor(plan.how), partner,
                 plan.needsJoinBack() ? " This plan is that of the inner join." : ""),
             plan.needsJoinBack() ? "Run the inner join, and join its result back on a row id."
                                  : ""});
    }
    if (plan.hasEqualities) {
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
    if (const std::optional<Side> side = evidence.plan.broadcast) {
        findings.push_back(
            {"broadcast", Severity::Info,
             std::format("Sedona broadcasts {} and builds no grid.", evidence.names[*side]),
             "Turn the broadcast off to see the cells."});
        return findings;
    }
    checkPlacement(evidence, findings);
    checkBalance(evidence, findings);
    if (!evidence.workload.exact) {
        findings.push_back({"estimated", Severity::Info,
                            "There are too many candidate pairs to hold, so each cell's candidates "
                            "and results are estimated from a sample of them.",
                            ""});
    }
    return findings;
}

} // namespace skewscope
