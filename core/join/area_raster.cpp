#include "core/join/area_raster.h"

#include "core/join/trace.h"

#include <numeric>

namespace skewscope {
namespace {

/// Off the tile's centre and diagonals, where gridded data would often pass.
constexpr Point anchorOffset{0.4713, 0.5391};

bool isAnticlockwise(Vertices ring)
{
    double twiceArea = 0;
    for (std::size_t i = 1; i + 1 < ring.size(); ++i) {
        twiceArea += (ring[i].x - ring[0].x) * (ring[i + 1].y - ring[i - 1].y);
    }
    return twiceArea > 0;
}

} // namespace

/// What tracing the edges leaves to be sorted.
struct AreaRaster::Sketch {
    struct Visit {
        std::uint32_t tile;
        std::uint32_t edge;
    };

    /// An edge passes the line of a row's anchors, just before this tile's.
    struct Step {
        std::uint32_t tile;
        int depthChange;
    };

    std::vector<Edge> edges;
    std::vector<Visit> visits;
    std::vector<Step> steps;
};

AreaRaster::AreaRaster(Geometry area, const Lattice& lattice)
    : m_lattice(lattice)
    , m_words(m_lattice.tiles() / wordTiles + 1)
{
    Sketch sketch;
    sketch.edges.reserve(area.vertexCount());
    area.forEachPath([&](Role role, Vertices ring) {
        const bool insideOnLeft = isAnticlockwise(ring) == (role == Role::Shell);
        for (std::size_t i = 1; i < ring.size(); ++i) {
            addEdge(insideOnLeft ? Edge{ring[i - 1], ring[i]} : Edge{ring[i], ring[i - 1]}, sketch);
        }
    });
    listEdges(sketch);
    fillAnchors(sketch);
}

std::size_t AreaRaster::bytes() const
{
    return sizeof(AreaRaster) + std::span(m_words).size_bytes()
           + std::span(m_firstEdges).size_bytes() + std::span(m_edges).size_bytes();
}

std::optional<Location> AreaRaster::locate(Point point) const
{
    const std::uint32_t column = m_lattice.column(point);
    const std::uint32_t row = m_lattice.row(point);
    const std::uint32_t tile = row * m_lattice.columns() + column;
    const Word& word = m_words[tile / wordTiles];
    const auto isSet = [&](std::uint64_t bits) { return ((bits >> (tile % wordTiles)) & 1U) != 0; };
    if (isSet(word.doubtful)) {
        return std::nullopt;
    }
    int depth = isSet(word.inside) ? 1 : 0;
    if (isSet(word.edged)) {
        const Edge way{anchor(column, row), point};
        for (const Edge& edge : edges(tile, tile)) {
            const Meeting meeting = meetingOf(edge, way);
            if (meeting == Meeting::Close) {
                return Location::NearEdge;
            }
            if (meeting == Meeting::Crossing) {
                depth += sideOf(edge, point);
            }
        }
    }
    return locationAtDepth(depth);
}

void AreaRaster::addEdge(const Edge& edge, Sketch& sketch)
{
    const auto number = static_cast<std::uint32_t>(sketch.edges.size());
    sketch.edges.push_back(edge);

    trace(m_lattice, edge, [&](std::uint32_t row, std::uint32_t first, std::uint32_t last) {
        const std::uint32_t rowStart = row * m_lattice.columns();
        mark(&Word::edged, rowStart + first, rowStart + last + 1);
        for (std::uint32_t column = first; column <= last; ++column) {
            sketch.visits.push_back({rowStart + column, number});
        }

        const double y = anchor(0, row).y;
        if ((edge.from.y > y) != (edge.to.y > y)) {
            const double x =
                edge.from.x
                + (y - edge.from.y) / (edge.to.y - edge.from.y) * (edge.to.x - edge.from.x);
            const double pastAnchor = m_lattice.offset({x, y}).x - anchorOffset.x;
            const auto next = static_cast<std::uint32_t>(pastAnchor + 1);
            sketch.steps.push_back({rowStart + next, edge.from.y > y ? 1 : -1});
            const std::uint32_t nearest = m_lattice.columnAt(pastAnchor + 0.5);
            if (std::abs(pastAnchor - nearest) < traceMargin) {
                mark(&Word::doubtful, rowStart + nearest, rowStart + nearest + 1);
            }
        }
    });
}

void AreaRaster::listEdges(const Sketch& sketch)
{
    std::uint32_t edged = 0;
    for (Word& word : m_words) {
        word.edgedBefore = edged;
        edged += static_cast<std::uint32_t>(std::popcount(word.edged));
    }
    m_firstEdges.assign(edged + 1, 0);
    for (const Sketch::Visit& visit : sketch.visits) {
        ++m_firstEdges[edgedBefore(visit.tile)];
    }
    std::inclusive_scan(m_firstEdges.begin(), m_firstEdges.end(), m_firstEdges.begin());
    m_edges.resize(sketch.visits.size());
    for (const Sketch::Visit& visit : sketch.visits) {
        m_edges[--m_firstEdges[edgedBefore(visit.tile)]] = sketch.edges[visit.edge];
    }
}

// Rings are closed, so each row's steps add up to nothing and one sweep serves all rows.
void AreaRaster::fillAnchors(Sketch& sketch)
{
    std::ranges::sort(sketch.steps, {}, &Sketch::Step::tile);
    int depth = 0;
    std::uint32_t tile = 0;
    for (const Sketch::Step& step : sketch.steps) {
        if (depth != 0) {
            mark(depth == 1 ? &Word::inside : &Word::doubtful, tile, step.tile);
        }
        depth += step.depthChange;
        tile = step.tile;
    }
}

void AreaRaster::mark(std::uint64_t Word::* bits, std::uint32_t firstTile, std::uint32_t endTile)
{
    for (std::uint32_t tile = firstTile; tile < endTile;) {
        const std::uint32_t count = std::min(endTile - tile, wordTiles - tile % wordTiles);
        m_words[tile / wordTiles].*bits |= (~std::uint64_t{0} >> (wordTiles - count))
                                           << (tile % wordTiles);
        tile += count;
    }
}

Point AreaRaster::anchor(std::uint32_t column, std::uint32_t row) const
{
    return m_lattice.position({column + anchorOffset.x, row + anchorOffset.y});
}

} // namespace skewscope
