#include "core/join/box_index.h"

#include "core/base/parallel.h"

namespace skewscope {

/// Builds a level at a time: plans each crowded tile's lattice, lays all of them out, fills them.
class BoxIndex::Builder {
public:
    Builder(BoxIndex& index, std::uint64_t expectedProbes, const Progress& progress)
        : m_index(index)
        , m_progress(progress)
        , m_probes(static_cast<double>(expectedProbes))
    {
    }

    void build()
    {
        m_index.m_rows.reserve(m_index.m_boxes.size());
        for (std::uint32_t row = 0; row < m_index.m_boxes.size(); ++row) {
            if (!m_index.m_boxes[row].isEmpty()) {
                m_index.m_rows.push_back(row);
            }
        }
        const auto rows = static_cast<std::uint32_t>(m_index.m_rows.size());
        m_index.m_slots.push_back({0, rows});

        const double rootTiles = std::min(mostRootTiles, std::max<double>(rows, m_probes / 64));
        std::vector<Split> level{{.slot = 0,
                                  .region = wholePlane,
                                  .tiles = rootTiles,
                                  .budget = 24.0 * rows + 16 * rootTiles}};
        for (int depth = 0; depth < deepest && !level.empty(); ++depth) {
            level = buildLevel(std::move(level));
        }
        m_index.m_rows.resize(m_index.m_rows.size() + blockRows, 0);
    }

private:
    static constexpr double mostRootTiles = 1 << 16;
    static constexpr int deepest = 8;
    static constexpr std::size_t rowsPerCheck = 1 << 16;
    static constexpr std::size_t mostParts = 8;

    /// What lies in a region, of the boxes that do not cover it.
    struct Cuttings {
        Box extent;
        double count = 0;
        double widths = 0;
        double heights = 0;
        double areas = 0;

        void operator+=(const Cuttings& more)
        {
            extent.include(more.extent);
            count += more.count;
            widths += more.widths;
            heights += more.heights;
            areas += more.areas;
        }
    };

    /// A list of rows that may become a node.
    struct Split {
        std::uint32_t slot = 0;
        Box region;
        double tiles = 0; ///< wanted
        double budget = 0; ///< list entries that it and all below it may take

        Lattice lattice;
        std::uint64_t entries = 0; ///< 0 if it stays a list
        bool isStack = false; ///< its boxes coincide, and a further split would gain nothing
        std::uint32_t firstSlot = 0;
        std::uint32_t firstEntry = 0;
    };

    std::vector<Split> buildLevel(std::vector<Split> level)
    {
        const std::size_t chunk = level.size() / 256 + 1;
        forChunksInParallel(level.size(), chunk, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i) {
                plan(level[i]);
            }
        });
        std::erase_if(level, [](const Split& split) { return split.entries == 0; });
        layOut(level);

