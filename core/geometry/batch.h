#pragma once

#include "core/base/bulk_vector.h"
#include "core/base/progress.h"
#include "core/geometry/box.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace skewscope {

/// What a row holds. The first three are *blank*: they join nothing.
enum class Kind : std::uint8_t {
    Null,
    Empty,
    NotFinite, ///< has a NaN or infinite coordinate
    Point,
    LineString,
    MultiPoint,
    MultiLineString,
    Collection,
    Rectangle, ///< a Polygon that equals its box
    Polygon,
    MultiPolygon,
};

constexpr std::size_t kindCount = static_cast<std::size_t>(Kind::MultiPolygon) + 1;

constexpr bool isBlank(Kind kind)
{
    return kind < Kind::Point;
}

constexpr bool isAreal(Kind kind)
{
    return kind >= Kind::Rectangle;
}

/// How deep a reader lets collections nest.
constexpr int deepestNesting = 64;

/// In one geometry. The most detailed coastlines of whole countries have a fifth of this.
constexpr std::size_t mostRowVertices = 100'000'000;

/// What a path is to its row. A polygon is a shell followed by its holes.
enum class Role : std::uint8_t { Point, Line, Shell, Hole };

using Vertices = std::span<const Point>;

/// Numbers of rows of a batch.
using Rows = std::span<const std::uint32_t>;

/// Among Rows, stands for none.
constexpr std::uint32_t noRow = 0xffffffffU;

/// Rows of 2D geometry in columns, with no object per row.
///
/// Any row reads as a list of *paths*, none of them empty: nested collections are flattened, and
/// rings are closed. A batch that holds only points and blanks takes 17 bytes a row, and a
/// rectangle is stored as its box.
class Batch {
public:
    /// The size that readers aim for: such a batch of points stays in a core's cache.
    static constexpr std::size_t usualRows = 8192;

    std::size_t size() const { return m_kinds.size(); }
    Kind kind(std::size_t row) const { return m_kinds[row]; }
    std::span<const Kind> kinds() const { return m_kinds; }

    /// Empty for a blank row.
    Box box(std::size_t row) const { return hasShapes() ? m_boxes[row] : Box::at(m_points[row]); }

    /// Whether some row is neither a point nor blank.
    bool hasShapes() const { return !m_boxes.empty(); }

    /// One a row, NaN for a blank; none if hasShapes().
    std::span<const Point> points() const { return m_points; }

    /// One a row if hasShapes(); otherwise none.
    std::span<const Box> boxes() const { return m_boxes; }

    std::size_t vertexCount(std::size_t row) const
    {
        if (m_kinds[row] <= Kind::Point) {
            return m_kinds[row] == Kind::Point ? 1 : 0;
        }
        if (m_kinds[row] == Kind::Rectangle) {
            return 5;
        }
        const Path& last = m_paths[m_pathEnds[row] - 1];
        return last.first + last.size - m_paths[firstPath(row)].first;
    }

    /// Of all rows but the points and rectangles.
    std::size_t storedVertices() const { return m_vertices.size(); }

    /// Calls `visit(Role, Vertices)`. The vertices last only as long as that call.
    template <typename Visit>
    void forEachPath(std::size_t row, const Visit& visit) const;

    void addBlank(Kind kind);

    /// NaN in both coordinates means an empty point, as in WKB.
    void addPoint(Point point)
    {
        if (hasShapes() || !std::isfinite(point.x + point.y)) [[unlikely]] {
            addUnusualPoint(point);
            return;
        }
        m_kinds.push_back(Kind::Point);
        m_points.push_back(point);
    }

    /// As addPoint() for each.
    void addPoints(Vertices points);

    /// Adds a rectangle, or the line or point that a flat box is.
    void addBox(const Box& box);

    /// Adds a path to the row being built, for the caller to fill before the next call.
    std::span<Point> addPath(Role role, std::size_t vertices);

    /// The same, filled with a copy of vertices that are not this batch's own.
    std::span<Point> addPath(Role role, Vertices vertices);

    /// Makes a row of the paths added since the last one. It turns out blank if there are none, or
    /// if a coordinate is not finite, and a Polygon may turn out a Rectangle.
    void finishRow(Kind kind);

    /// Drops the paths added since the last row.
    void abandonRow();

    void addRow(const Batch& from, std::size_t row);

    /// A copy of some rows.
    Batch select(Rows rows) const;

    /// A copy of all their rows, made on all threads.
    static Batch merged(std::span<const Batch> batches, const Progress& progress);

    /// Makes room for that many rows like those of `like`.
    void reserve(std::size_t rows, const Batch& like);

    /// Keeps the memory.
    void clear();

private:
    struct Path {
        std::uint32_t first;
        std::uint32_t size;
        Role role;
    };

    /// Where the rows of one batch start in a merged one.
    struct Offsets {
        std::size_t rows = 0;
        std::size_t paths = 0;
        std::size_t vertices = 0;
    };

    void copyIn(const Batch& from, const Offsets& at);
    void addUnusualPoint(Point point);
    void addPathless(Kind kind, const Box& box);
    void appendShape(Kind kind, const Box& box);
    void completeLastPath();
    std::uint32_t firstOpenPath() const { return hasShapes() ? m_pathEnds.back() : 0; }
    std::uint32_t firstPath(std::size_t row) const { return row == 0 ? 0 : m_pathEnds[row - 1]; }

    BulkVector<Kind> m_kinds;
    BulkVector<Point> m_points;
    BulkVector<Box> m_boxes;
    BulkVector<std::uint32_t> m_pathEnds;
    BulkVector<Path> m_paths;
    BulkVector<Point> m_vertices;
};

template <typename Visit>
void Batch::forEachPath(std::size_t row, const Visit& visit) const
{
    if (m_kinds[row] == Kind::Point) {
        const Point point = box(row).min();
        visit(Role::Point, Vertices(&point, 1));
    } else if (m_kinds[row] == Kind::Rectangle) {
        const std::array ring = m_boxes[row].ring();
        visit(Role::Shell, Vertices(ring));
    } else if (!isBlank(m_kinds[row])) {
        for (std::uint32_t path = firstPath(row); path < m_pathEnds[row]; ++path) {
            visit(m_paths[path].role,
                  Vertices(&m_vertices[m_paths[path].first], m_paths[path].size));
        }
    }
}

/// One row of a batch, which must outlive it.
struct Geometry {
    const Batch* batch;
    std::uint32_t row;

    Kind kind() const { return batch->kind(row); }
    Box box() const { return batch->box(row); }
    std::size_t vertexCount() const { return batch->vertexCount(row); }

    template <typename Visit>
    void forEachPath(const Visit& visit) const
    {
        batch->forEachPath(row, visit);
    }
};

} // namespace skewscope
