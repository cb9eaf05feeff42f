#include "core/join/operand.h"

#include "core/base/parallel.h"

namespace skewscope {

Operand::Operand(const Batch& batch, const Condition& condition, const Progress& progress)
    : m_batch(batch)
    , m_areas(batch)
    , m_hasOnlyRectangles(std::ranges::all_of(
          batch.kinds(), [](Kind kind) { return kind == Kind::Rectangle || isBlank(kind); }))
    , m_judges(std::cref(batch), progress.silent())
{
    if (!condition.onEarth() || !batch.hasShapes()) {
        return;
    }
    m_centroids.resize(batch.size());
    forChunksInParallel(batch.size(), Batch::usualRows, [&](std::size_t first, std::size_t last) {
        const Geos& geos = judge().geos();
        for (auto row = static_cast<std::uint32_t>(first); row < last; ++row) {
            progress.check();
            m_centroids[row] = batch.kind(row) <= Kind::Point ? batch.box(row).min()
                                                              : geos.centroid({&batch, row});
        }
    });
}

} // namespace skewscope
