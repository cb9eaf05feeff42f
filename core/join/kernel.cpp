#include "core/join/kernel.h"

#include "core/base/parallel.h"
#include "core/join/refiner.h"

#include <numeric>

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
    , m_condition(condition)
    , m_progress(progress.silent())
    , m_searchBoxes(searchBoxes(m_rows, condition, progress))
    , m_boxIndex(m_searchBoxes.empty() ? m_rows.boxes() : m_searchBoxes, expectedProbes, progress)
    , m_operand(std::make_unique<Operand>(m_rows, condition, progress))
{
}

Index::~Index() = default;

void Index::probe(const Batch& batch, const Sink& sink) const
{
    const Operand probes(batch, m_condition, m_progress);
    const bool indexIsLeft = m_side == Side::Left;
    Refiner refiner(m_condition, indexIsLeft ? *m_operand : probes,
                    indexIsLeft ? probes : *m_operand, m_progress);
    std::array<std::uint8_t, BoxIndex::mostPairs> matched{};
    m_boxIndex.query(batch, [&](Rows probeRows, Rows indexRows) {
        const Sides<Rows> rows =
            indexIsLeft ? Sides{indexRows, probeRows} : Sides{probeRows, indexRows};
        const std::span outcome = std::span(matched).first(probeRows.size());
        refiner.refine(rows.left, rows.right, outcome);
        sink({rows, outcome});
    });
}

std::uint64_t Index::count(const Batch& batch) const
{
    std::uint64_t pairs = 0;
    probe(batch, [&](const Candidates& candidates) { pairs += candidates.matches(); });
    return pairs;
}

} // namespace skewscope
