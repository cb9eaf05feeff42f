#include "core/advice/speed_findings.h"

#include "core/base/rough.h"

namespace skewscope {
namespace {

class Examiner {
public:
    Examiner(const PlanEvidence& evidence, const Profile& profile)
        : m_evidence(evidence)
        , m_profile(profile)
        , m_plan(evidence.plan)
        , m_forecast(evidence.forecast)
        , m_slots(evidence.cluster.layout().slotCount())
        , m_slowest(slowestOf(m_forecast.taskSeconds()))
    {
    }

    Findings all() &&
    {
        polygons();
        quadtreeIndex();
        if (!stack() && !gridSide()) {
            tooFew();
        }
        tooMany();
        return std::move(m_findings);
    }

private:
    /// Below this share of the job, nothing is worth the analyst's attention.
    static constexpr double notable = 0.1;

    bool isNotable(double seconds) const
    {
        constexpr double leastSeconds = 0.1;
        return seconds > std::max(leastSeconds, notable * m_forecast.seconds);
    }

    /// The time for which the join waits on its slowest tasks, or leaves slots idle.
    bool waits() const
    {
        const Stage& join = m_forecast.join();
        return isNotable(join.end - join.start - join.totalSeconds() / m_slots);
    }

    double secondsOf(const Effort& effort, std::initializer_list<Cost> costs) const
    {
        double micros = 0;
        for (const Cost cost : costs) {
            micros += effort[cost] * m_profile.microseconds[cost];
        }
        return micros / 1e6;
    }

    /// Adds the finding if the best of the plans saves time. `fix` words that plan.
    bool offer(const char* code, const std::string& message, const std::vector<PlanSettings>& plans,
               const std::function<std::string(const Plan&)>& fix,
               const std::optional<Evidence>& place)
    {
        const std::optional<Remedy> remedy = m_evidence.bestOf(plans);
        if (!remedy || !isNotable(m_forecast.seconds - remedy->seconds)) {
            return false;
        }
        m_findings.push_back(
            {code, Severity::Warning, message,
             std::format("{}: about {} in place of {}.", fix(remedy->plan),
                         formatSeconds(remedy->seconds), formatSeconds(m_forecast.seconds)),
             place, remedy->settings});
        return true;
    }

    bool gridSide()
    {
        if (m_plan.isPinned() || !waits()) {
            return false;
        }
        const Side side = other(m_plan.gridSide);
        const auto rows = static_cast<double>(m_evidence.loads[m_slowest].rows[side]);
        const auto all = static_cast<double>(m_plan.inputs[side].rows);
        const double times = rows / all * static_cast<double>(m_evidence.loads.size());
        const PlanSettings turned = m_evidence.changed([&](PlanSettings& plan) {
            plan.gridSide = side;
            plan.partitions = std::min(std::max(m_plan.partitions, 4 * m_slots),
                                       partitionLimit(m_plan.inputs[side].rows, {}));
            plan.grid = plan.grid == GridType::EqualGrid ? GridType::KdbTree : plan.grid;
        });
        const auto fix = [&](const Plan& plan) {
            return std::format("Build a {} grid of {} from {}", wordFor(plan.grid),
                               formatCount(plan.partitions, "partition"), m_evidence.names[side]);
        };
        return times > 2
               && offer("grid-side",
                        std::format(
                            "The grid follows {}, so its slowest cell gets {} of {}: {} times an "
                            "even share.",
                            m_evidence.names[m_plan.gridSide], formatShare(rows / all),
                            m_evidence.names[side], roughly(times)),
                        {turned}, fix, m_evidence.cell(m_slowest));
    }

    void offerPartitions(const char* code, const std::string& message, std::uint32_t partitions,
                         const std::optional<Evidence>& place)
    {
        if (partitions != m_plan.partitions) {
            offer(
                code, message,
                {m_evidence.changed([&](PlanSettings& plan) { plan.partitions = partitions; })},
                [](const Plan& plan) {
                    return "Ask for " + formatCount(plan.partitions, "partition");
                },
                place);
        }
    }

    void tooFew()
    {
        if (waits()) {
            offerPartitions(
                "few-partitions",
                std::format(
                    "With {} for {}, the slowest takes {} of the job's {}.",
                    formatCount(m_evidence.loads.size(), "task"), formatCount(m_slots, "slot"),
                    formatSeconds(m_forecast.percentiles.max()), formatSeconds(m_forecast.seconds)),
                std::min(4 * std::max(m_slots, m_plan.partitions), m_plan.partitionsAllowed({})),
                m_evidence.cell(m_slowest));
        }
    }

    void tooMany()
    {
        double seconds = 0;
        for (const Stage& stage : m_forecast.stages) {
            seconds +=
                stage.phase == Phase::Join
                    ? secondsOf(stage.effort, {Cost::Task, Cost::WriteTask}) / m_slots
                    : secondsOf(stage.effort, {Cost::ShuffleBlock, Cost::ShuffleFile}) / m_slots
                          + secondsOf(stage.effort, {Cost::TreeCell, Cost::CommitFile});
        }
        if (isNotable(seconds) && m_plan.partitions > 4 * m_slots) {
            offerPartitions("many-partitions",
                            std::format("Merely having {} for {} takes {} of the job's {}.",
                                        formatCount(m_evidence.loads.size(), "task"),
                                        formatCount(m_slots, "slot"), formatSeconds(seconds),
                                        formatSeconds(m_forecast.seconds)),
                            std::max(4 * m_slots, m_plan.partitions / 8), std::nullopt);
        }
    }

