#pragma once

#include "core/join/areas.h"
#include "core/join/geos_judge.h"

#include <tbb/enumerable_thread_specific.h>

namespace skewscope {

/// A batch as one side of exact tests, with what those tests learn about its rows. Thread-safe.
class Operand {
public:
    /// The batch must outlive this.
    Operand(const Batch& batch, const Condition& condition, const Progress& progress);

    const Batch& batch() const { return m_batch; }
    Geometry operator[](std::uint32_t row) const { return {&m_batch, row}; }
    const Areas& areas() const { return m_areas; }

    /// Whether every row is a rectangle or blank.
    bool hasOnlyRectangles() const { return m_hasOnlyRectangles; }

    /// The calling thread's own.
    GeosJudge& judge() const { return m_judges.local(); }

    /// Only for a condition on the earth.
    Point centroid(std::uint32_t row) const
    {
        return m_batch.hasShapes() ? m_centroids[row] : m_batch.points()[row];
    }

private:
    const Batch& m_batch;
    Areas m_areas;
    bool m_hasOnlyRectangles;
    mutable tbb::enumerable_thread_specific<GeosJudge> m_judges;
    BulkVector<Point> m_centroids;
};

} // namespace skewscope
