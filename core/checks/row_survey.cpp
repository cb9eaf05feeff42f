#include "core/checks/row_survey.h"

#include "core/base/random.h"
#include "core/geometry/bulk.h"

#include <ranges>

namespace skewscope {
namespace {

constexpr Box zero = Box::at({0, 0});

void addRange(const Box& box, RowId id, RowSurvey& survey)
{
    if (degreeRange.covers(box.swapped())) {
        survey.pastPole.add(id, box);
    } else if (Box{-180, -90, 360, 90}.covers(box)) {
        survey.past180.add(id, box);
    } else {
        survey.outOfRange.add(id, box);
    }
}

/// What one batch shows by itself.
RowSurvey surveyBatch(const Batch& batch, const Origin& origin, double sampleShare, Depth depth,
                      const Progress& progress)
{
    RowSurvey survey;
    survey.totals.add(batch);
    survey.blanks.add(batch, origin);
    const Geos geos(progress.silent());
    for (std::uint32_t row = 0; row < batch.size(); ++row) {
        if (isBlank(batch.kind(row))) {
            continue;
        }
        const Box box = batch.box(row);
        const RowId id = origin[row];
        if (survey.all.count < Tally::mostExamples) {
            survey.all.add(id, box);
        }
        if (!degreeRange.covers(box)) {
            addRange(box, id, survey);
        }
        if (box == zero) {
            survey.zeros.add(id, box);
        } else if (Random(id.row + (std::uint64_t{id.part} << 40U)).share() <= sampleShare) {
            survey.sample.push_back({id, box});
        }
        if (batch.kind(row) != Kind::Point && depth == Depth::Full) {
            progress.check();
            survey.shapes.add({&batch, row}, id, geos);
        }
    }
    return survey;
}

void merge(const RowSurvey& some, RowSurvey& all)
{
    all.totals.add(some.totals);
    all.blanks.add(some.blanks);
    all.shapes.add(some.shapes);
    for (const auto tally : {&RowSurvey::zeros, &RowSurvey::pastPole, &RowSurvey::past180,
                             &RowSurvey::outOfRange, &RowSurvey::all}) {
        (all.*tally).add(some.*tally);
    }
    all.sample.append_range(some.sample);
}

/// Whether, on either axis, rows a small share of the input apart lie far closer than any two do.
bool showsOrder(std::span<const Box> boxes, const Box& bulk)
{
    constexpr std::size_t leastRows = 100;
    if (boxes.size() < leastRows) {
        return false;
    }
    const auto gap = [&](std::size_t a, std::size_t b) {
        const auto placeOf = [&](std::size_t row) {
            const Point centre = boxes[row].centre();
            return Point{std::clamp(centre.x, bulk.minX, bulk.maxX),
                         std::clamp(centre.y, bulk.minY, bulk.maxY)};
        };
        return Box::spanning(placeOf(a), placeOf(b));
    };
    const std::size_t step = boxes.size() / 400 + 1;
    Random random(1);
    Point near{};
    Point any{};
    for (std::size_t row = step; row < boxes.size(); ++row) {
        const Box between = gap(row, row - step);
        const Box byChance = gap(row, random.below(boxes.size()));
        near = {near.x + between.width(), near.y + between.height()};
        any = {any.x + byChance.width(), any.y + byChance.height()};
    }
    return 4 * near.x < any.x || 4 * near.y < any.y;
}

/// Draws what the sample shows, and gives the box that outliers lie beyond.
Box readSample(RowSurvey& survey)
{
    std::ranges::sort(survey.sample, {}, &Tally::Example::id);
    const auto boxes = survey.sample | std::views::transform(&Tally::Example::place)
                       | std::ranges::to<std::vector>();
    const auto spanOf = [](const Box& box) { return std::max(box.width(), box.height()); };
    constexpr std::size_t leastRows = 10;
    const double oneRow = 1.5 / static_cast<double>(boxes.size());
    const Box wide = bulkOf(boxes, boxes.size() < leastRows ? 0 : std::max(0.02, oneRow));
    const Box narrow = bulkOf(boxes, boxes.size() < leastRows ? 0 : 0.2);
    // Strays that are too many to trim off the wide box make it far larger than the narrow one.
    const bool hasManyStrays = spanOf(narrow) > 0 && spanOf(wide) > 50 * spanOf(narrow);
    survey.bulk = hasManyStrays ? narrow : wide;
    survey.isSorted = showsOrder(boxes, survey.bulk);
    const double margin = (hasManyStrays ? 20 : 2) * spanOf(survey.bulk);
    return margin > 0 ? survey.bulk.expanded(margin) : wholePlane;
}

} // namespace

void BlankSurvey::add(const Batch& batch, const Origin& origin)
{
    if (std::ranges::count_if(batch.kinds(), [](Kind kind) { return isBlank(kind); }) == 0) {
        return;
    }
    const std::array byKind{&nulls, &empties, &notFinite};
    for (std::size_t row = 0; row < batch.size(); ++row) {
        if (isBlank(batch.kind(row))) {
            byKind.at(std::to_underlying(batch.kind(row)))->add(origin[row], {});
        }
    }
}

void BlankSurvey::add(const BlankSurvey& survey)
{
    nulls.add(survey.nulls);
    empties.add(survey.empties);
    notFinite.add(survey.notFinite);
}

RowSurvey surveyRows(const Scan& scan, const Progress& progress, Depth depth)
{
    constexpr double sampleRows = 20'000;
    const double sampleShare = sampleRows / static_cast<double>(scan.expectedRows + 1);
    RowSurvey survey;
    const bool isFull = depth == Depth::Full;
    StackFinder stacks(isFull ? scan.expectedRows : 0);
    std::mutex mutex;
    scan.run([&](const Batch& batch, const Origin& origin) {
        if (isFull) {
            stacks.mark(batch);
        }
        const RowSurvey some = surveyBatch(batch, origin, sampleShare, depth, progress);
        const std::scoped_lock lock(mutex);
        merge(some, survey);
    });
    survey.all.count = survey.totals.rows();
    survey.all.place = survey.totals.bounds;

    const Box usual = readSample(survey);
    if (!isFull || (survey.totals.count(Kind::Point) < 2 && usual.covers(survey.totals.bounds))) {
        return survey;
    }
    scan.run([&](const Batch& batch, const Origin& origin) {
        stacks.count(batch, origin);
        Tally outliers;
        for (std::size_t row = 0; row < batch.size(); ++row) {
            if (const Box box = batch.box(row);
                !usual.covers(box) && !box.isEmpty() && box != zero) {
                outliers.add(origin[row], box);
            }
        }
        const std::scoped_lock lock(mutex);
        survey.outliers.add(outliers);
    });
    survey.stacks = stacks.stacks();
    return survey;
}

} // namespace skewscope