    void quadtreeIndex()
    {
        if (m_plan.index.type != IndexType::QuadTree) {
            return;
        }
        const double candidates = m_forecast.join().effort[Cost::QuickTest];
        const auto needed = static_cast<double>(
            Scorer(m_evidence.workload, m_evidence.scale, {}, {}).loadOf({}).counters.candidates);
        const bool hasPoints = m_evidence.job.rows[m_plan.index.side].shapeShare < 0.5;
        if (candidates > 2 * needed) {
            offer(
                "quadtree-index",
                std::format("The quadtree index on {} hands over {} candidates, where the boxes "
                            "of {} pairs meet.{}",
                            m_evidence.names[m_plan.index.side], roughly(candidates),
                            roughly(needed),
                            hasPoints ? " It pads each point by up to 0.5, which in degrees is a "
                                        "whole city."
                                      : ""),
                {m_evidence.changed(
                    [](PlanSettings& plan) { plan.index.type = IndexType::RTree; })},
                [](const Plan& /*plan*/) { return "Use the rtree index"; },
                m_evidence.cell(m_slowest));
        }
    }

    void polygons()
    {
        const Effort& effort = m_forecast.join().effort;
        const double tests = effort[Cost::PointTest] + effort[Cost::ShapeTest];
        const double vertices = effort[Cost::PointVertex] + effort[Cost::ShapeVertex];
        const double seconds =
            secondsOf(effort, {Cost::PointVertex, Cost::ShapeVertex, Cost::TestTurn, Cost::TestPath,
                               Cost::HeavyVertex});
        const Side side = m_evidence.job.heavierSide();
        const Subdivision pieces{side};
        if (vertices <= pieces.vertices * tests || seconds < m_forecast.join().totalSeconds() / 2
            || !m_evidence.job.rows[side].isAreal) {
            return;
        }
        const std::string& name = m_evidence.names[side];
        const std::string message =
            std::format("Sedona walks {} vertices of {} in the average test, which is {} of the "
                        "join's time. No grid or index lessens that.",
                        roughly(vertices / tests), name,
                        formatShare(seconds / m_forecast.join().totalSeconds()));
        const auto fix = [&](const Plan& plan) {
            return plan.broadcast ? std::format("Broadcast {}, so that Sedona prepares them", name)
                                  : "Cut them up with ST_SubDivide";
        };
        const Evidence place = m_evidence.cell(m_slowest);
        if (!offer("slow-polygons", message, {{.broadcast = broadcastOf(side)}}, fix, place)
            && canSubdivide(m_evidence.job.condition.predicate, side)
            && m_plan.index.type != IndexType::None) {
            offer("slow-polygons", message,
                  {m_evidence.changed([&](PlanSettings& plan) { plan.rewrite.pieces = pieces; })},
                  fix, place);
        }
    }

    /// Whether the slowest cell is mostly one stack.
    bool stack()
    {
        const Side side = other(m_evidence.job.heavierSide());
        const std::optional<Stacks::Stack> tallest =
            waits() ? m_evidence.tallestStack(side) : std::nullopt;
        if (!tallest || !m_evidence.grid.cells[m_slowest].bounds.holds(tallest->point)
            || 2 * tallest->rows < m_evidence.loads[m_slowest].held[side]) {
            return false;
        }
        const std::string message = std::format(
            "The slowest task takes {}, with {} of {} on one spot. No setting helps, since no grid "
            "can split them.",
            formatSeconds(m_forecast.percentiles.max()),
            formatCount(
                weighed(tallest->rows, m_evidence.workload.rowWeight(side, m_evidence.scale)),
                "row"),
            m_evidence.names[side]);
        const Evidence place{
            .side = side, .count = tallest->rows, .place = Box::at(tallest->point)};
        const auto distinct = [&](PlanSettings& plan) {
            plan.rewrite.distinct = side;
            plan.partitions = std::min(m_plan.partitions, 4 * m_slots);
        };
        if (m_plan.rewrite.distinct
            || !offer(
                "slow-stack", message, {m_evidence.changed(distinct)},
                [](const Plan& /*plan*/) { return "Join the distinct points, and join them back"; },
                place)) {
            m_findings.push_back({"slow-stack", Severity::Warning, message, "", place});
        }
        return true;
    }

    const PlanEvidence& m_evidence;
    const Profile& m_profile;
    const Plan& m_plan;
    const Forecast& m_forecast;
    std::uint32_t m_slots;
    std::size_t m_slowest;
    Findings m_findings;
};

} // namespace

Findings speedFindings(const PlanEvidence& evidence, const Profile& profile)
{
    return evidence.loads.empty() ? Findings() : Examiner(evidence, profile).all();
}

} // namespace skewscope
