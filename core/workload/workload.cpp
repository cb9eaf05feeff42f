#include "core/workload/workload.h"

#include "core/base/free_memory.h"
#include "core/base/random.h"
#include "core/geometry/sphere.h"
#include "core/join/kernel.h"
#include "core/workload/curve_sort.h"
#include "core/workload/pair_sample.h"

#include <tbb/parallel_sort.h>

#include <atomic>
#include <bit>
#include <variant>

namespace skewscope {
namespace {

using Items = std::variant<WeightedPoints, WeightedBoxes>;

Box expanded(const Box& box, const Distance& distance)
{
    return distance.onEarth() ? expandedOnSphere(box, distance.length)
                              : box.expanded(distance.length);
}

Dataset expandedBoxes(const Dataset& dataset, const Distance& distance, const Progress& progress)
{
    std::vector<Batch> batches(dataset.batches().size());
    forEachInParallel(batches.size(), [&](std::size_t i) {
        progress.check();
        const Batch& from = dataset.batches()[i];
        for (std::size_t row = 0; row < from.size(); ++row) {
            if (!isBlank(from.kind(row))) {
                batches[i].addBox(expanded(from.box(row), distance));
            } else if (distance.onEarth()) {
                // Sedona expands JTS's empty envelope like any other, and so makes a real box of
                // it.
                const Box box = expanded({0, 0, -1, -1}, distance);
                batches[i].addBox(Box::spanning(box.min(), box.max()));
            } else {
                batches[i].addBlank(Kind::Empty);
            }
        }
    });
    return Dataset(std::move(batches));
}

/// With no trees yet.
WeightedRows placedRows(const std::shared_ptr<const Dataset>& rows, Side side,
                        const Workload& workload, const Progress& progress)
{
    if (workload.isExpanded(side)) {
        return {rows, std::make_shared<Dataset>(
                          expandedBoxes(*rows, workload.condition.distance, progress))};
    }
    return {rows, rows};
}

Items sortedItems(const WeightedRows& rows, const Progress& progress)
{
    return rows.placed->totals().hasShapes()
               ? Items(sortedBoxes(*rows.placed, *rows.rows, progress))
               : Items(sortedPoints(*rows.placed, progress));
}

void plantTree(WeightedRows& rows, Items items, const Progress& progress)
{
    if (auto* points = std::get_if<WeightedPoints>(&items)) {
        rows.points = {std::move(*points), progress};
    } else {
        rows.boxes = {std::get<WeightedBoxes>(std::move(items)), progress};
    }
}

std::uint64_t hashOf(const Box& box)
{
    std::uint64_t hash = 0;
    for (const double edge : {box.minX, box.minY, box.maxX, box.maxY}) {
        hash = Random(hash ^ std::bit_cast<std::uint64_t>(edge)).bits();
    }
    return hash;
}

/// Whether JTS settles the pair from the boxes, or by its shortcuts for a rectangle. Sedona's
/// equals takes none.
bool isQuickInJts(Predicate predicate, Geometry left, Geometry right)
{
    const bool either = predicate == Predicate::Intersects;
    const bool leftLeads = predicate == Predicate::Contains || predicate == Predicate::Covers;
    const bool rightLeads = predicate == Predicate::Within || predicate == Predicate::CoveredBy;
    return ((either || leftLeads) && left.kind() == Kind::Rectangle)
           || ((either || rightLeads) && right.kind() == Kind::Rectangle)
           || (predicate != Predicate::Equals && !boxesAllow(predicate, left.box(), right.box()));
}

void addAtomically(Weight& total, const Weight& weight)
{
    std::atomic_ref(total.candidates) += weight.candidates;
    std::atomic_ref(total.results) += weight.results;
    if (weight.shapeTests > 0) {
        std::atomic_ref(total.shapeTests) += weight.shapeTests;
        std::atomic_ref(total.vertices) += weight.vertices;
    }
}

/// Joins two sides' sorted items, and weighs them with what it finds. In that order the probes of
/// a batch are neighbours, so the index stays in the cache.
template <typename Indexed, typename Probing>
class Weigher {
public:
    Weigher(const Workload& workload, Indexed& indexed, Probing& probing, PairSample& overlaps)
        : m_workload(workload)
        , m_probeSide(workload.largerSide())
        , m_indexed(indexed)
        , m_probing(probing)
        , m_overlaps(overlaps)
        , m_indexedWeights(indexed.size(), Weight())
    {
    }

