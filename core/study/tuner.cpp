#include "core/study/tuner.h"

#include "core/partition/quad_tree.h"
#include "core/spark/settings.h"
#include "core/study/draw.h"

#include <ranges>

namespace skewscope {
namespace {

/// Plans within this share of the best time are as good as it.
constexpr double nearlyEqual = 0.03;

constexpr std::size_t mostFinalists = 8;

/// What there is to explain to a colleague, and then the tasks and files to keep track of.
auto intricacy(const Preview& preview)
{
    const Plan& plan = preview.plan;
    return std::tuple(int{plan.rewrite.distinct.has_value()} + int{plan.rewrite.pieces.has_value()},
                      freedomFor(plan), plan.index.type, plan.broadcast ? GridType() : plan.grid,
                      plan.partitions);
}

/// Whether two plans differ in no more than N and the index's side.
bool areKin(PlanSettings a, const PlanSettings& b)
{
    a.partitions = b.partitions;
    a.index.side = b.index.side;
    return a == b;
}

class Tuner {
public:
    Tuner(const Preview& before, Scope scope, const Profile& profile, const Progress& progress)
        : m_before(before)
        , m_scope(scope)
        , m_profile(profile)
        , m_progress(progress)
    {
    }

    void search()
    {
        const std::vector<Rewrite> rewrites = rewritesWorthTrying();
        const std::vector<std::uint32_t> counts = partitionCounts();
        for (const Side side : bothSides) {
            m_before.joined->survey(side, m_progress);
        }
        std::vector<std::vector<PlanSettings>> families;
        families.reserve(rewrites.size());
        for (const Rewrite& rewrite : rewrites) {
            families.push_back(plansWith(rewrite, rewrite == Rewrite() ? finer(counts) : counts));
        }
        Step step(m_progress, "Trying plans",
                  static_cast<std::uint64_t>(std::ranges::distance(families | std::views::join)));
        for (const std::vector<PlanSettings>& plans : families) {
            // The first makes the rewritten rows, which the others share.
            attemptAll(std::span(plans).first(1), step);
            attemptAll(std::span(plans).subspan(1), step);
        }
        // A quadtree index finds all that an rtree does and more, so it can only win by a little.
        std::vector<PlanSettings> plans = leaders(3);
        for (PlanSettings& settings : plans) {
            settings.index.type = IndexType::QuadTree;
        }
        attemptAll(plans, step);
    }

    /// The leaders again, each on several of the grids that Sedona may draw.
    std::vector<Preview> finalists() const
    {
        std::vector<Preview> plans;
        const std::vector<PlanSettings> settings = leaders(mostFinalists);
        Step step(m_progress, "Checking the best plans", settings.size());
        const Progress silent = m_progress.silent();
        for (const PlanSettings& one : settings) {
            Study study = m_before.study;
            study.plan = one;
            study.sampling.allRows = false;
            Preview preview = framed(study, m_before.joined, silent);
            drawCells(preview, m_profile, Care::Full, silent);
            addRanges(preview, m_profile, silent);
            if (isSound(preview, silent)) {
                plans.push_back(std::move(preview));
            }
            step.advance(1);
        }
        return plans;
    }

    std::vector<Trial> sweepOf(GridType grid) const
    {
        Sides<std::vector<Trial>> bySide;
        Sides<double> least{infinity, infinity};
        for (const Trial& trial : m_trials) {
            const PlanSettings& plan = trial.settings;
            if (plan.broadcast != Broadcast::Off || plan.grid != grid
                || plan.rewrite != Rewrite()) {
                continue;
            }
            std::vector<Trial>& own = bySide[plan.gridSide];
            auto same = std::ranges::find(own, plan.partitions,
                                          [](const Trial& one) { return one.settings.partitions; });
            if (same == own.end()) {
                own.push_back(trial);
            } else if (rank(trial) < rank(*same)) {
                *same = trial;
            }
            least[plan.gridSide] = std::min(least[plan.gridSide], trial.seconds);
        }
        return least.left <= least.right ? bySide.left : bySide.right;
    }

