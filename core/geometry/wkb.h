#pragma once

#include "core/geometry/batch.h"

#include <bit>
#include <cstring>
#include <optional>
#include <string_view>

namespace skewscope {

using Bytes = std::span<const std::uint8_t>;

/// Indexed by WKB's type code.
constexpr std::array kindsByWkbCode{Kind::Null,         Kind::Point,      Kind::LineString,
                                    Kind::Polygon,      Kind::MultiPoint, Kind::MultiLineString,
                                    Kind::MultiPolygon, Kind::Collection};

inline Bytes asBytes(std::string_view text)
{
    const void* data = text.data();
    return {static_cast<const std::uint8_t*>(data), text.size()};
}

inline std::string_view asText(Bytes bytes)
{
    const void* data = bytes.data();
    return {static_cast<const char*>(data), bytes.size()};
}

bool isWkb(Bytes bytes);

struct WkbHeader {
    bool isExtended = false; ///< PostGIS's form, and so not ISO's
    std::uint32_t srid = 0;
};

/// Throws Error.
WkbHeader wkbHeader(Bytes wkb);

/// The point, if that is all there is: x and y, in the usual form. This is by far the commonest
/// row.
inline std::optional<Point> plainPointOf(Bytes wkb)
{
    constexpr std::array<std::uint8_t, 5> header{1, 1, 0, 0, 0};
    if (std::endian::native != std::endian::little || wkb.size() != header.size() + sizeof(Point)
        || std::memcmp(wkb.data(), header.data(), header.size()) != 0) {
        return std::nullopt;
    }
    Point point{};
    std::memcpy(&point, &wkb[header.size()], sizeof point);
    return point;
}

namespace detail {
void addGeneralWkb(Batch& batch, Bytes wkb);
}

/// Adds one row from ISO or extended WKB, in either byte order, dropping Z, M and the SRID.
/// Throws an Error that says what is wrong, after which the row must be abandoned.
inline void addWkb(Batch& batch, Bytes wkb)
{
    if (const std::optional<Point> point = plainPointOf(wkb)) {
        batch.addPoint(*point);
    } else {
        detail::addGeneralWkb(batch, wkb);
    }
}

} // namespace skewscope
