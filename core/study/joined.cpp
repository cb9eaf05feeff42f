#include "core/study/joined.h"

#include "core/result/keys.h"
#include "core/study/memory.h"

namespace skewscope {
namespace {

bool readAlike(const JoinSettings& a, const JoinSettings& b)
{
    // With a distance, the rows that a box takes depend on the join.
    const bool boxTakesAlike =
        !a.reading.box || (!a.condition.hasDistance() && !b.condition.hasDistance());
    return boxTakesAlike && a.inputs == b.inputs && a.reading == b.reading && a.crs == b.crs
           && a.equalities == b.equalities && a.condition.onEarth() == b.condition.onEarth();
}

MemoryBudget::Need needOf(const Sources& sources, Side side, const Condition& condition)
{
    RowCost cost = costToLoad + costToWeigh;
    if (side == Side::Left && condition.hasDistance()) {
        cost.pointBytes += cost.shapeBytes; // each row also becomes a box
    }
    return {&sources.sides[side], &sources.firstBatches[side],
            side == sources.largerSide() ? cost : cost + costToIndex};
}

void load(Joined& joined, const Progress& progress)
{
    const JoinSettings& settings = joined.settings;
    const Sources sources = openSources(settings, progress);
    MemoryBudget budget(settings.reading, {needOf(sources, Side::Left, settings.condition),
                                           needOf(sources, Side::Right, settings.condition)});
    Sides<Columns> compared;
    if (!settings.equalities.empty()) {
        compared = equalityColumns(sources.catalogue(settings, progress), settings);
    }
    Sides<Arrays> values;
    for (const Side side : bothSides) {
        const Source& source = sources.sides[side];
        compared[side] = source.typed(compared[side], progress);
        Loaded loaded = source.load(progress, compared[side], budget.watcher(source));
        joined.inputs[side] = {
            sources.subjects[side],
            {.bytes = source.bytes(),
             .splittable = source.facts().splittable,
             .files = source.parts().all().size()},
            source.crs().has_value(),
            sources.findingsOf(side, settings, loaded.skipped, loaded.rows.size())};
        joined.data.rows[side] = std::make_shared<Dataset>(std::move(loaded.rows));
        values[side] = std::move(loaded.columns);
    }
    if (!settings.equalities.empty()) {
        const Equalities equalities(compared, values[other(sources.largerSide())]);
        for (const Side side : bothSides) {
            progress.check();
            joined.data.keys[side] = std::make_shared<KeyIds>(equalities.idsOf(values[side]));
        }
    }
    joined.choice = sources.choice;
}

} // namespace

bool Joined::isExact() const
{
    return workload.exact && settings.inputs.left.sample == 1 && settings.inputs.right.sample == 1;
}

Plan Joined::resolve(const Study& study) const
{
    Sides<InputSize> sizes;
    for (const Side side : bothSides) {
        sizes[side] = inputs[side].size;
        sizes[side].rows = workload.gridInput(side, study.sampling).count();
        sizes[side].partitions = study.inputPartitions[side];
    }
    Plan plan = resolvePlan(study.plan, sizes, study.cluster, settings.how);
    plan.hasEqualities = !settings.equalities.empty();
    return plan;
}

std::shared_ptr<const Joined> joinInputs(const JoinSettings& settings, const Progress& progress,
                                         const Joined* earlier)
{
    Joined joined{.settings = settings};
    if (earlier != nullptr && readAlike(settings, earlier->settings)) {
        joined.inputs = earlier->inputs;
        joined.choice = earlier->choice;
        joined.data = earlier->data;
    } else {
        load(joined, progress);
    }
    joined.workload = buildWorkload(joined.data.rows, settings.condition, progress);
    joined.pairs = joined.rows = joined.workload.pairs;
    if (settings.how != How::Inner || !settings.equalities.empty()) {
        const MatchSurvey matches = surveyMatches(joined.data, settings.condition, progress);
        joined.pairs = matches.pairs;
        joined.rows = matches.rows(settings.how, joined.data);
    }
    return std::make_shared<Joined>(std::move(joined));
}

} // namespace skewscope