    std::size_t tried() const { return m_trials.size(); }

private:
    static std::pair<bool, double> rank(const Trial& trial)
    {
        return {!trial.isSound, trial.seconds};
    }

    std::vector<Rewrite> rewritesWorthTrying() const
    {
        std::vector<Rewrite> rewrites(1);
        if (m_scope.freedom == Freedom::Settings) {
            return rewrites;
        }
        const Joined& joined = *m_before.joined;
        const Job job = joined.job(m_before.study);
        if (job.condition.hasDistance()) {
            rewrites.push_back({.isSwapped = true});
        }
        const Side heavy = job.heavierSide();
        const Side light = other(heavy);
        const std::shared_ptr<const RowSurvey> survey = joined.survey(light, m_progress);
        const Stacks& stacks = survey->stacks;
        const std::uint64_t rows = survey->totals.rows();
        const bool hasStacks = stacks.count > 0
                               && (4 * (stacks.rows - stacks.count) > rows
                                   || stacks.tallest.front().rows * slots() > rows);
        if (hasStacks && preservedSide(joined.settings.how) != heavy) {
            rewrites.push_back({.distinct = light});
        }
        const CellLoad whole = Scorer(joined.workload, {}, {}, m_progress).loadOf({});
        const Subdivision pieces{heavy};
        if (job.rows[heavy].isAreal && canSubdivide(job.condition.predicate, heavy)
            && whole.testedVertices > pieces.vertices * static_cast<double>(whole.shapeTests)) {
            for (Rewrite rewrite : std::vector(rewrites)) {
                rewrite.pieces = pieces;
                rewrites.push_back(rewrite);
            }
        }
        return rewrites;
    }

    /// From one task a slot up to where the largest inputs' cells fit any heap.
    std::vector<std::uint32_t> partitionCounts() const
    {
        constexpr double mostOfUse = 200'000;
        constexpr double rowsInAnyHeap = 250'000;
        constexpr double mostSteps = 8;
        const Sides<InputSize>& inputs = m_before.plan.given;
        const auto rows = static_cast<double>(std::max(inputs.left.rows, inputs.right.rows));
        const double least = std::min<double>(slots(), std::ceil(rows / 64));
        const double most = std::min(
            {std::max({16 * least, 256.0, rows / rowsInAnyHeap}), std::ceil(rows / 2), mostOfUse});
        const double factor = std::max(2.0, std::round(std::pow(most / least, 1 / mostSteps)));
        std::vector<std::uint32_t> counts{
            static_cast<std::uint32_t>(std::clamp(least, 1.0, mostOfUse))};
        while (counts.back() * factor <= most) {
            counts.push_back(static_cast<std::uint32_t>(counts.back() * factor));
        }
        return counts;
    }

    /// With more between the first few, where each wave of tasks counts, and with fewer tasks than
    /// slots, which can suit a light job.
    static std::vector<std::uint32_t> finer(std::vector<std::uint32_t> counts)
    {
        const double least = counts.front();
        const double most = counts.back();
        for (const double waves : {0.0625, 0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 3.0, 5.0, 6.0,
                                   7.0, 10.0, 12.0, 14.0}) {
            counts.push_back(
                static_cast<std::uint32_t>(std::clamp(least * waves, std::min(least, 2.0), most)));
        }
        std::ranges::sort(counts);
        counts.erase(std::ranges::unique(counts).begin(), counts.end());
        return counts;
    }

