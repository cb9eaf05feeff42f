#pragma once

#include "core/geometry/batch.h"

#include <bit>
#include <cstring>

namespace skewscope {

using Bytes = std::span<const std::uint8_t>;

/// Whether the bytes start as a geometry in WKB does.
bool looksLikeWkb(Bytes bytes);

namespace detail {
void addGeneralWkb(Batch& batch, Bytes wkb);
}

/// Adds one row from ISO or extended WKB, in either byte order, dropping Z, M and the SRID.
/// Throws an Error that says what is wrong, after which the batch may only be cleared.
inline void addWkb(Batch& batch, Bytes wkb)
{
    constexpr std::array<std::uint8_t, 5> plainPoint{1, 1, 0, 0, 0};
    if (std::endian::native == std::endian::little
        && wkb.size() == plainPoint.size() + sizeof(Point)
        && std::memcmp(wkb.data(), plainPoint.data(), plainPoint.size()) == 0) {
        Point point{};
        std::memcpy(&point, &wkb[plainPoint.size()], sizeof point);
        batch.addPoint(point);
    } else {
        detail::addGeneralWkb(batch, wkb);
    }
}

} // namespace skewscope
