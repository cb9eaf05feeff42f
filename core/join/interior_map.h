#pragma once

#include "core/base/progress.h"
#include "core/geometry/batch.h"
#include "core/geometry/lattice.h"

#include <memory>

namespace skewscope {

/// One lattice over all the areas of a batch, whose tiles say which area they lie inside. Most
/// points get their answer from it in one look-up, with no filter and no geometry. Immutable.
class InteriorMap {
public:
    /// What a tile holds: one of these two, or `firstRow` plus the row of the only area there.
    static constexpr std::uint16_t outsideAll = 0;
    static constexpr std::uint16_t mixed = 1;
    static constexpr std::uint16_t firstRow = 2;

    /// Null unless all rows are areas, and a map would save more time than it takes to build.
    static std::unique_ptr<InteriorMap>
    ifWorthwhile(const Batch& areas, std::uint64_t expectedProbes, const Progress& progress);

    /// For up to 65,000 rows, and a lattice that reaches a tile or more past them all.
    InteriorMap(const Batch& areas, const Lattice& lattice, const Progress& progress);

    /// Fills `found` with each point's tile's content.
    void lookUp(std::span<const Point> points, std::span<std::uint32_t> found) const;

private:
    void paint(Geometry area);

    Lattice m_lattice;
    BulkVector<std::uint16_t> m_tiles;
};

} // namespace skewscope
