#include "core/join/box_index.h"

#include "core/join/select.h"

#include <array>
#include <cstring>
#include <ranges>

namespace skewscope {

/// One batch's way through the index.
///
/// Points go in stages (find the lists, spread them into pairs, test the boxes), each a flat loop
/// with no branch on the data, so that the processor overlaps the cache misses of many points.
class BoxIndex::Query {
public:
    Query(const BoxIndex& index, const Receiver& receive)
        : m_index(index)
        , m_receive(receive)
    {
    }

    void probePoints(std::span<const Point> points)
    {
        for (std::size_t first = 0; first < points.size(); first += pointsPerRound) {
            const std::size_t count = std::min(pointsPerRound, points.size() - first);
            findLists(points.subspan(first, count));
            spreadLists(points, static_cast<std::uint32_t>(first), count);
        }
        sendPointPairs(points, m_size);
    }

    void probeBoxes(std::span<const Box> boxes)
    {
        for (std::uint32_t row = 0; row < boxes.size(); ++row) {
            if (row % boxesPerRound == 0 && m_index.m_boxes.size() > cachedBoxes) {
                prefetchFor(boxes.subspan(row, std::min(boxesPerRound, boxes.size() - row)));
            }
            if (!boxes[row].isEmpty()) {
                probeBox(row, boxes[row], 0, false);
            }
        }
        send();
    }

private:
    static constexpr std::size_t pointsPerRound = 512;
    static constexpr std::size_t boxesPerRound = pointsPerRound / 4;
    static constexpr std::size_t prefetchAhead = 64;
    static constexpr std::size_t cachedBoxes = 1 << 14;

    /// A box's search waits for memory at each step. Its corners, as points, fetch most of that.
    void prefetchFor(std::span<const Box> boxes)
    {
        std::array<Point, pointsPerRound> corners{};
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            std::copy_n(boxes[i].ring().data(), 4, &corners[4 * i]);
        }
        findLists(std::span(corners).first(4 * boxes.size()));
        for (const Slot list : std::span(m_lists).first(4 * boxes.size())) {
            for (std::uint32_t i = 0; i < std::min(list.count, 2 * blockRows); ++i) {
                __builtin_prefetch(&m_index.m_boxes[m_index.m_rows[list.first + i]]);
            }
        }
    }

    void findLists(std::span<const Point> points)
    {
        const Slot* slots = m_index.m_slots.data();
        if (slots[0].count != Slot::isNode) {
            m_lists.fill(slots[0]);
            return;
        }
        const Lattice root = m_index.m_nodes.front().lattice;
        const Slot* rootSlots = slots + m_index.m_nodes.front().firstSlot;
        for (std::uint32_t i = 0; i < points.size(); ++i) {
            m_lists[i] = rootSlots[root.tile(points[i])];
        }
        const auto isNode = [&](std::uint32_t i) { return m_lists[i].count == Slot::isNode; };
        Rows descending = select(std::views::iota(0U, static_cast<std::uint32_t>(points.size())),
                                 isNode, m_descending);
        for (; !descending.empty(); descending = select(descending, isNode, m_descending)) {
            for (const std::uint32_t i : descending) {
                const Node& node = m_index.m_nodes[m_lists[i].first];
                m_lists[i].first = node.firstSlot + node.lattice.tile(points[i]);
                __builtin_prefetch(&slots[m_lists[i].first]);
            }
            for (const std::uint32_t i : descending) {
                m_lists[i] = slots[m_lists[i].first];
            }
        }
        for (const Slot list : std::span(m_lists).first(points.size())) {
            __builtin_prefetch(&m_index.m_rows[list.first]);
        }
    }

