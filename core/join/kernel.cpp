#include "core/join/kernel.h"

#include "core/base/parallel.h"
#include "core/join/interior_map.h"
#include "core/join/refiner.h"
#include "core/join/relation.h"
#include "core/join/select.h"

#include <numeric>
#include <ranges>

namespace skewscope {
namespace {

BulkVector<Box> searchBoxes(const Batch& rows, const Condition& condition, const Progress& progress)
{
    BulkVector<Box> boxes(condition.hasDistance() || !rows.hasShapes() ? rows.size() : 0);
    forChunksInParallel(boxes.size(), Batch::usualRows, [&](std::size_t first, std::size_t last) {
        progress.check();
        for (std::size_t row = first; row < last; ++row) {
            const Box box = rows.box(row);
            boxes[row] = condition.hasDistance() && !box.isEmpty()
                             ? searchBox(condition.distance, box)
                             : box;
        }
    });
    return boxes;
}

} // namespace

std::size_t Candidates::matches() const
{
    return std::accumulate(matched.begin(), matched.end(), 0U);
}

Index::Index(Batch rows, Side side, const Condition& condition, std::uint64_t expectedProbes,
             const Progress& progress)
    : m_rows(std::move(rows))
    , m_side(side)
    , m_condition(side == Side::Left ? condition : condition.swapped())
    , m_progress(progress.silent())
    , m_searchBoxes(searchBoxes(m_rows, condition, progress))
    , m_boxIndex(m_searchBoxes.empty() ? m_rows.boxes() : m_searchBoxes, expectedProbes, progress)
    , m_operand(std::make_unique<Operand>(m_rows, condition, progress))
    , m_expectedProbes(expectedProbes)
{
}

Index::~Index() = default;

/// One batch's way through the index.
class Index::Probe {
public:
    Probe(const Index& index, const Batch& batch, const Sink& sink)
        : m_index(index)
        , m_sink(sink)
        , m_probes(batch, index.m_condition, index.m_progress)
        , m_refiner(index.m_condition, *index.m_operand, m_probes, index.m_progress)
    {
    }

    /// `interiors` may be null.
    template <typename Place>
    void run(std::span<const Place> places, const InteriorMap* interiors)
    {
        if (interiors != nullptr) {
            lookUp(*interiors, places);
        } else {
            m_index.m_boxIndex.query(places, std::bind_front(&Probe::refine, this));
        }
    }

private:
    /// Settles the places that `interiors` can, and filters the rest.
    template <typename Place>
    void lookUp(const InteriorMap& interiors, std::span<const Place> places)
    {
        BulkVector<std::uint32_t> found(places.size());
        BulkVector<std::uint32_t> chosen(places.size());
        BulkVector<std::uint32_t> rows(BoxIndex::mostPairs);
        const auto all = std::views::iota(0U, static_cast<std::uint32_t>(places.size()));
        interiors.lookUp(places, found);

        if (holdsInside(m_index.m_condition.predicate)) {
            m_matched.fill(1);
            const Rows inside = select(
                all, [&](std::uint32_t i) { return found[i] >= InteriorMap::firstRow; }, chosen);
            for (const Rows some : inside | std::views::chunk(rows.size())) {
                std::ranges::transform(some, rows.begin(), [&](std::uint32_t i) {
                    return found[i] - InteriorMap::firstRow;
                });
                send(some, Rows(rows).first(some.size()));
            }
        }

        const Rows rest =
            select(all, [&](std::uint32_t i) { return found[i] == InteriorMap::mixed; }, chosen);
        BulkVector<Place> restPlaces(rest.size());
        std::ranges::transform(rest, restPlaces.begin(),
                               [&](std::uint32_t i) { return places[i]; });
        m_index.m_boxIndex.query(restPlaces, [&](Rows amongRest, Rows indexRows) {
            std::ranges::transform(amongRest, rows.begin(),
                                   [&](std::uint32_t i) { return rest[i]; });
            refine(Rows(rows).first(amongRest.size()), indexRows);
        });
    }

    void refine(Rows probeRows, Rows indexRows)
    {
        m_refiner.refine(indexRows, probeRows, std::span(m_matched).first(probeRows.size()));
        send(probeRows, indexRows);
    }

    void send(Rows probeRows, Rows indexRows) const
    {
        m_sink({m_index.m_side == Side::Left ? Sides{indexRows, probeRows}
                                             : Sides{probeRows, indexRows},
                std::span(m_matched).first(probeRows.size())});
    }

    const Index& m_index;
    const Sink& m_sink;
    Operand m_probes;
    Refiner m_refiner;
    std::array<std::uint8_t, BoxIndex::mostPairs> m_matched{};
};

void Index::probe(const Batch& batch, const Sink& sink, Wanted wanted) const
{
    Probe probe(*this, batch, sink);
    const InteriorMap* map = wanted == Wanted::Matches ? interiors(batch) : nullptr;
    if (batch.hasShapes()) {
        probe.run(batch.boxes(), map);
    } else {
        probe.run(batch.points(), map);
    }
}

const InteriorMap* Index::interiors(const Batch& probes) const
{
    if (!m_condition.hasDistance() && !m_interiorsClaimed && !m_interiorsClaimed.exchange(true)) {
        m_ownedInteriors = InteriorMap::ifWorthwhile({m_rows, m_boxIndex, m_operand->areas()},
                                                     m_expectedProbes, probes, m_progress);
        m_interiors = m_ownedInteriors.get();
    }
    return m_interiors;
}

std::uint64_t Index::count(const Batch& batch) const
{
    std::uint64_t pairs = 0;
    probe(
        batch, [&](const Candidates& candidates) { pairs += candidates.matches(); },
        Wanted::Matches);
    return pairs;
}

} // namespace skewscope
