#pragma once

#include "core/geometry/lattice.h"
#include "core/join/edge.h"

#include <bit>
#include <optional>
#include <vector>

namespace skewscope {

/// A lattice over one polygon or multipolygon that locates points with few edges or none.
///
/// Each tile knows whether its *anchor*, a point near its middle, is inside. A tile that no edge
/// comes near answers with that bit. The others list their edges, and count those between the
/// anchor and the point. Half a byte a tile. Immutable.
class AreaRaster {
public:
    /// The lattice covers the area, and canTrace() allows it.
    AreaRaster(Geometry area, const Lattice& lattice);

    const Lattice& lattice() const { return m_lattice; }
    std::size_t bytes() const;

    /// Inside or Outside from the tile alone, or else NearEdge. The point is in the area's box.
    Location glance(Point point) const { return glance(m_lattice.tile(point)); }

    /// The same for all of a box that is in the area's.
    Location glance(const Box& box) const
    {
        const std::uint32_t tile = m_lattice.tile(box.min());
        const Location location = glance(tile);
        return tile == m_lattice.tile(box.max()) ? location : Location::NearEdge;
    }

    Location glance(std::uint32_t tile) const
    {
        const Word& word = m_words[tile / wordTiles];
        const std::uint64_t unclear = ((word.edged | word.doubtful) >> (tile % wordTiles)) & 1U;
        const std::uint64_t inside = (word.inside >> (tile % wordTiles)) & 1U;
        return static_cast<Location>((unclear << 1U) | (inside & ~unclear));
    }

    /// Nothing if the tile's anchor is in doubt. The point is in the area's box.
    std::optional<Location> locate(Point point) const;

    /// The edges near some tiles of one row. An edge appears once for each of them that it meets.
    std::span<const Edge> edges(std::uint32_t firstTile, std::uint32_t lastTile) const
    {
        return {m_edges.data() + m_firstEdges[edgedBefore(firstTile)],
                m_edges.data() + m_firstEdges[edgedBefore(lastTile + 1)]};
    }

private:
    static constexpr std::uint32_t wordTiles = 64;

    /// One bit a tile in each of the first three.
    struct alignas(32) Word {
        std::uint64_t edged = 0;
        std::uint64_t inside = 0;
        std::uint64_t doubtful = 0; ///< the anchor is tangled, or almost on an edge
        std::uint32_t edgedBefore = 0;
    };

    struct Sketch;

    void addEdge(const Edge& edge, Sketch& sketch);
    void listEdges(const Sketch& sketch);
    void fillAnchors(Sketch& sketch);
    void mark(std::uint64_t Word::* bits, std::uint32_t firstTile, std::uint32_t endTile);
    Point anchor(std::uint32_t column, std::uint32_t row) const;

    std::uint32_t edgedBefore(std::uint32_t tile) const
    {
        const Word& word = m_words[tile / wordTiles];
        const std::uint64_t earlier = (std::uint64_t{1} << (tile % wordTiles)) - 1;
        return word.edgedBefore + static_cast<std::uint32_t>(std::popcount(word.edged & earlier));
    }

    Lattice m_lattice;
    std::vector<Word> m_words;
    std::vector<std::uint32_t> m_firstEdges; ///< for each edged tile, and one past the last
    BulkVector<Edge> m_edges; ///< each with the inside on its left
};

} // namespace skewscope
