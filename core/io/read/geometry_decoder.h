#pragma once

#include "core/geometry/wkb.h"
#include "core/io/read/table.h"

namespace skewscope {

/// Fills one chunk's geometry. A row that cannot be read is rejected, and if that returns, it
/// becomes a null row among the chunk's dropped ones.
class GeometryDecoder {
public:
    /// The chunk has its origin. All three must outlive this.
    GeometryDecoder(const GeometryLayout& layout, Chunk& chunk, const Table::Reject& reject);

    /// Adds a row for each value's Bytes; a null one where there are none.
    template <typename Values>
    void add(const Values& values)
    {
        std::array<Point, 256> points;
        std::size_t size = 0;
        const auto addPoints = [&] {
            m_chunk.geometry.addPoints(std::span(points).first(std::exchange(size, 0)));
        };
        for (const Bytes wkb : values) {
            if (const std::optional<Point> point = plainPointOf(wkb)) {
                points[size++] = *point;
                if (size == points.size()) {
                    addPoints();
                }
                continue;
            }
            if (size > 0) {
                addPoints();
            }
            addShape(wkb);
        }
        addPoints();
    }

    /// Adds a row for each in the layout's columns. If `keepWkb`, gives them as ISO WKB.
    Array addAll(const Arrays& columns, bool keepWkb);

private:
    void addShape(Bytes wkb);
    Array addCoordinates(const Arrays& columns, bool keepWkb);
    std::vector<std::optional<double>> coordinatesOf(const Array& column);
    Array translated(const Array& column);
    void checkSrid(std::uint32_t srid) const;
    void reject(std::int64_t row, std::string_view reason);

    const GeometryLayout& m_layout;
    Chunk& m_chunk;
    const Table::Reject& m_reject;
    std::vector<bool> m_rejected;
};

} // namespace skewscope
