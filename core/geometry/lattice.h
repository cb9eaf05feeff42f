#pragma once

#include "core/geometry/box.h"

#include <cmath>
#include <cstdint>

namespace skewscope {

/// Equal tiles over a box: the arithmetic under the box index, the rasters and the density.
///
/// Positions outside fall into the border tiles, and NaN into the first. Rounding never breaks the
/// order: a point within a box lies within the box's span of tiles.
class Lattice {
public:
    /// Tiles from (left, bottom) to (right, top), both included.
    struct Span {
        std::uint32_t left;
        std::uint32_t bottom;
        std::uint32_t right;
        std::uint32_t top;

        std::uint64_t tiles() const { return std::uint64_t{right - left + 1} * (top - bottom + 1); }
    };

    Lattice() = default;

    Lattice(const Box& extent, std::uint32_t columns, std::uint32_t rows)
        : m_origin(extent.min())
        , m_scale{scale(columns, extent.width()), scale(rows, extent.height())}
        , m_last{columns - 1.0, rows - 1.0}
        , m_columns(columns)
        , m_rows(rows)
        , m_tileSize{extent.width() / columns, extent.height() / rows}
    {
    }

    /// About `tiles` tiles, as near to square as the extent allows.
    static Lattice square(const Box& extent, double tiles)
    {
        const double ratio = extent.width() / extent.height();
        const double most = std::max(tiles, 1.0);
        const double columns =
            std::isnan(ratio) ? 1 : std::clamp(std::sqrt(most * ratio), 1.0, most);
        const double rows = extent.height() > 0 ? most / columns : 1;
        return {extent, static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(rows)};
    }

    std::uint32_t columns() const { return m_columns; }
    std::uint32_t rows() const { return m_rows; }
    std::uint32_t tiles() const { return m_columns * m_rows; }
    Point tileSize() const { return m_tileSize; }

    /// In tiles from the origin, neither rounded nor clamped.
    Point offset(Point point) const
    {
        return {(point.x - m_origin.x) * m_scale.x, (point.y - m_origin.y) * m_scale.y};
    }

    /// The inverse of offset().
    Point position(Point offset) const
    {
        return {m_origin.x + offset.x * m_tileSize.x, m_origin.y + offset.y * m_tileSize.y};
    }

    /// Where a tile lies, to within rounding.
    Box box(std::uint32_t tile) const
    {
        const std::uint32_t row = tile / m_columns;
        const Point corner{static_cast<double>(tile % m_columns), static_cast<double>(row)};
        return Box::spanning(position(corner), position({corner.x + 1, corner.y + 1}));
    }

    std::uint32_t columnAt(double offset) const { return clamped(offset, m_last.x); }
    std::uint32_t rowAt(double offset) const { return clamped(offset, m_last.y); }
    std::uint32_t column(Point point) const { return columnAt(offset(point).x); }
    std::uint32_t row(Point point) const { return rowAt(offset(point).y); }
    std::uint32_t tile(Point point) const { return row(point) * m_columns + column(point); }

    Span span(const Box& box) const
    {
        return {column(box.min()), row(box.min()), column(box.max()), row(box.max())};
    }

    /// Calls `visit(tile)` row by row.
    template <typename Visit>
    void forEachTile(const Span& span, const Visit& visit) const
    {
        for (std::uint32_t y = span.bottom; y <= span.top; ++y) {
            for (std::uint32_t x = span.left; x <= span.right; ++x) {
                visit(y * m_columns + x);
            }
        }
    }

private:
    static double scale(std::uint32_t tiles, double length)
    {
        const double perUnit = tiles / length;
        return std::isfinite(perUnit) && perUnit > 0 ? perUnit : 0;
    }

    static std::uint32_t clamped(double offset, double last)
    {
        return static_cast<std::uint32_t>(
            static_cast<std::int32_t>(std::min(last, std::max(0.0, offset))));
    }

    Point m_origin{};
    Point m_scale{};
    Point m_last{};
    std::uint32_t m_columns = 1;
    std::uint32_t m_rows = 1;
    Point m_tileSize{};
};

} // namespace skewscope
