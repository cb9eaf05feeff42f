#include "core/join/interior_map.h"

#include "core/join/area_raster.h"

namespace skewscope {

std::unique_ptr<InteriorMap> InteriorMap::ifWorthwhile(const Batch& areas,
                                                       std::uint64_t expectedProbes,
                                                       const Progress& progress)
{
    constexpr double mostTiles = 1 << 22;
    constexpr double fewestTilesPerArea = 256;
    const auto probes = static_cast<double>(expectedProbes);
    const double tiles = std::min(mostTiles, probes / 4);
    if (tiles < fewestTilesPerArea * static_cast<double>(areas.size())) {
        return nullptr;
    }

    Box extent;
    double boxAreas = 0;
    double vertices = 0;
    for (std::size_t row = 0; row < areas.size(); ++row) {
        if (isAreal(areas.kind(row))) {
            extent.include(areas.box(row));
            boxAreas += areas.box(row).width() * areas.box(row).height();
            vertices += static_cast<double>(areas.vertexCount(row));
        } else if (!isBlank(areas.kind(row))) {
            return nullptr;
        }
    }
    const bool overlapsMuch = !(boxAreas < 8 * extent.width() * extent.height());
    if (extent.isEmpty() || overlapsMuch || 10 * vertices > std::min(probes, 1e7)
        || !AreaRaster::isPossible(extent, tiles)) {
        return nullptr;
    }

    // An empty rim takes the points that lie outside.
    const Lattice inner = Lattice::square(extent, tiles);
    const Box rimmed = Box::spanning(inner.position({-2, -2}),
                                     inner.position({inner.columns() + 2.0, inner.rows() + 2.0}));
    return std::make_unique<InteriorMap>(
        areas, Lattice(rimmed, inner.columns() + 4, inner.rows() + 4), progress);
}

InteriorMap::InteriorMap(const Batch& areas, const Lattice& lattice, const Progress& progress)
    : m_lattice(lattice)
    , m_tiles(lattice.tiles(), outsideAll)
{
    for (std::uint32_t row = 0; row < areas.size(); ++row) {
        progress.check();
        if (!isBlank(areas.kind(row))) {
            paint({&areas, row});
        }
    }
}

void InteriorMap::lookUp(std::span<const Point> points, std::span<std::uint32_t> found) const
{
    const Lattice lattice = m_lattice;
    for (std::size_t i = 0; i < points.size(); ++i) {
        found[i] = lattice.tile(points[i]);
        __builtin_prefetch(&m_tiles[found[i]]);
    }
    for (std::uint32_t& tile : found.first(points.size())) {
        tile = m_tiles[tile];
    }
}

// The area's own raster has the same tiles, to within a rounding that its margins absorb.
void InteriorMap::paint(Geometry area)
{
    const Lattice::Span span = m_lattice.span(area.box());
    const std::uint32_t columns = span.right - span.left + 1;
    const std::uint32_t rows = span.top - span.bottom + 1;
    Box covered = m_lattice.box(span.bottom * m_lattice.columns() + span.left);
    covered.include(m_lattice.box(span.top * m_lattice.columns() + span.right));
    const AreaRaster raster(area, Lattice(covered, columns, rows));

    const auto own = static_cast<std::uint16_t>(firstRow + area.row);
    std::uint32_t ownTile = 0;
    m_lattice.forEachTile(span, [&](std::uint32_t tile) {
        if (const Location location = raster.glance(ownTile++); location != Location::Outside) {
            m_tiles[tile] =
                location == Location::Inside && m_tiles[tile] == outsideAll ? own : mixed;
        }
    });
}

} // namespace skewscope
