#include "core/study/sources.h"

namespace skewscope {
namespace {

/// By the majority of its first rows, so that a stray one does not decide.
bool looksLikeDegrees(const Source& source, const Progress& progress)
{
    const Batch batch = source.firstBatch(progress);
    std::ptrdiff_t lead = 0;
    for (std::size_t row = 0; row < batch.size(); ++row) {
        if (!isBlank(batch.kind(row))) {
            lead += degreeRange.covers(batch.box(row)) ? 1 : -1;
        }
    }
    return lead >= 0;
}

/// The CRS of an input that declares none, beside one that is known. It is the same, unless only
/// one of the two is in degrees.
Crs assumeCrs(const Sources& sources, Side side, const Crs& known, const Progress& progress)
{
    const Source& source = sources.sides[side];
    const Source& partner = sources.sides[other(side)];
    const bool inDegrees = looksLikeDegrees(source, progress);
    if (inDegrees == known.isGeographic()
        || (partner.crs() && inDegrees == looksLikeDegrees(partner, progress))) {
        return known;
    }
    if (!inDegrees) {
        throw Error("{}: it declares no CRS, and its coordinates are not degrees like those of {}; "
                    "name its CRS with --{}-crs",
                    oneLine(source.input().path.string()), known.name(), wordFor(side));
    }
    return Crs::wgs84();
}

/// The larger side's CRS, unless the smaller side reaches beyond what that can show.
Crs usualCrs(const Sources& sources, std::span<const Crs> own, const Progress& progress)
{
    const Side smaller = other(sources.largerSide());
    const Crs& from = own[std::to_underlying(smaller)];
    const Crs& to = own[std::to_underlying(sources.largerSide())];
    if (to.isGeographic() || from.matches(to)) {
        return to;
    }
    const Box bounds = sources.sides[smaller].totals(progress).bounds;
    std::array corners{bounds.min(), bounds.max(), Point{bounds.minX, bounds.maxY},
                       Point{bounds.maxX, bounds.minY}};
    if (!from.isGeographic()) {
        CrsTransform(from, Crs::wgs84()).apply(corners);
    }
    if (bounds.isEmpty() || std::ranges::all_of(corners, [&](Point corner) {
            return to.usableArea().holds(corner);
        })) {
        return to;
    }
    return from.isGeographic() ? from : Crs::wgs84();
}

void requireDegrees(const Batch& batch)
{
    for (std::size_t row = 0; row < batch.size(); ++row) {
        if (const Box box = batch.box(row); !box.isEmpty() && !degreeRange.covers(box)) {
            throw Error(
                "a distance with a unit needs longitudes from -180 to 180 and latitudes, but a "
                "geometry lies near "
                "({:.8g}, {:.8g}); name the file's CRS, or give the distance in its own units",
                box.centre().x, box.centre().y);
        }
    }
}

void reconcile(Sources& sources, const JoinSettings& settings, const Progress& progress)
{
    const Sides<std::string> names = settings.names();
    const std::optional<Crs> asked =
        settings.crs.empty() ? std::nullopt : std::optional(Crs(settings.crs));
    CrsChoice& choice = sources.choice;
    std::vector<Crs> own;
    for (const Side side : bothSides) {
        const std::optional<Crs>& declared = sources.sides[side].crs();
        const std::optional<Crs>& partner = sources.sides[other(side)].crs();
        const std::optional<Crs>& known = partner ? partner : asked;
        if (declared) {
            own.push_back(*declared);
        } else if (known) {
            own.push_back(assumeCrs(sources, side, *known, progress));
            if (!known->isGeographic()) {
                choice.findings.push_back(
                    {"crs-assumed", Severity::Info,
                     std::format("{} declares no CRS, and is read as {}.", names[side],
                                 own.back().name()),
                     std::format("If that is wrong, name it with --{}-crs.", wordFor(side))});
            }
        } else {
            return;
        }
    }

    Crs target = asked ? *asked : usualCrs(sources, own, progress);
    if (settings.condition.onSphere() && !target.isGeographic()) {
        if (asked) {
            throw Error("a distance with a unit is measured on the sphere, but {} is projected; "
                        "give the distance in its own units",
                        target.name());
        }
        target = Crs::wgs84();
    }
    for (const Side side : bothSides) {
        const Crs& from = own[std::to_underlying(side)];
        if (!from.matches(target)) {
            sources.sides[side].adjust([transform = std::make_shared<CrsTransform>(from, target)](
                                           Batch& batch) { batch = transform->apply(batch); });
            const std::string what =
                std::format("{} from {} to {}", names[side], from.name(), target.name());
            choice.jobNotes.push_back(
                std::format("Before the join, use ST_Transform to bring {}.", what));
            choice.findings.push_back(
                {"crs-transformed", Severity::Info,
                 std::format("Transformed {}; Sedona does not do that by itself.", what),
                 "Use ST_Transform in the job."});
        }
    }
    choice.crs = target;
}

} // namespace

Sources openSources(const JoinSettings& settings, const Progress& progress)
{
    const Step step(progress, "Opening the files");
    Sources sources{.sides = {Source::open(settings.inputs.left, progress),
                              Source::open(settings.inputs.right, progress)}};
    reconcile(sources, settings, progress);
    if (settings.condition.onSphere()) {
        sources.sides.left.adjust(requireDegrees);
        sources.sides.right.adjust(requireDegrees);
    }
    return sources;
}

} // namespace skewscope
