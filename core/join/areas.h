#pragma once

#include "core/join/area_raster.h"

#include <atomic>
#include <memory>

namespace skewscope {

/// Tests every edge of an areal geometry.
Location locateByScan(Geometry area, Point point);

/// Locates points in the areas of a batch, and finds its rows' edges. Thread-safe.
///
/// An area starts with no raster. It gets one, and later finer ones, whenever the time spent on its
/// edges would have paid for it. So detail goes where probes are dense, and an area probed once
/// costs one scan. Answers never depend on the raster.
class Areas {
public:
    /// The batch must outlive this.
    explicit Areas(const Batch& batch);

    enum class Detail : std::uint8_t {
        Coarse, ///< small enough to stay in the cache, and enough for most points
        Finest,
    };

    /// Inside or Outside if one of the area's rasters tells at once, or else NearEdge.
    /// The row is a Polygon or MultiPolygon, and the Point or Box is in its box.
    template <typename Place>
    Location glance(Detail detail, std::uint32_t row, const Place& place) const
    {
        const State& state = m_states[row];
        const AreaRaster* raster = (detail == Detail::Coarse ? state.coarse : state.raster)
                                       .load(std::memory_order_acquire);
        return raster == nullptr ? Location::NearEdge : raster->glance(place);
    }

    /// Starts to fetch what locate() will need, under the same conditions as glance().
    void prefetch(std::uint32_t row, Point point) const
    {
        if (const AreaRaster* raster = m_states[row].raster.load(std::memory_order_acquire)) {
            const std::uint32_t tile = raster->lattice().tile(point);
            __builtin_prefetch(raster->edges(tile, tile).data());
        }
    }

    Location locate(std::uint32_t row, Point point) const;

    /// Replaces `edges` by the row's edges whose boxes meet `box`. Some may be left out that stay
    /// clear of it, and some may appear twice. False if it would have to try too many. The row may
    /// be of any kind but blank.
    bool findEdges(std::uint32_t row, const Box& box, std::size_t mostTried,
                   std::vector<Edge>& edges) const;

private:
    /// Keeps the rasters that it replaced, which other threads may still be reading.
    struct Refinement {
        AreaRaster raster;
        std::unique_ptr<Refinement> coarser;
    };

    struct State {
        std::atomic<const AreaRaster*> coarse = nullptr;
        std::atomic<const AreaRaster*> raster = nullptr;
        std::atomic<bool> refining = false;
        std::unique_ptr<Refinement> finest;
    };

    const AreaRaster* rasterOf(std::uint32_t row) const;
    void spend(std::uint32_t row, const AreaRaster* raster, std::size_t nanos) const;

    const Batch& m_batch;
    mutable std::vector<State> m_states; ///< none if there are only rectangles

    /// Often written, and so kept out of the cache lines that every probe reads.
    mutable std::vector<std::atomic<float>> m_spentNanos;
    mutable std::atomic<std::size_t> m_bytes = 0;
};

} // namespace skewscope
