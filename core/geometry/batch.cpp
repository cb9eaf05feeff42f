#include "core/geometry/batch.h"

#include "core/base/error.h"
#include "core/base/text.h"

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

} // namespace

std::size_t Batch::vertexCount(std::size_t row) const
{
    switch (m_kinds[row]) {
    case Kind::Null:
    case Kind::Empty:
    case Kind::NotFinite:
        return 0;
    case Kind::Point:
        return 1;
    case Kind::Rectangle:
        return 5;
    default:
        const Path& last = m_paths[m_pathEnds[row] - 1];
        return last.first + last.size - m_paths[firstPath(row)].first;
    }
}

void Batch::addBlank(Kind kind)
{
    addPathless(kind, {notANumber, notANumber, notANumber, notANumber});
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
    constexpr std::size_t mostVertices = 4'000'000'000;
    if (first + vertices > mostVertices) {
        throw Error("the smaller input has more than 4 billion vertices; use a sample of it");
    }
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

void Batch::reserve(std::size_t rows, const Batch& like)
{
    m_kinds.reserve(rows);
    if (!like.hasShapes()) {
        m_points.reserve(rows);
        return;
    }
    m_boxes.reserve(rows);
    m_pathEnds.reserve(rows);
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