    std::vector<PlanSettings> plansWith(const Rewrite& rewrite,
                                        const std::vector<std::uint32_t>& counts) const
    {
        std::vector<PlanSettings> plans;
        for (const Side side : bothSides) {
            if (m_scope.mayBroadcast && !rewrite.isSwapped) {
                plans.push_back({.broadcast = broadcastOf(side), .rewrite = rewrite});
            }
        }
        std::optional<std::uint32_t> lastDepth;
        for (const std::uint32_t partitions : counts) {
            const auto add = [&](GridType grid, Side side) {
                plans.push_back({.grid = grid,
                                 .partitions = partitions,
                                 .gridSide = side,
                                 .broadcast = Broadcast::Off,
                                 .rewrite = rewrite});
            };
            const auto addBoth = [&](GridType grid) {
                add(grid, Side::Left);
                add(grid, Side::Right);
            };
            addBoth(GridType::KdbTree);
            if (rewrite == Rewrite()) {
                addBoth(GridType::QuadTree);
                if (std::exchange(lastDepth, equalGridDepth(partitions))
                    != equalGridDepth(partitions)) {
                    addBoth(GridType::EqualGrid);
                }
            }
            if (m_scope.freedom == Freedom::Code) {
                add(GridType::Pinned, PlanSettings().gridSide); // it has none
            }
        }
        return plans;
    }

    /// Side by side. The trials keep the plans' order.
    void attemptAll(std::span<const PlanSettings> plans, Step& step)
    {
        std::vector<std::vector<Trial>> trials(plans.size());
        forEachIsolated(plans.size(), [&](std::size_t i) {
            trials[i] = attempt(plans[i]);
            step.advance(1);
        });
        m_trials.append_range(trials | std::views::join);
    }

    /// With the index on either side, where one set of cells can show both.
    std::vector<Trial> attempt(PlanSettings settings) const
    {
        const Sides<InputSize>& inputs = m_before.plan.given;
        if (settings.index.type == IndexType::RTree) {
            settings.index.side = inputs.left.rows <= inputs.right.rows ? Side::Left : Side::Right;
        }
        std::optional<Preview> sketch = sketchOf(m_before, settings, m_profile, m_progress);
        if (!sketch || !isInScope(*sketch)) {
            return {};
        }
        std::vector trials{trialOf(*sketch)};
        if (!sketch->plan.broadcast && settings.index.type == IndexType::RTree) {
            sketch->study.plan.index.side = sketch->plan.index.side = other(settings.index.side);
            for (CellLoad& load : sketch->loads) {
                std::swap(load.counters.build, load.counters.stream);
            }
            sketch->forecast = forecastJob(sketch->basis(), sketch->study.cluster, m_profile);
            trials.push_back(trialOf(*sketch));
        }
        return trials;
    }

    bool isInScope(const Preview& sketch) const
    {
        const Plan& plan = sketch.plan;
        // Settings alone can make no other kind of join than inner, so those go with a job.
        if (plan.how == How::Inner && freedomFor(plan) > m_scope.freedom) {
            return false;
        }
        // Sedona expands the side that it broadcasts, and on the earth can then lose the other's
        // shapes.
        if (m_scope.freedom == Freedom::Settings && plan.broadcast == Side::Right
            && sketch.job.condition.onEarth() && sketch.job.rows.left.shapeShare > 0) {
            return false;
        }
        return plan.broadcast || plan.isPinned()
               || plan.partitions <= partitionLimit(plan.surelyJoinedRows(), {});
    }

    Trial trialOf(const Preview& sketch) const
    {
        const Plan& plan = sketch.plan;
        double placed = 0;
        for (const CellLoad& load : sketch.loads) {
            placed += static_cast<double>(load.rows.left + load.rows.right);
        }
        const auto rows = static_cast<double>(plan.inputs.left.rows + plan.inputs.right.rows);
        return {sketch.study.plan,
                sketch.loads.size(),
                sketch.forecast.seconds,
                sketch.forecast.percentiles.max(),
                placed / std::max(1.0, rows),
                isSound(sketch, m_progress),
                mayThrow(sketch)};
    }

    /// JTS throws at some invalid polygons, unless they are prepared or only measured.
    bool mayThrow(const Preview& sketch) const
    {
        const Efforts efforts(sketch.job, sketch.plan, sketch.basis().loads);
        return !efforts.isPrepared() && !m_before.study.join.condition.hasDistance()
               && std::ranges::any_of(bothSides, [&](Side side) {
                      return sketch.joined->survey(side, m_progress)->shapes.invalid.count > 0;
                  });
    }