        std::vector<std::vector<Split>> below(chunkCount(level.size(), chunk));
        forChunksInParallel(level.size(), chunk, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i) {
                fill(level[i]);
                findCrowdedTiles(level[i], below[first / chunk]);
            }
        });
        std::vector<Split> next;
        for (const std::vector<Split>& splits : below) {
            next.insert(next.end(), splits.begin(), splits.end());
        }
        return next;
    }

    /// A long list is worked on in several parts at once.
    static std::size_t partsOf(Slot list)
    {
        return std::clamp<std::size_t>(list.count >> 17U, 1, mostParts);
    }

    /// Calls `visit(state, row, box)`, with the state of the row's part.
    template <typename State, typename Visit>
    void forEachRow(Slot list, std::span<State> states, const Visit& visit) const
    {
        forEachInParallel(states.size(), [&](std::size_t part) {
            State state = states[part];
            const std::size_t first = list.count * part / states.size();
            for (std::size_t i = first; i < list.count * (part + 1) / states.size(); ++i) {
                if ((i - first) % rowsPerCheck == 0) {
                    m_progress.check();
                }
                const std::uint32_t row = m_index.m_rows[list.first + i];
                visit(state, row, m_index.m_boxes[row]);
            }
            states[part] = state;
        });
    }

    /// Adds up what `visit(total, row, box)` finds.
    template <typename Total, typename Visit>
    Total totalOf(Slot list, const Visit& visit) const
    {
        std::array<Total, mostParts> totals{};
        forEachRow(list, std::span(totals).first(partsOf(list)), visit);
        for (std::size_t part = 1; part < partsOf(list); ++part) {
            totals.front() += totals[part];
        }
        return totals.front();
    }

    /// Chooses the finest lattice within the budget, unless lists would stay about as long.
    void plan(Split& split) const
    {
        const Slot list = m_index.m_slots[split.slot];
        if (list.count <= 4) {
            return;
        }
        const auto cuttings =
            totalOf<Cuttings>(list, [&](Cuttings& total, std::uint32_t /*row*/, const Box& box) {
                if (!box.covers(split.region)) {
                    const Box cut = box.overlap(split.region);
                    total += {cut, 1, cut.width(), cut.height(), cut.width() * cut.height()};
                }
            });
        Box extent = cuttings.extent;
        split.isStack = extent.min() == extent.max();
        if (split.isStack) {
            extent = split.region;
        }
        if (extent.isEmpty()) {
            return;
        }

        const auto share = [](double part, double whole) { return whole > 0 ? part / whole : 0; };
        const auto expectedEntries = [&](const Lattice& lattice) {
            const double covering = list.count - cuttings.count
                                    + share(cuttings.areas, extent.width() * extent.height());
            return cuttings.count + share(cuttings.widths, extent.width()) * lattice.columns()
                   + share(cuttings.heights, extent.height()) * lattice.rows()
                   + covering * lattice.tiles();
        };
        split.lattice = Lattice::square(extent, split.tiles);
        while (split.lattice.tiles() > 1 && !(expectedEntries(split.lattice) < split.budget / 2)) {
            split.lattice = Lattice::square(extent, split.lattice.tiles() / 2.0);
        }
        if (expectedEntries(split.lattice) < 0.7 * list.count * split.lattice.tiles()) {
            split.entries = totalOf<std::uint64_t>(
                list, [&](std::uint64_t& total, std::uint32_t /*row*/, const Box& box) {
                    total += split.lattice.span(box).tiles();
                });
        }
    }

    void layOut(std::vector<Split>& level)
    {
        std::uint64_t slots = m_index.m_slots.size();
        std::uint64_t entries = m_index.m_rows.size();
        for (Split& split : level) {
            split.firstSlot = static_cast<std::uint32_t>(slots);
            split.firstEntry = static_cast<std::uint32_t>(entries);
            slots += split.lattice.tiles();
            entries += split.entries;

            Slot& slot = m_index.m_slots[split.slot];
            m_index.m_nodes.push_back({split.lattice, split.firstSlot, slot});
            slot = {static_cast<std::uint32_t>(m_index.m_nodes.size() - 1), Slot::isNode};
        }
        if (std::max(slots, entries) >= Slot::isNode - blockRows) {
            throw Error("the smaller input is too large to index; use a sample of it");
        }
        m_index.m_slots.resize(slots);
        // Room to spare, untouched until used, saves copying it for the small levels that follow.
        m_index.m_rows.reserve(entries > m_index.m_rows.capacity() ? entries + entries / 2 : 0);
        m_index.m_rows.resize(entries);
    }

    void fill(const Split& split)
    {
        const Slot list = m_index.m_nodes[m_index.m_slots[split.slot].first].rows;
        const Lattice lattice = split.lattice;
        const std::span<Slot> slots(&m_index.m_slots[split.firstSlot], lattice.tiles());

        // For each part and tile: how many rows it has, and then where the next one goes.
        std::vector<std::uint32_t> all(partsOf(list) * slots.size());
        std::array<std::uint32_t*, mostParts> room{};
        const std::span places = std::span(room).first(partsOf(list));
        for (std::size_t part = 0; part < places.size(); ++part) {
            places[part] = &all[part * slots.size()];
        }
        forEachRow(list, places, [&](std::uint32_t* own, std::uint32_t /*row*/, const Box& box) {
            lattice.forEachTile(lattice.span(box), [&](std::uint32_t tile) { ++own[tile]; });
        });
        std::uint32_t next = split.firstEntry;
        for (std::size_t tile = 0; tile < slots.size(); ++tile) {
            const std::uint32_t first = next;
            for (std::uint32_t* own : places) {
                next += std::exchange(own[tile], next);
            }
            slots[tile] = {first, next - first};
        }
        forEachRow(list, places, [&](std::uint32_t* own, std::uint32_t row, const Box& box) {
            lattice.forEachTile(lattice.span(box),
                                [&](std::uint32_t tile) { m_index.m_rows[own[tile]++] = row; });
        });
    }

    void findCrowdedTiles(const Split& split, std::vector<Split>& crowded) const
    {
        const double budgetPerEntry = split.budget / static_cast<double>(split.entries) - 1;
        if (split.isStack || budgetPerEntry < 2) {
            return;
        }
        const Lattice& lattice = split.lattice;
        for (std::uint32_t tile = 0; tile < lattice.tiles(); ++tile) {
            const std::uint32_t count = m_index.m_slots[split.firstSlot + tile].count;
            if (count > longestList) {
                crowded.push_back({.slot = split.firstSlot + tile,
                                   .region = lattice.box(tile),
                                   .tiles = tilesPerRow * count,
                                   .budget = budgetPerEntry * count});
            }
        }
    }

    static constexpr std::uint32_t longestList = 12;
    static constexpr double tilesPerRow = 1;

    BoxIndex& m_index;
    const Progress& m_progress;
    double m_probes;
};

BoxIndex::BoxIndex(std::span<const Box> boxes, std::uint64_t expectedProbes,
                   const Progress& progress)
    : m_boxes(boxes)
{
    Builder(*this, expectedProbes, progress).build();
}

} // namespace skewscope