    /// Gives the number of results.
    std::uint64_t weigh(const Progress& progress)
    {
        Step step(progress, "Joining", m_probing.size());
        const Side indexSide = other(m_probeSide);
        const Index index(gather(m_indexed, 0, m_indexed.size(), indexSide, progress), indexSide,
                          m_workload.placedCondition(), m_probing.size(), progress);
        std::atomic<std::uint64_t> results = 0;
        const std::size_t chunk =
            chunkCount(std::clamp<std::size_t>(m_probing.size() / 64, 1, Batch::usualRows),
                       Probing::stretchItems)
            * Probing::stretchItems;
        forChunksInParallel(m_probing.size(), chunk, [&](std::size_t first, std::size_t last) {
            Probes probes{gather(m_probing, first, last, m_probeSide, progress), first,
                          std::vector<Weight>(last - first)};
            std::uint64_t found = 0;
            index.probe(probes.rows, [&](const Candidates& candidates) {
                found += candidates.matches();
                probes.overlaps.clear();
                fold(candidates, index.rows(), probes);
                m_overlaps.add(probes.overlaps);
            });
            results += found;
            m_probing.setWeights(first, probes.weights);
            step.advance(last - first);
        });
        m_indexed.setWeights(0, m_indexedWeights);
        return results;
    }

private:
    /// A stretch of the probing items.
    struct Probes {
        Batch rows;
        std::size_t first;
        std::vector<Weight> weights;
        std::vector<WeightedBox> overlaps;
    };

    static Batch gather(const WeightedPoints& items, std::size_t first, std::size_t last,
                        Side /*side*/, const Progress& /*progress*/)
    {
        Batch batch;
        batch.addPoints(items.points().subspan(first, last - first));
        return batch;
    }

    Batch gather(const WeightedBoxes& items, std::size_t first, std::size_t last, Side side,
                 const Progress& progress) const
    {
        const Dataset& dataset = *m_workload.sides[side].placed;
        Batch batch;
        for (std::size_t item = first; item < last; ++item) {
            if (batch.size() % Batch::usualRows == 1) {
                progress.check();
                batch.reserve(last - first, batch);
            }
            addRowOf(items[item], dataset, batch);
        }
        return batch;
    }

    void fold(const Candidates& candidates, const Batch& indexRows, Probes& probes)
    {
        const Side indexSide = other(m_probeSide);
        const Predicate predicate = m_workload.placedCondition().predicate;
        const Predicate fromIndex = indexSide == Side::Left ? predicate : converse(predicate);
        const bool measuresShapes = m_workload.condition.hasDistance()
                                    && (m_workload.sides.left.rows->totals().hasShapes()
                                        || m_workload.sides.right.rows->totals().hasShapes());
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const Geometry a{&indexRows, candidates.rows[indexSide][i]};
            const Geometry b{&probes.rows, candidates.rows[m_probeSide][i]};
            const auto probe = static_cast<std::uint32_t>(probes.first + b.row);

            Weight weight{.candidates = 1, .results = candidates.matched[i]};
            if (measuresShapes && weight.results == 1) {
                weight.shapeTests = 1;
                weight.vertices =
                    static_cast<float>(m_indexed.vertices(a.row) + m_probing.vertices(probe));
            } else if (!isQuickInJts(fromIndex, a, b)) {
                weight.shapeTests = 1;
                weight.vertices = static_cast<float>(a.vertexCount() + b.vertexCount());
            }

            const Footprint indexed = m_indexed.footprint(a.row);
            const Footprint probing = m_probing.footprint(probe);
            const Footprint overlap = indexed.overlap(probing);
            if (overlap == probing) {
                probes.weights[b.row] += weight;
            } else if (overlap == indexed) {
                addAtomically(m_indexedWeights[a.row], weight);
            } else if (const WeightedBox pair = PairSample::pair(overlap, weight, a.row, probe);
                       m_overlaps.wants(pair)) {
                probes.overlaps.push_back(pair);
            }
        }
    }

