#include "core/advice/join_findings.h"

#include "core/geometry/bulk.h"
#include "core/join/refiner.h"

#include <cmath>

namespace skewscope {
namespace {

Box reachOf(const RowSurvey& survey, const Condition& condition)
{
    return condition.hasDistance() ? searchBox(condition.distance, survey.totals.bounds)
                                   : survey.totals.bounds;
}

/// Whether hardly any of its rows meet `box` as they are, and most would the other way round.
bool meetsOnlySwapped(const RowSurvey& survey, const Box& box)
{
    std::size_t asItIs = 0;
    std::size_t swapped = 0;
    for (const Tally::Example& row : survey.sample) {
        asItIs += box.meets(row.place) ? 1U : 0U;
        swapped += box.meets(row.place.swapped()) ? 1U : 0U;
    }
    return 2 * swapped > survey.sample.size() && 20 * asItIs < swapped;
}

std::string describe(const Box& box)
{
    return std::format("from {} to {}", formatPoint(box.min()), formatPoint(box.max()));
}

} // namespace

Findings extentFindings(const Sides<RowSurvey>& surveys, const Sides<Subject>& subjects,
                        const Condition& condition)
{
    const Sides<Box> bounds{surveys.left.totals.bounds, surveys.right.totals.bounds};
    if (bounds.left.isEmpty() || bounds.right.isEmpty()) {
        return {};
    }
    Findings findings;
    // Points are the likelier to have been typed the wrong way round.
    const Side first = surveys.left.totals.hasShapes() ? Side::Right : Side::Left;
    for (const Side side : {first, other(first)}) {
        if (meetsOnlySwapped(surveys[side], reachOf(surveys[other(side)], condition))) {
            findings.push_back(
                {"swapped-axes", Severity::Warning,
                 std::format("{} meets {} only if its x and y are swapped, so one of the two has "
                             "its axes the wrong way round.",
                             subjects[side].name, subjects[other(side)].name),
                 "Put the longitude or easting first, by naming the columns or with "
                 "ST_FlipCoordinates.",
                 subjects[side].evidence(surveys[side].all)});
            break;
        }
    }
    if (!reachOf(surveys.left, condition).meets(bounds.right)) {
        findings.push_back(
            {"extents-apart", Severity::Warning,
             std::format("The inputs do not meet: {} lies {}, and {} {}.", subjects.left.name,
                         describe(bounds.left), subjects.right.name, describe(bounds.right)),
             "Check the CRS and the order of the axes of each.",
             subjects[first].evidence(surveys[first].all)});
    }
    return findings;
}

Findings matchFindings(const MatchSurvey& survey, const JoinedRows& joined,
                       const Sides<Subject>& subjects, Side main, const Condition& condition)
{
    const auto some = [&](const Tally& tally, Side side) {
        return std::format("{} of {} ({})", formatCount(tally.count, "row"), subjects[side].name,
                           formatShare(static_cast<double>(tally.count)
                                       / static_cast<double>(joined.rows[side]->size())));
    };
    const auto verb = [](const Tally& tally, std::string_view one, std::string_view many) {
        return tally.count == 1 ? one : many;
    };
    Findings findings;
    if (const Tally& lost = survey.onEdge; lost.count > 0) {
        const bool isContains = condition.predicate == Predicate::Contains;
        const Side inner = innerSide(condition.predicate).value_or(Side::Left);
        findings.push_back(
            {"on-edge", Severity::Warning,
             std::format("{} {} exactly on an outline of {}, and so {} lost by {}.",
                         some(lost, inner), verb(lost, "lies", "lie"), subjects[other(inner)].name,
                         verb(lost, "is", "are"), wordFor(condition.predicate)),
             std::format("Use {}, which matches a row on a shared edge twice.",
                         wordFor(isContains ? Predicate::Covers : Predicate::CoveredBy)),
             subjects[inner].evidence(lost)});
    }
    for (const Side side : {main, other(main)}) {
        if (const Tally& alone = survey.unmatched[side]; alone.count > 0) {
            findings.push_back(
                {"unmatched",
                 survey.pairs == 0 && side == main ? Severity::Warning : Severity::Info,
                 std::format("{} {} nothing.", some(alone, side), verb(alone, "matches", "match")),
                 "", subjects[side].evidence(alone)});
        }
    }
    if (const Tally& repeated = survey.repeated[main]; repeated.count > 0) {
        findings.push_back(
            {"multiple-matches", Severity::Info,
             std::format("{} {} more than one row of {}.", some(repeated, main),
                         verb(repeated, "matches", "match"), subjects[other(main)].name),
             "", subjects[main].evidence(repeated)});
    }
    return findings;
}

Findings centroidFindings(const Sides<Subject>& subjects, const Sides<Batch>& samples,
                          const Batch& places, const Condition& condition)
{
    Names names;
    for (const Side side : bothSides) {
        if (samples[side].hasShapes()) {
            names.push_back(subjects[side].name);
        }
    }
    if (!condition.onEarth() || names.empty()) {
        return {};
    }
    std::vector<Box> centres;
    for (std::size_t row = 0; row < std::min(places.size(), Batch::usualRows); ++row) {
        if (!isBlank(places.kind(row))) {
            centres.push_back(Box::at(places.box(row).centre()));
        }
    }
    if (centres.empty()) {
        return {};
    }
    constexpr double allButMiddle = 0.45;
    const Point centre = bulkOf(centres, allButMiddle).centre();
    const int zone = std::clamp(static_cast<int>(std::floor((centre.x + 180) / 6)) + 1, 1, 60);
    return {{"centroid-distance", Severity::Warning,
             std::format("As in Sedona, a distance in metres is measured to the centroids of the "
                         "shapes of {}, and not to their nearest edges.",
                         joinWords(names, " and ")),
             std::format("For the least distance, join in a projected CRS, such as the UTM zone "
                         "round {}: --crs EPSG:{} --distance {}.",
                         formatPoint(centre), (centre.y < 0 ? 32'700 : 32'600) + zone,
                         condition.distance.length)}};
}

} // namespace skewscope
