#include "core/join/areas.h"

#include "core/join/trace.h"

namespace skewscope {
namespace {

constexpr double fewestTiles = 256;
constexpr double mostCoarseTiles = 1 << 15;
constexpr double mostTiles = 1 << 20;
constexpr std::size_t rasterBudgetBytes = std::size_t{512} << 20;

/// Trying so many edges takes less time than fetching a raster's.
constexpr std::size_t fewVertices = 48;

// Rough times, which only decide when to refine.
constexpr std::size_t scanNanosPerVertex = 4;
constexpr std::size_t edgedTileNanos = 40;

double buildNanos(double vertices, double tiles)
{
    return 1000 + 40 * vertices + 400 * std::sqrt(tiles) + tiles / 4;
}

bool takesRaster(Kind kind)
{
    return kind == Kind::Polygon || kind == Kind::MultiPolygon;
}

} // namespace

Location locateByScan(Geometry area, Point point)
{
    int depth = 0;
    bool nearEdge = false;
    area.forEachPath([&](Role role, Vertices ring) {
        bool inside = false;
        for (std::size_t i = 1; i < ring.size(); ++i) {
            const Edge edge{ring[i - 1], ring[i]};
            const Box box = edge.box();
            if (!box.meets({point.x, point.y, infinity, point.y})) {
                continue;
            }
            const int side = sideOf(edge, point);
            if ((edge.from.y > point.y) != (edge.to.y > point.y)) {
                nearEdge = nearEdge || side == 0;
                inside = inside != ((side > 0) == (edge.to.y > point.y));
            } else {
                nearEdge = nearEdge || (side == 0 && box.holds(point));
            }
        }
        if (inside) {
            depth += role == Role::Shell ? 1 : -1;
        }
    });
    return nearEdge ? Location::NearEdge : locationAtDepth(depth);
}

Areas::Areas(const Batch& batch)
    : m_batch(batch)
    , m_states(batch.hasShapes() && std::ranges::any_of(batch.kinds(), takesRaster) ? batch.size()
                                                                                    : 0)
    , m_spentNanos(m_states.size())
{
}

Location Areas::locate(std::uint32_t row, Point point) const
{
    if (!m_batch.box(row).holds(point)) {
        return Location::Outside;
    }
    const AreaRaster* raster = rasterOf(row);
    if (raster != nullptr) {
        if (const Location location = raster->glance(point); location != Location::NearEdge) {
            return location;
        }
        if (const std::optional<Location> location = raster->locate(point)) {
            spend(row, raster, edgedTileNanos);
            return *location;
        }
    }
    spend(row, raster, scanNanosPerVertex * m_batch.vertexCount(row));
    return locateByScan({&m_batch, row}, point);
}

bool Areas::findEdges(std::uint32_t row, const Box& box, std::size_t mostTried,
                      std::vector<Edge>& edges) const
{
    if (!takesRaster(m_batch.kind(row)) && m_batch.vertexCount(row) > mostTried) {
        return false;
    }
    edges.clear();
    const auto consider = [&](const Edge& edge) {
        if (edge.box().meets(box) && (edges.empty() || edges.back() != edge)) {
            edges.push_back(edge);
        }
    };
    if (m_batch.vertexCount(row) <= fewVertices) {
        forEachEdge({&m_batch, row}, consider);
        return true;
    }
    const AreaRaster* raster = rasterOf(row);
    const Lattice::Span span = raster == nullptr ? Lattice::Span{} : raster->lattice().span(box);
    if (raster == nullptr || span.top - span.bottom > m_batch.vertexCount(row)) {
        forEachEdge({&m_batch, row}, consider);
        if (raster == nullptr) {
            spend(row, raster, scanNanosPerVertex * m_batch.vertexCount(row));
        }
        return true;
    }
    std::size_t tried = 0;
    for (std::uint32_t y = span.bottom; y <= span.top; ++y) {
        const std::uint32_t rowStart = y * raster->lattice().columns();
        const std::span<const Edge> near =
            raster->edges(rowStart + span.left, rowStart + span.right);
        tried += near.size();
        if (tried > mostTried) {
            break;
        }
        std::ranges::for_each(near, consider);
    }
    // Finer tiles help only a box that is smaller than these.
    if (tried > 0 && span.tiles() == 1) {
        spend(row, raster, edgedTileNanos);
    }
    return tried <= mostTried;
}

const AreaRaster* Areas::rasterOf(std::uint32_t row) const
{
    return m_states.empty() ? nullptr : m_states[row].raster.load(std::memory_order_acquire);
}

void Areas::spend(std::uint32_t row, const AreaRaster* raster, std::size_t nanos) const
{
    if (!takesRaster(m_batch.kind(row))) {
        return;
    }
    const auto vertices = static_cast<double>(m_batch.vertexCount(row));
    const double present = raster == nullptr ? 0 : raster->lattice().tiles();
    const double tiles =
        std::clamp(std::max(16 * present, vertices * vertices / 100), fewestTiles, mostTiles);
    if (tiles < 2 * present) {
        return;
    }

    // Threads may lose each other's additions, which only delays a refinement.
    State& state = m_states[row];
    const float spent =
        m_spentNanos[row].load(std::memory_order_relaxed) + static_cast<float>(nanos);
    m_spentNanos[row].store(spent, std::memory_order_relaxed);
    if (spent < buildNanos(vertices, tiles) || m_bytes > rasterBudgetBytes
        || !canTrace(m_batch.box(row), tiles) || state.refining.exchange(true)) {
        return;
    }
    if (state.raster == raster) {
        state.finest = std::make_unique<Refinement>(
            AreaRaster({&m_batch, row}, Lattice::square(m_batch.box(row), tiles)),
            std::move(state.finest));
        m_bytes += state.finest->raster.bytes();
        m_spentNanos[row] = 0;
        state.raster = &state.finest->raster;
        if (raster == nullptr || tiles <= mostCoarseTiles) {
            state.coarse = &state.finest->raster;
        }
    }
    state.refining = false;
}

} // namespace skewscope
