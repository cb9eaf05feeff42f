#include "core/workload/workload.h"

#include "core/geometry/sphere.h"
#include "core/join/kernel.h"
#include "core/workload/curve_sort.h"
#include "core/workload/pair_sample.h"

#include <atomic>
#include <variant>

namespace skewscope {
namespace {

using Items = std::variant<BulkVector<WeightedPoint>, BulkVector<WeightedBox>>;

Dataset expandedBoxes(const Dataset& dataset, const Distance& distance, const Progress& progress)
{
    std::vector<Batch> batches(dataset.batches().size());
    forEachInParallel(batches.size(), [&](std::size_t i) {
        progress.check();
        const Batch& from = dataset.batches()[i];
        for (std::size_t row = 0; row < from.size(); ++row) {
            const bool blank = isBlank(from.kind(row));
            if (distance.onEarth()) {
                // Sedona expands JTS's empty envelope like any other, and so makes a real box of
                // it.
                const Box box =
                    expandedOnSphere(blank ? Box{0, 0, -1, -1} : from.box(row), distance.length);
                batches[i].addBox(Box::spanning(box.min(), box.max()));
            } else if (blank) {
                batches[i].addBlank(Kind::Empty);
            } else {
                batches[i].addBox(from.box(row).expanded(distance.length));
            }
        }
    });
    return Dataset(std::move(batches));
}

/// Whether JTS settles the pair from the boxes, or by its shortcuts for a rectangle.
bool isQuickInJts(Predicate predicate, Geometry left, Geometry right)
{
    const bool either = predicate == Predicate::Intersects;
    const bool leftLeads = predicate == Predicate::Contains || predicate == Predicate::Covers;
    const bool rightLeads = predicate == Predicate::Within || predicate == Predicate::CoveredBy;
    return ((either || leftLeads) && left.kind() == Kind::Rectangle)
           || ((either || rightLeads) && right.kind() == Kind::Rectangle)
           || !boxesAllow(predicate, left.box(), right.box());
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
    Weigher(const Workload& workload, BulkVector<Indexed>& indexed, BulkVector<Probing>& probing,
            PairSample& overlaps)
        : m_workload(workload)
        , m_probeSide(workload.largerSide())
        , m_indexed(indexed)
        , m_probing(probing)
        , m_overlaps(overlaps)
    {
    }

    /// Gives the number of results.
    std::uint64_t weigh(const Progress& progress)
    {
        Step step(progress, "Joining", m_probing.size());
        const Side indexSide = other(m_probeSide);
        const Index index(gather<Indexed>(m_indexed, indexSide, progress), indexSide,
                          m_workload.placedCondition(), m_probing.size(), progress);
        std::atomic<std::uint64_t> results = 0;
        const std::size_t chunk =
            std::clamp<std::size_t>(m_probing.size() / 64, 1, Batch::usualRows);
        forChunksInParallel(m_probing.size(), chunk, [&](std::size_t first, std::size_t last) {
            const std::span<Probing> items = std::span(m_probing).subspan(first, last - first);
            const Batch batch = gather<Probing>(items, m_probeSide, progress);
            std::vector<WeightedBox> overlaps;
            index.probe(batch, [&](const Candidates& candidates) {
                results += candidates.matches();
                overlaps.clear();
                fold(candidates, index.rows(), batch, first, overlaps);
                m_overlaps.add(overlaps);
            });
            step.advance(items.size());
        });
        return results;
    }

private:
    template <typename Item>
    Batch gather(std::span<const Item> items, Side side, const Progress& progress) const
    {
        const Dataset& dataset = *m_workload.sides[side].placed;
        Batch batch;
        for (const Item& item : items) {
            if (batch.size() % Batch::usualRows == 1) {
                progress.check();
                batch.reserve(items.size(), batch);
            }
            addRowOf(item, dataset, batch);
        }
        return batch;
    }

    /// Of the row itself, even where its box stands in for it.
    template <typename Item>
    std::size_t ownVertices(const Item& item, Side side) const
    {
        if constexpr (std::is_same_v<Item, WeightedPoint>) {
            return 1;
        } else {
            const Dataset& rows = *m_workload.sides[side].rows;
            return rows.totals().hasShapes() ? rows[item.row].vertexCount() : 1;
        }
    }

    void fold(const Candidates& candidates, const Batch& indexRows, const Batch& probeRows,
              std::size_t firstProbe, std::vector<WeightedBox>& overlaps)
    {
        const Side indexSide = other(m_probeSide);
        const Predicate predicate = m_workload.placedCondition().predicate;
        const Predicate fromIndex = indexSide == Side::Left ? predicate : converse(predicate);
        const bool measuresShapes = m_workload.condition.hasDistance()
                                    && (m_workload.sides.left.rows->totals().hasShapes()
                                        || m_workload.sides.right.rows->totals().hasShapes());
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const Geometry a{&indexRows, candidates.rows[indexSide][i]};
            const Geometry b{&probeRows, candidates.rows[m_probeSide][i]};
            Indexed& indexed = m_indexed[a.row];
            Probing& probing = m_probing[firstProbe + b.row];

            Weight weight{.candidates = 1, .results = candidates.matched[i]};
            if (measuresShapes && weight.results == 1) {
                weight.shapeTests = 1;
                weight.vertices = static_cast<float>(ownVertices(indexed, indexSide)
                                                     + ownVertices(probing, m_probeSide));
            } else if (!isQuickInJts(fromIndex, a, b)) {
                weight.shapeTests = 1;
                weight.vertices = static_cast<float>(a.vertexCount() + b.vertexCount());
            }

            const Footprint overlap = indexed.footprint().overlap(probing.footprint());
            if (overlap == probing.footprint()) {
                probing.weight += weight;
            } else if (overlap == indexed.footprint()) {
                addAtomically(indexed.weight, weight);
            } else if (const WeightedBox pair = PairSample::pair(
                           overlap, weight, a.row, static_cast<std::uint32_t>(firstProbe + b.row));
                       m_overlaps.wants(pair)) {
                overlaps.push_back(pair);
            }
        }
    }