    void spreadLists(std::span<const Point> points, std::uint32_t firstPoint, std::size_t count)
    {
        std::size_t size = m_size;
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t* rows = m_index.m_rows.data() + m_lists[i].first;
            std::uint32_t rest = m_lists[i].count;
            do {
                if (size > mostPairs - blockRows) [[unlikely]] {
                    sendPointPairs(points, std::exchange(size, 0));
                }
                std::memcpy(&m_indexRows[size], rows, blockRows * sizeof *rows);
                std::fill_n(&m_probeRows[size], blockRows, firstPoint + i);
                const std::uint32_t taken = std::min(rest, blockRows);
                size += taken;
                rows += taken;
                rest -= taken;
            } while (rest > 0);
        }
        m_size = size;
    }

    void sendPointPairs(std::span<const Point> points, std::size_t tried)
    {
        const Box* boxes = m_index.m_boxes.data();
        for (std::size_t i = 0; i < tried; ++i) {
            __builtin_prefetch(&boxes[m_indexRows[std::min(i + prefetchAhead, tried - 1)]]);
            m_met[i] = boxes[m_indexRows[i]].holds(points[m_probeRows[i]]) ? 1 : 0;
        }
        std::size_t size = 0;
        for (std::size_t i = 0; i < tried; ++i) {
            m_probeRows[size] = m_probeRows[i];
            m_indexRows[size] = m_indexRows[i];
            size += m_met[i];
        }
        m_size = size;
        send();
    }

    /// `shared`: the probe spans several lists, and may meet a box in more than one.
    // NOLINTNEXTLINE(misc-no-recursion): the index is at most eight levels deep
    void probeBox(std::uint32_t row, const Box& box, std::uint32_t slot, bool shared)
    {
        Slot list = m_index.m_slots[slot];
        if (list.count == Slot::isNode) {
            const Node& node = m_index.m_nodes[list.first];
            const Lattice::Span span = node.lattice.span(box);
            if (span.tiles() == 1 || span.tiles() * 4 < node.rows.count) {
                for (std::uint32_t y = span.bottom; y <= span.top; ++y) {
                    for (std::uint32_t x = span.left; x <= span.right; ++x) {
                        probeBox(row, box, node.firstSlot + y * node.lattice.columns() + x,
                                 shared || span.tiles() > 1);
                    }
                }
                return;
            }
            list = node.rows;
        }
        for (const std::uint32_t indexRow : Rows(m_index.m_rows).subspan(list.first, list.count)) {
            const Box& indexed = m_index.m_boxes[indexRow];
            bool met = indexed.meets(box);
            if (shared && met) {
                met = leadsThrough(indexed.overlap(box).min(), slot);
            }
            m_probeRows[m_size] = row;
            m_indexRows[m_size] = indexRow;
            m_size += met ? 1U : 0U;
            if (++m_tried == mostPairs) {
                send();
            }
        }
    }

    /// A pair counts only in the slot that the lower left corner of its overlap leads to.
    bool leadsThrough(Point corner, std::uint32_t wanted) const
    {
        std::uint32_t slot = 0;
        while (slot != wanted && m_index.m_slots[slot].count == Slot::isNode) {
            const Node& node = m_index.m_nodes[m_index.m_slots[slot].first];
            slot = node.firstSlot + node.lattice.tile(corner);
        }
        return slot == wanted;
    }

    void send()
    {
        m_receive(Rows(m_probeRows).first(m_size), Rows(m_indexRows).first(m_size));
        m_size = 0;
        m_tried = 0;
    }

    const BoxIndex& m_index;
    const Receiver& m_receive;
    std::size_t m_size = 0;
    std::size_t m_tried = 0;
    std::array<Slot, pointsPerRound> m_lists;
    std::array<std::uint32_t, pointsPerRound> m_descending;
    std::array<std::uint32_t, mostPairs> m_probeRows;
    std::array<std::uint32_t, mostPairs> m_indexRows;
    std::array<std::uint32_t, mostPairs> m_met;
};

void BoxIndex::query(std::span<const Point> probes, const Receiver& receive) const
{
    Query(*this, receive).probePoints(probes);
}

void BoxIndex::query(std::span<const Box> probes, const Receiver& receive) const
{
    Query(*this, receive).probeBoxes(probes);
}

} // namespace skewscope
