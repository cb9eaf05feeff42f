#include "core/join/interior_map.h"

#include "core/join/trace.h"

#include <bit>
#include <numeric>

namespace skewscope {
namespace {

constexpr auto singleBits = [] {
    std::array<std::uint16_t, 16> bits{};
    for (unsigned i = 0; i < bits.size(); ++i) {
        bits[i] = static_cast<std::uint16_t>(1U << i);
    }
    return bits;
}();

struct Outlines {
    Box extent;
    double boxAreas = 0;
    double length = 0; ///< across, plus up and down
    double vertices = 0;
};

/// Nothing if a row is not an area.
std::optional<Outlines> outlinesOf(const Batch& rows)
{
    Outlines outlines;
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        if (isAreal(rows.kind(row))) {
            outlines.extent.include(rows.box(row));
            outlines.boxAreas += rows.box(row).width() * rows.box(row).height();
            outlines.vertices += static_cast<double>(rows.vertexCount(row));
            forEachEdge({&rows, row}, [&](const Edge& edge) {
                outlines.length += edge.box().width() + edge.box().height();
            });
        } else if (!isBlank(rows.kind(row))) {
            return std::nullopt;
        }
    }
    return outlines;
}

} // namespace

/// Marks the tiles that edges meet, and floods the rest from left to right and upwards. Two
/// neighbours that no edge meets lie in the same areas, so few tiles need a test.
class InteriorMap::Painter {
public:
    Painter(InteriorMap& map, const Indexed& indexed)
        : m_map(map)
        , m_indexed(indexed)
    {
    }

    void paint(const Progress& progress)
    {
        for (std::uint32_t row = 0; row < m_indexed.rows.size(); ++row) {
            progress.check();
            forEachEdge({&m_indexed.rows, row}, [&](const Edge& edge) {
                trace(m_map.m_tiles, edge, std::bind_front(&Painter::mark, this));
            });
        }
        m_map.m_contents.resize(nextStored());
        std::iota(m_map.m_contents.begin(), m_map.m_contents.begin() + firstStored, 0);
        for (std::uint32_t row = blockSide; row < m_map.m_tiles.rows(); row += blockSide) {
            progress.check();
            floodRowOfBlocks(row);
        }
    }

private:
    std::uint32_t nextStored() const
    {
        return firstStored + static_cast<std::uint32_t>(m_map.m_marks.size() - 1) * blockTiles;
    }

    void mark(std::uint32_t row, std::uint32_t firstColumn, std::uint32_t lastColumn)
    {
        for (std::uint32_t column = firstColumn; column <= lastColumn;) {
            std::uint32_t& block = m_map.m_blocks[m_map.blockOf(column, row)];
            if (block < firstStored) {
                block = nextStored();
                m_map.m_marks.emplace_back();
            }
            const std::uint32_t count =
                std::min(lastColumn + 1 - column, blockSide - column % blockSide);
            m_map.m_marks[marksOf(block)][row % blockSide] |=
                static_cast<std::uint16_t>(((1U << count) - 1) << (column % blockSide));
            column += count;
        }
    }

    void floodRowOfBlocks(std::uint32_t row)
    {
        std::uint32_t* block = &m_map.m_blocks[m_map.blockOf(0, row)];
        for (std::uint32_t column = blockSide; column < m_map.m_tiles.columns();
             column += blockSide) {
            const std::uint32_t left = *block++;
            if (*block >= firstStored) {
                floodBlock(*block, column, row);
            } else {
                *block = left < firstStored ? left : contentOfRun(column, row, blockSide);
            }
        }
    }

    void floodBlock(std::uint32_t first, std::uint32_t column, std::uint32_t row)
    {
        std::uint16_t* tiles = &m_map.m_contents[first];
        std::fill_n(tiles, blockTiles, mixed);
        for (const std::uint32_t marks : m_map.m_marks[marksOf(first)]) {
            for (std::uint32_t open = ~marks & ((1U << blockSide) - 1); open != 0;) {
                const auto start = static_cast<std::uint32_t>(std::countr_zero(open));
                const auto count = static_cast<std::uint32_t>(std::countr_one(open >> start));
                std::fill_n(tiles + start, count, contentOfRun(column + start, row, count));
                open ^= ((1U << count) - 1) << start;
            }
            tiles += blockSide;
            ++row;
        }
    }

    /// Of some tiles of one row of one block, which no edge meets.
    std::uint16_t contentOfRun(std::uint32_t column, std::uint32_t row, std::uint32_t count) const
    {
        const std::uint32_t below = m_map.placeOf(column, row - 1);
        for (std::uint32_t i = 0; i < (below < firstStored ? 1 : count); ++i) {
            if (m_map.m_contents[below + i] != mixed) {
                return m_map.m_contents[below + i];
            }
        }
        const std::uint16_t left = m_map.m_contents[m_map.placeOf(column - 1, row)];
        constexpr std::uint32_t leastWorthTesting = 3;
        return left != mixed || count < leastWorthTesting
                   ? left
                   : contentAt(m_map.m_tiles.position({column + 0.5, row + 0.5}));
    }

    std::uint16_t contentAt(Point point) const
    {
        std::uint16_t content = outsideAll;
        m_indexed.boxes.query(std::span(&point, 1), [&](Rows /*probeRows*/, Rows rows) {
            for (std::size_t i = 0; i < rows.size() && content != mixed; ++i) {
                const Location location = m_indexed.areas.locate(rows[i], point);
                if (location != Location::Outside) {
                    content = location == Location::Inside && content == outsideAll
                                  ? static_cast<std::uint16_t>(firstRow + rows[i])
                                  : mixed;
                }
            }
        });
        return content;
    }

