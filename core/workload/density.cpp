#include "core/workload/density.h"

#include "core/geometry/lattice.h"

namespace skewscope {

std::vector<std::uint32_t> binRows(const WeightedRows& side, const Box& view, std::uint32_t columns,
                                   std::uint32_t rows, const Progress& progress)
{
    const Lattice lattice(view, columns, rows);
    std::vector<std::uint32_t> counts(lattice.tiles());
    constexpr std::size_t bandRows = 32;
    forChunksInParallel(rows, bandRows, [&](std::size_t first, std::size_t last) {
        progress.check();
        const auto add = [&](Point centre, std::uint64_t count) {
            const std::uint32_t row = lattice.row(centre);
            if (row >= first && row < last && view.holds(centre)) {
                counts[lattice.tile(centre)] += static_cast<std::uint32_t>(count);
            }
        };
        const auto enter = [&](const auto& node) {
            const bool oneBin = lattice.span(node.hull).tiles() == 1 && view.covers(node.hull);
            if (oneBin) {
                add(node.hull.min(), node.sums.boxes);
            }
            return !oneBin;
        };
        const auto visit = [&](const auto& item) { add(item.footprint().box.centre(), 1); };

        // Half a bin wider than the band, against rounding; add() settles who owns a row.
        const Window band =
            Window().meeting({view.minX, lattice.position({0, static_cast<double>(first) - 0.5}).y,
                              view.maxX, lattice.position({0, static_cast<double>(last) + 0.5}).y});
        side.points.walk(band, enter, visit);
        side.boxes.walk(band, enter, visit);
    });
    return counts;
}

} // namespace skewscope