    /// The fastest sound plans, with no more than two of a kind.
    std::vector<PlanSettings> leaders(std::size_t most) const
    {
        std::vector<Trial> trials = m_trials;
        std::ranges::stable_sort(trials, {}, rank);
        const bool hasSure = std::ranges::any_of(
            trials, [](const Trial& trial) { return trial.isSound && !trial.mayThrow; });
        std::vector<PlanSettings> plans;
        for (const Trial& trial : trials) {
            const auto isKin = [&](const PlanSettings& plan) {
                return areKin(plan, trial.settings);
            };
            if (plans.size() < most && trial.isSound && std::ranges::count_if(plans, isKin) < 2
                && !(hasSure && trial.mayThrow)) {
                plans.push_back(trial.settings);
            }
        }
        return plans;
    }

    std::uint32_t slots() const { return m_before.study.cluster.layout().slotCount(); }

    const Preview& m_before;
    Scope m_scope;
    const Profile& m_profile;
    const Progress& m_progress;
    std::vector<Trial> m_trials;
};

double typicalSeconds(const Preview& preview)
{
    return preview.forecast.typicalSeconds;
}

Findings conclusions(const Tuning& tuning, const Progress& progress)
{
    const Preview& best = tuning.plans.front();
    const double now = typicalSeconds(tuning.before);
    Findings findings;
    if (typicalSeconds(best) > 0.9 * now && isSound(tuning.before, progress)) {
        findings.push_back({"no-better-plan", Severity::Info,
                            std::format("No setting helps: the best of {} takes about {}, and the "
                                        "present one {}.",
                                        formatCount(tuning.tried, "plan"),
                                        formatSeconds(typicalSeconds(best)), formatSeconds(now)),
                            best.scaling.moreHelp ? "More executors would help." : ""});
    } else if (freedomFor(best.plan) > Freedom::Settings) {
        findings.push_back({"needs-job", Severity::Info,
                            "Settings alone cannot make the best plan.",
                            "Export the job, as PySpark or Scala."});
    }
    return findings;
}

} // namespace

Freedom freedomFor(const Plan& plan)
{
    if (plan.isPinned()) {
        return Freedom::Code;
    }
    return plan.rewrite != Rewrite() || broadcastsLarger(plan)
                   || (plan.how != How::Inner && !plan.isNestedLoop)
               ? Freedom::Query
               : Freedom::Settings;
}

Tuning tune(const Study& study, const std::shared_ptr<const Joined>& joined, Scope scope,
            const Progress& progress)
{
    const Profile profile = Profile::read(study.profile);
    Tuning tuning{framed(study, joined, progress)};
    if (tuning.before.plan.hasTooManyPartitions(study.sampling)) {
        Study possible = study;
        possible.plan.partitions = tuning.before.plan.partitionsAllowed(study.sampling);
        tuning.before = framed(possible, joined, progress);
    }
    drawCells(tuning.before, profile, Care::Full, progress);
    addRanges(tuning.before, profile, progress);

    Tuner tuner(tuning.before, scope, profile, progress);
    tuner.search();
    tuning.tried = tuner.tried();
    for (const std::string& word : wordsFor<GridType>()) {
        tuning.sweep.push_back(tuner.sweepOf(parseWord<GridType>(word)));
    }

    std::vector<Preview>& plans = tuning.plans = tuner.finalists();
    if (plans.empty()) {
        throw Error("none of {} fits this cluster's memory; give the executors or the driver more",
                    formatCount(tuning.tried, "plan"));
    }
    std::ranges::stable_sort(plans, {}, typicalSeconds);
    const auto slower = std::ranges::upper_bound(
        plans, (1 + nearlyEqual) * typicalSeconds(plans.front()), {}, typicalSeconds);
    const auto simplest = std::ranges::min_element(plans.begin(), slower, {}, intricacy);
    std::rotate(plans.begin(), simplest, std::next(simplest));

    // The ranking itself shows what would mend each of these.
    for (Preview& plan : plans) {
        addFindings(plan, profile, Care::Sketch, progress);
    }
    addFindings(tuning.before, profile, Care::Full, progress);
    tuning.findings = conclusions(tuning, progress);
    return tuning;
}

} // namespace skewscope