    InteriorMap& m_map;
    const Indexed& m_indexed;
};

std::unique_ptr<InteriorMap> InteriorMap::ifWorthwhile(const Indexed& indexed,
                                                       std::uint64_t expectedProbes,
                                                       const Batch& likeProbes,
                                                       const Progress& progress)
{
    constexpr double mostRows = 65'000;
    constexpr double mostBlocks = 1 << 20;
    constexpr double mostCrossings = 1 << 16; // of an edge into a block
    constexpr double fewestBlocksPerArea = 4;

    // In the time that one point saves, of which a shape saves several times as much.
    const double saved = static_cast<double>(expectedProbes) * (likeProbes.hasShapes() ? 8 : 1);
    const auto rows = static_cast<double>(indexed.rows.size());
    const double crossings = std::min(mostCrossings, saved / 256);
    if (rows > mostRows || crossings < rows) {
        return nullptr;
    }
    const std::optional<Outlines> outlines = outlinesOf(indexed.rows);
    if (!outlines || outlines->extent.isEmpty()) {
        return nullptr;
    }
    const Box& extent = outlines->extent;
    const double area = extent.width() * extent.height();
    const double side = outlines->length / crossings;
    const double blocks = std::min({mostBlocks, saved / 16, area / side / side});
    const bool overlapsMuch = !(outlines->boxAreas < 4 * area);
    if (overlapsMuch || !(blocks >= fewestBlocksPerArea * rows) || 4 * outlines->vertices > saved
        || !canTrace(extent, blocks * blockTiles)) {
        return nullptr;
    }

    // An empty rim takes the places that lie outside.
    const Lattice inner = Lattice::square(extent, blocks);
    const Box rimmed = Box::spanning(inner.position({-2, -2}),
                                     inner.position({inner.columns() + 2.0, inner.rows() + 2.0}));
    return std::make_unique<InteriorMap>(
        indexed, rimmed, Lattice(rimmed, inner.columns() + 4, inner.rows() + 4), progress);
}

InteriorMap::InteriorMap(const Indexed& indexed, const Box& extent, const Lattice& blocks,
                         const Progress& progress)
    : m_tiles(extent, blocks.columns() * blockSide, blocks.rows() * blockSide)
    , m_blocks(blocks.tiles(), outsideAll)
{
    Painter(*this, indexed).paint(progress);
}

void InteriorMap::lookUp(std::span<const Point> points, std::span<std::uint32_t> found) const
{
    // In stages, each of which fetches for the next.
    const Lattice tiles = m_tiles;
    const std::uint32_t blocksAcross = tiles.columns() / blockSide;
    constexpr std::size_t round = 256;
    for (std::size_t first = 0; first < points.size(); first += round) {
        const std::span places = found.subspan(first, std::min(round, points.size() - first));
        for (std::size_t i = 0; i < places.size(); ++i) {
            const std::uint32_t column = tiles.column(points[first + i]);
            const std::uint32_t row = tiles.row(points[first + i]);
            const std::uint32_t block = row / blockSide * blocksAcross + column / blockSide;
            __builtin_prefetch(&m_blocks[block]);
            places[i] = block * blockTiles + row % blockSide * blockSide + column % blockSide;
        }
        for (std::uint32_t& place : places) {
            const std::uint32_t start = m_blocks[place / blockTiles];
            place = start + place % blockTiles * (start >= firstStored ? 1U : 0U);
            __builtin_prefetch(&m_contents[place]);
        }
        for (std::uint32_t& place : places) {
            place = m_contents[place];
        }
    }
}

void InteriorMap::lookUp(std::span<const Box> boxes, std::span<std::uint32_t> found) const
{
    // What holds at one corner holds throughout, if no edge comes near.
    BulkVector<Point> corners(boxes.size());
    std::ranges::transform(boxes, corners.begin(), &Box::min);
    lookUp(corners, found);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        constexpr std::size_t ahead = 8;
        const Point later = corners[std::min(i + ahead, corners.size() - 1)];
        __builtin_prefetch(
            &m_marks[marksOf(m_blocks[blockOf(m_tiles.column(later), m_tiles.row(later))])]);
        found[i] = isClear(m_tiles.span(boxes[i])) ? found[i] : mixed;
    }
}

bool InteriorMap::isClear(const Lattice::Span& span) const
{
    constexpr std::uint64_t mostTiles = std::uint64_t{32} * blockTiles;
    if (span.tiles() > mostTiles) {
        return false;
    }
    // The bits of the span's tiles, among those of a block that starts at `first`.
    const auto bits = [](std::uint32_t first, std::uint32_t low, std::uint32_t high) {
        return (2U << std::min(high - first, blockSide - 1))
               - (1U << (std::max(low, first) - first));
    };
    std::uint32_t met = 0;
    for (std::uint32_t row = span.bottom / blockSide * blockSide; row <= span.top;
         row += blockSide) {
        const auto rows = static_cast<std::uint16_t>(bits(row, span.bottom, span.top));
        for (std::uint32_t column = span.left / blockSide * blockSide; column <= span.right;
             column += blockSide) {
            const Marks& marks = m_marks[marksOf(m_blocks[blockOf(column, row)])];
            std::uint16_t inRows = 0;
#pragma GCC unroll 1 // so that it becomes vector code
            for (std::size_t i = 0; i < blockSide; ++i) {
                const std::uint16_t own = marks[i];
                inRows |= (rows & singleBits[i]) != 0 ? own : std::uint16_t{0};
            }
            met |= inRows & bits(column, span.left, span.right);
        }
    }
    return met == 0;
}

} // namespace skewscope