    const Workload& m_workload;
    Side m_probeSide;
    BulkVector<Indexed>& m_indexed;
    BulkVector<Probing>& m_probing;
    PairSample& m_overlaps;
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

GridInput Workload::gridInput(Side side, const Sampling& sampling) const
{
    // Taking all rows stands for the RDD API, which alone can do that.
    return {*sides[side].placed, condition.hasDistance() || sampling.allRows};
}

Work<std::uint64_t, double> Workload::totalWork() const
{
    Sums sums = overlaps.total();
    for (const Side side : bothSides) {
        sums += sides[side].sum({});
    }
    return sums.work;
}

Workload buildWorkload(const Sides<std::shared_ptr<const Dataset>>& datasets,
                       const Condition& condition, const Progress& progress,
                       std::size_t mostOverlaps)
{
    Workload workload{.condition = condition};
    Sides<Items> items;
    for (const Side side : bothSides) {
        WeightedRows& rows = workload.sides[side];
        rows.rows = rows.placed = datasets[side];
        if (side == Side::Left && condition.hasDistance()) {
            rows.placed =
                std::make_shared<Dataset>(expandedBoxes(*rows.rows, condition.distance, progress));
        }
        items[side] = rows.placed->totals().hasShapes()
                          ? Items(sortedBoxes(*rows.placed, progress))
                          : Items(sortedPoints(*rows.placed, progress));
    }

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
        if (auto* points = std::get_if<BulkVector<WeightedPoint>>(&items[side])) {
            workload.sides[side].points = {std::move(*points), progress};
        } else {
            workload.sides[side].boxes = {std::get<BulkVector<WeightedBox>>(std::move(items[side])),
                                          progress};
        }
    }
    return workload;
}

Window windowOf(const Grid& grid, const Cell& cell)
{
    Window window{.max = cell.reach.max(), .pointMax = cell.pointReach().max()};
    (grid.isQuad() ? window.quadMin : window.min) = cell.reach.min();
    return window;
}

} // namespace skewscope
