#pragma once

#include "core/geometry/geos.h"
#include "core/join/condition.h"

#include <unordered_map>

namespace skewscope {

/// GEOS's answer for rows of one batch against any geometry. Keeps the rows that it has prepared,
/// up to a bound. For one thread. The condition is in the plane, and no geometry is blank.
class GeosJudge {
public:
    /// The batch must outlive this.
    GeosJudge(const Batch& batch, const Progress& progress);

    /// `condition(row, geometry)`. Throws Error if GEOS cannot tell, as for some invalid polygons.
    bool test(const Condition& condition, std::uint32_t row, Geometry geometry);

    /// The same without preparing, which reads overlapping parts as their union.
    bool testUnprepared(const Condition& condition, std::uint32_t row, Geometry geometry);

    const Geos& geos() const { return m_geos; }

private:
    struct Entry {
        Geos::GeometryPtr plain;
        Geos::PreparedPtr prepared;
    };

    const Entry& entry(std::uint32_t row);
    bool answer(char result, Geometry geometry) const;

    const Batch& m_batch;
    Geos m_geos;
    std::unordered_map<std::uint32_t, Entry> m_entries;
    std::size_t m_vertices = 0;
};

} // namespace skewscope
