#include "core/geometry/batch.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <bit>

namespace skewscope {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// Whether a closed ring runs round an axis-aligned box that has an area.
bool isRectangle(Vertices ring)
{
    if (ring.size() != 5 || ring[0].x == ring[2].x || ring[0].y == ring[2].y) {
        return false;
    }
    const Point across{ring[2].x, ring[0].y};
    const Point up{ring[0].x, ring[2].y};
    return (ring[1] == across && ring[3] == up) || (ring[1] == up && ring[3] == across);
}

void checkVertices(std::size_t vertices)
{
    if (vertices > 4'000'000'000) {
        throw Error("the smaller input has more than 4 billion vertices; use a sample of it");
    }
}

} // namespace

void Batch::addBlank(Kind kind)
{
    addPathless(kind, {notANumber, notANumber, notANumber, notANumber});
}

void Batch::addPoints(Vertices points)
{
    // By the exponents' bits, which unlike a comparison of doubles makes vector code.
    constexpr std::uint64_t exponent = std::uint64_t{0x7ff} << 52U;
    const auto carry = [](double value) {
        return (std::bit_cast<std::uint64_t>(value) & exponent) + (std::uint64_t{1} << 52U);
    };
    std::uint64_t carries = 0;
    for (const Point& point : points) {
        carries |= carry(point.x) | carry(point.y);
    }
    if (hasShapes() || carries >> 63U != 0) {
        std::ranges::for_each(points, [this](Point point) { addPoint(point); });
        return;
    }
    const auto first = std::ssize(m_kinds);
    m_kinds.resize(size() + points.size());
    m_points.resize(size());
    std::fill(m_kinds.begin() + first, m_kinds.end(), Kind::Point);
    std::ranges::copy(points, m_points.begin() + first);
}

void Batch::addUnusualPoint(Point point)
{
    if (std::isfinite(point.x) && std::isfinite(point.y)) {
        addPathless(Kind::Point, Box::at(point));
    } else {
        addBlank(std::isnan(point.x) && std::isnan(point.y) ? Kind::Empty : Kind::NotFinite);
    }
}

void Batch::addBox(const Box& box)
{
    if (box.min() == box.max()) {
        addPoint(box.min());
    } else if (box.minX == box.maxX || box.minY == box.maxY) {
        addPath(Role::Line, std::array{box.min(), box.max()});
        finishRow(Kind::LineString);
    } else {
        appendShape(Kind::Rectangle, box);
    }
}

std::span<Point> Batch::addPath(Role role, std::size_t vertices)
{
    if (vertices == 0) {
        return {};
    }
    completeLastPath();
    const std::size_t first = m_vertices.size();
    const std::size_t earlier =
        firstOpenPath() < m_paths.size() ? first - m_paths[firstOpenPath()].first : 0;
    if (earlier + vertices > mostRowVertices) {
        throw Error("the geometry has more than {} vertices", formatCount(mostRowVertices));
    }
    checkVertices(first + vertices);
    m_paths.push_back(
        {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(vertices), role});
    m_vertices.resize(first + vertices);
    return std::span(m_vertices).subspan(first);
}

std::span<Point> Batch::addPath(Role role, Vertices vertices)
{
    const std::span<Point> path = addPath(role, vertices.size());
    std::ranges::copy(vertices, path.begin());
    return path;
}

void Batch::finishRow(Kind kind)
{
    const std::uint32_t path = firstOpenPath();
    if (path == m_paths.size()) {
        addBlank(Kind::Empty);
        return;
    }
    completeLastPath();
    const Vertices vertices = Vertices(m_vertices).subspan(m_paths[path].first);
    Box box;
    double zeroIfFinite = 0;
    for (const Point& vertex : vertices) {
        box.include(Box::at(vertex));
        zeroIfFinite += vertex.x * 0 + vertex.y * 0;
    }

    if (kind == Kind::Point) {
        const Point point = vertices.front();
        abandonRow();
        addPoint(point);
    } else if (zeroIfFinite != 0) {
        abandonRow();
        addBlank(Kind::NotFinite);
    } else if ((kind == Kind::Polygon || kind == Kind::Rectangle) && isRectangle(vertices)) {
        abandonRow();
        appendShape(Kind::Rectangle, box);
    } else {
        appendShape(kind == Kind::Rectangle ? Kind::Polygon : kind, box);
    }
}

void Batch::abandonRow()
{
    if (const std::uint32_t path = firstOpenPath(); path < m_paths.size()) {
        m_vertices.resize(m_paths[path].first);
        m_paths.resize(path);
    }
}

