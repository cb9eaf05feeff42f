#include "core/study/joined.h"

namespace skewscope {
namespace {

bool readAlike(const JoinSettings& a, const JoinSettings& b)
{
    return a.inputs == b.inputs && a.crs == b.crs
           && a.condition.onSphere() == b.condition.onSphere();
}

} // namespace

Plan Joined::resolve(const Study& study) const
{
    Sides<InputSize> sizes;
    for (const Side side : bothSides) {
        sizes[side] = {workload.gridInput(side, study.sampling).count(), files[side].bytes,
                       files[side].splittable, study.inputPartitions[side]};
    }
    return resolvePlan(study.plan, sizes, study.cluster);
}

std::shared_ptr<const Joined> joinInputs(const JoinSettings& settings, const Progress& progress,
                                         const Joined* earlier)
{
    Joined joined{.settings = settings};
    Sides<std::shared_ptr<const Dataset>> datasets;
    if (earlier != nullptr && readAlike(settings, earlier->settings)) {
        joined.files = earlier->files;
        joined.choice = earlier->choice;
        datasets = {earlier->workload.sides.left.rows, earlier->workload.sides.right.rows};
    } else {
        const Sources sources = openSources(settings, progress);
        joined.choice = sources.choice;
        for (const Side side : bothSides) {
            const Source& source = sources.sides[side];
            joined.files[side] = {source.bytes(), source.facts().splittable};
            datasets[side] = std::make_shared<Dataset>(source.load(progress));
        }
    }
    joined.workload = buildWorkload(datasets, settings.condition, progress);
    return std::make_shared<Joined>(std::move(joined));
}

} // namespace skewscope
