#pragma once

#include "core/base/progress.h"
#include "core/geometry/lattice.h"
#include "core/join/areas.h"
#include "core/join/box_index.h"

#include <memory>

namespace skewscope {

/// One lattice over all the areas of a batch, whose tiles say which area they lie inside. Most
/// points and small shapes get their answer from it, with no filter and no geometry.
///
/// Tiles come in square *blocks*, and only a block that an edge meets stores its tiles. So its size
/// follows the outlines' length, and not their extent. Immutable.
class InteriorMap {
public:
    /// What a place holds: one of these two, or `firstRow` plus the row of the only area there.
    static constexpr std::uint16_t outsideAll = 0;
    static constexpr std::uint16_t mixed = 1;
    static constexpr std::uint16_t firstRow = 2;

    /// One batch, in three forms.
    struct Indexed {
        const Batch& rows;
        const BoxIndex& boxes;
        const Areas& areas;
    };

    /// Null unless all rows are areas, and a map would save more time than it takes to build.
    /// `likeProbes` stands for those that are expected.
    static std::unique_ptr<InteriorMap> ifWorthwhile(const Indexed& indexed,
                                                     std::uint64_t expectedProbes,
                                                     const Batch& likeProbes,
                                                     const Progress& progress);

    /// For up to 65,000 rows, and a lattice of blocks that reaches two or more past them all.
    InteriorMap(const Indexed& indexed, const Box& extent, const Lattice& blocks,
                const Progress& progress);

    // Each fills `found` with what holds throughout each place.

    void lookUp(std::span<const Point> points, std::span<std::uint32_t> found) const;
    void lookUp(std::span<const Box> boxes, std::span<std::uint32_t> found) const;

private:
    class Painter;

    static constexpr std::uint32_t blockSide = 16;
    static constexpr std::uint32_t blockTiles = blockSide * blockSide;
    static constexpr std::uint32_t firstStored = 1 << 16;

    /// A bit for each tile of a block that an edge meets.
    using Marks = std::array<std::uint16_t, blockSide>;

    std::uint32_t blockOf(std::uint32_t column, std::uint32_t row) const
    {
        return row / blockSide * (m_tiles.columns() / blockSide) + column / blockSide;
    }

    /// Where a tile's content is in m_contents.
    std::uint32_t placeOf(std::uint32_t column, std::uint32_t row) const
    {
        const std::uint32_t first = m_blocks[blockOf(column, row)];
        const std::uint32_t within = row % blockSide * blockSide + column % blockSide;
        return first + within * (first >= firstStored ? 1U : 0U);
    }

    /// For a block that stores no tiles, the first: it has no marks.
    static std::uint32_t marksOf(std::uint32_t block)
    {
        return block < firstStored ? 0 : (block - firstStored) / blockTiles + 1;
    }

    bool isClear(const Lattice::Span& span) const;

    Lattice m_tiles;

    /// The one content of each block, or else where its tiles start in m_contents.
    BulkVector<std::uint32_t> m_blocks;

    /// Below `firstStored`, each holds its own number, so that no look-up needs a branch.
    BulkVector<std::uint16_t> m_contents;
    std::vector<Marks> m_marks{Marks()};
};

} // namespace skewscope
