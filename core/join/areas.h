#pragma once

#include "core/join/area_raster.h"

#include <atomic>
#include <memory>

namespace skewscope {

/// Tests every edge of an areal geometry.
Location locateByScan(Geometry area, Point point);

/// Locates points and finds edges in the areal rows of a batch. Thread-safe.
///
/// An area starts with no raster. It gets one, and later finer ones, whenever the time spent on its
/// edges would have paid for it. So detail goes where probes are dense, and an area probed once
/// costs one scan. Answers never depend on the raster.
class Areas {
public:
    /// The batch must outlive this.
    explicit Areas(const Batch& batch);

    /// Inside or Outside if the area's present raster tells at once, or else NearEdge.
    /// The row is a Polygon or MultiPolygon, and the point is in its box.
    Location glance(std::uint32_t row, Point point) const
    {
        const AreaRaster* raster = m_states[row].raster.load(std::memory_order_acquire);
        return raster == nullptr ? Location::NearEdge : raster->glance(point);
    }

    Location locate(std::uint32_t row, Point point) const;

    /// Replaces `edges` by those whose boxes meet `box`. Some may be left out that stay clear of
    /// it, and some may appear twice.
    void findEdges(std::uint32_t row, const Box& box, std::vector<Edge>& edges) const;

private:
    /// Keeps the rasters that it replaced, which other threads may still be reading.
    struct Refinement {
        AreaRaster raster;
        std::unique_ptr<Refinement> coarser;
    };

    struct State {
        std::atomic<const AreaRaster*> raster = nullptr;
        std::atomic<float> spentNanos = 0;
        std::atomic<bool> refining = false;
        std::unique_ptr<Refinement> finest;
    };

    const AreaRaster* rasterOf(std::uint32_t row) const;
    void spend(std::uint32_t row, const AreaRaster* raster, std::size_t nanos) const;

    const Batch& m_batch;
    mutable std::vector<State> m_states; ///< none if there are only rectangles
    mutable std::atomic<std::size_t> m_bytes = 0;
};

} // namespace skewscope