Batch Batch::select(Rows rows) const
{
    Batch selected;
    selected.reserve(rows.size(), *this);
    for (const std::uint32_t row : rows) {
        selected.addRow(*this, row);
    }
    return selected;
}

void Batch::addRow(const Batch& from, std::size_t row)
{
    const Kind kind = from.kind(row);
    if (kind <= Kind::Point) {
        addPathless(kind, from.box(row));
        return;
    }
    if (kind != Kind::Rectangle) {
        from.forEachPath(row, [this](Role role, Vertices vertices) { addPath(role, vertices); });
    }
    appendShape(kind, from.m_boxes[row]);
}

Batch Batch::merged(std::span<const Batch> batches, const Progress& progress)
{
    std::vector<Offsets> starts(1);
    for (const Batch& batch : batches) {
        const Offsets& at = starts.back();
        starts.push_back({at.rows + batch.size(), at.paths + batch.m_paths.size(),
                          at.vertices + batch.m_vertices.size()});
    }
    const Offsets& end = starts.back();
    checkVertices(end.vertices);
    const bool hasShapes = std::ranges::any_of(batches, &Batch::hasShapes);
    Batch all;
    all.m_kinds.resize(end.rows);
    all.m_points.resize(hasShapes ? 0 : end.rows);
    all.m_boxes.resize(hasShapes ? end.rows : 0);
    all.m_pathEnds.resize(all.m_boxes.size());
    all.m_paths.resize(end.paths);
    all.m_vertices.resize(end.vertices);
    forEachInParallel(batches.size(), [&](std::size_t i) {
        progress.check();
        all.copyIn(batches[i], starts[i]);
    });
    return all;
}

void Batch::copyIn(const Batch& from, const Offsets& at)
{
    std::ranges::copy(from.m_kinds, m_kinds.data() + at.rows);
    if (!hasShapes()) {
        std::ranges::copy(from.m_points, m_points.data() + at.rows);
        return;
    }
    for (std::size_t row = 0; row < from.size(); ++row) {
        m_boxes[at.rows + row] = from.box(row);
        m_pathEnds[at.rows + row] =
            static_cast<std::uint32_t>(at.paths + (from.hasShapes() ? from.m_pathEnds[row] : 0));
    }
    std::ranges::transform(from.m_paths, m_paths.data() + at.paths, [&](Path path) {
        path.first += static_cast<std::uint32_t>(at.vertices);
        return path;
    });
    std::ranges::copy(from.m_vertices, m_vertices.data() + at.vertices);
}

void Batch::reserve(std::size_t rows, const Batch& like)
{
    m_kinds.reserve(rows);
    if (!like.hasShapes()) {
        m_points.reserve(rows);
        return;
    }
    m_boxes.reserve(rows);
    m_pathEnds.reserve(rows);
    // A few heavy rows must not stand for many.
    constexpr std::size_t mostGuessed = 16;
    m_paths.reserve(rows * std::min(chunkCount(like.m_paths.size(), like.size()), mostGuessed));
    m_vertices.reserve(rows
                       * std::min(chunkCount(like.m_vertices.size(), like.size()), mostGuessed));
}

void Batch::clear()
{
    m_kinds.clear();
    m_points.clear();
    m_boxes.clear();
    m_pathEnds.clear();
    m_paths.clear();
    m_vertices.clear();
}

void Batch::addPathless(Kind kind, const Box& box)
{
    if (hasShapes()) {
        appendShape(kind, box);
    } else {
        m_kinds.push_back(kind);
        m_points.push_back(box.min());
    }
}

void Batch::appendShape(Kind kind, const Box& box)
{
    if (!m_points.empty()) [[unlikely]] {
        for (const Point& point : m_points) {
            m_boxes.push_back(Box::at(point));
        }
        m_pathEnds.assign(m_points.size(), 0);
        m_points.clear();
    }
    m_kinds.push_back(kind);
    m_boxes.push_back(box);
    m_pathEnds.push_back(static_cast<std::uint32_t>(m_paths.size()));
}

// Sedona's reader accepts open or short rings and one-vertex lines, by repeating the first vertex.
void Batch::completeLastPath()
{
    if (m_paths.empty() || m_paths.back().role == Role::Point) {
        return;
    }
    Path& path = m_paths.back();
    const Point first = m_vertices[path.first];
    const bool isRing = path.role != Role::Line;
    if (!std::isfinite(first.x + first.y)) {
        return;
    }
    while (path.size < (isRing ? 4U : 2U) || (isRing && m_vertices.back() != first)) {
        m_vertices.push_back(first);
        ++path.size;
    }
}

} // namespace skewscope
