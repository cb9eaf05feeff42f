#include "core/study/joined.h"

namespace skewscope {
namespace {

InputFacts factsOf(const Sources& sources, const Sides<RowTotals>& totals)
{
    InputFacts facts{.choice = sources.choice};
    for (const Side side : bothSides) {
        facts.files[side] = {sources.sides[side].bytes(), sources.sides[side].facts().splittable,
                             totals[side]};
    }
    return facts;
}

bool readAlike(const JoinSettings& a, const JoinSettings& b)
{
    return a.inputs == b.inputs && a.crs == b.crs
           && a.condition.onSphere() == b.condition.onSphere();
}

} // namespace

Plan InputFacts::resolve(const Study& study) const
{
    Sides<InputSize> sizes;
    for (const Side side : bothSides) {
        const std::uint64_t rows = GridInput::countOf(
            files[side].totals, keepsNulls(study.join.condition, study.sampling));
        sizes[side] = {rows, files[side].bytes, files[side].splittable,
                       study.inputPartitions[side]};
    }
    return resolvePlan(study.plan, sizes, study.cluster);
}

std::shared_ptr<const Joined> joinInputs(const JoinSettings& settings, const Progress& progress,
                                         const Joined* earlier)
{
    InputFacts facts;
    Sides<std::shared_ptr<const Dataset>> datasets;
    if (earlier != nullptr && readAlike(settings, earlier->settings)) {
        facts = earlier->facts;
        datasets = {earlier->workload.sides.left.rows, earlier->workload.sides.right.rows};
    } else {
        const Sources sources = openSources(settings, progress);
        for (const Side side : bothSides) {
            datasets[side] = std::make_shared<Dataset>(sources.sides[side].load(progress));
        }
        facts = factsOf(sources, {datasets.left->totals(), datasets.right->totals()});
    }
    return std::make_shared<Joined>(settings, std::move(facts),
                                    buildWorkload(datasets, settings.condition, progress));
}

} // namespace skewscope