    const Workload& m_workload;
    Side m_probeSide;
    Indexed& m_indexed;
    Probing& m_probing;
    PairSample& m_overlaps;
    BulkVector<Weight> m_indexedWeights;
};

/// Sedona's results for a distance join come before the distance is measured, so this counts anew.
std::uint64_t countWithinDistance(const Workload& workload, const Progress& progress)
{
    const Dataset& probes = *workload.sides[workload.largerSide()].rows;
    const Side indexSide = other(workload.largerSide());
    Step step(progress, "Measuring distances", probes.size());
    const Index index(workload.sides[indexSide].rows->merged(progress), indexSide,
                      workload.condition, probes.size(), progress);
    std::atomic<std::uint64_t> pairs = 0;
    forEachInParallel(probes.batches().size(), [&](std::size_t i) {
        pairs += index.count(probes.batches()[i]);
        step.advance(probes.batches()[i].size());
    });
    return pairs;
}

} // namespace

Sums WeightedRows::sum(const Window& window) const
{
    Sums sums = points.sum(window);
    sums += boxes.sum(window);
    return sums;
}

GridInput Workload::gridInput(Side side, const Sampling& sampling, const Scale& scale) const
{
    std::optional<Box> bounds = scale.bounds[side];
    if (bounds && isExpanded(side)) {
        bounds = expanded(*bounds, condition.distance);
    }
    // Taking all rows stands for the RDD API, which alone can do that.
    const bool hasPartners = uniform && uniform->side == side;
    if (hasPartners) {
        (bounds ? *bounds : bounds.emplace()).include(sides[side].placed->totals().bounds);
    }
    return {hasPartners ? *uniform->placed : *sides[side].placed,
            condition.hasDistance() || sampling.allRows, scale.weights[side], bounds};
}

Workload buildWorkload(const Sides<std::shared_ptr<const Dataset>>& datasets,
                       const Condition& condition, const Progress& progress,
                       std::size_t mostOverlaps, Side firstSide)
{
    Workload workload{.condition = condition, .firstSide = firstSide};
    Sides<Items> items;
    for (const Side side : bothSides) {
        workload.sides[side] = placedRows(datasets[side], side, workload, progress);
        items[side] = sortedItems(workload.sides[side], progress);
    }

    returnFreeMemory();
    PairSample overlaps(mostOverlaps);
    workload.pairs = std::visit(
        [&](auto& indexed, auto& probing) {
            return Weigher(workload, indexed, probing, overlaps).weigh(progress);
        },
        items[other(workload.largerSide())], items[workload.largerSide()]);
    if (condition.hasDistance()) {
        workload.pairs = countWithinDistance(workload, progress);
    }

    workload.exact = overlaps.isComplete();
    workload.overlaps = {sortedBoxes(overlaps.take(), progress), progress};
    for (const Side side : bothSides) {
        plantTree(workload.sides[side], std::move(items[side]), progress);
    }
    return workload;
}

UniformSample uniformSampleOf(const Workload& workload, Side side,
                              const std::shared_ptr<const Dataset>& sample,
                              const Progress& progress)
{
    std::vector<std::uint64_t> partners;
    for (const Batch& batch : workload.sides[side].rows->batches()) {
        for (std::size_t row = 0; row < batch.size(); ++row) {
            partners.push_back(hashOf(batch.box(row)));
        }
    }
    tbb::parallel_sort(partners);
    const auto isStranger = [&](Geometry row) {
        return !std::ranges::binary_search(partners, hashOf(row.box()));
    };
    WeightedRows strangers =
        placedRows(std::make_shared<Dataset>(sample->filtered(isStranger, progress)), side,
                   workload, progress);
    plantTree(strangers, sortedItems(strangers, progress), progress);
    return {side, placedRows(sample, side, workload, progress).placed, std::move(strangers)};
}

Window windowOf(const Grid& grid, const Cell& cell)
{
    Window window{.max = cell.reach.max(), .pointMax = cell.pointReach().max()};
    (grid.isQuad() ? window.quadMin : window.min) = cell.reach.min();
    return window;
}

} // namespace skewscope
