#pragma once

#include "core/base/bulk_vector.h"
#include "core/base/progress.h"
#include "core/geometry/batch.h"
#include "core/geometry/lattice.h"

#include <functional>
#include <span>
#include <vector>

namespace skewscope {

/// The join's filter: finds exactly the boxes that a probe's box meets.
///
/// It is a lattice whose crowded tiles hold finer lattices, so that a point reaches its few
/// candidates in two or three look-ups and without a comparison. A box is listed in every tile
/// that it meets, under a budget that keeps memory linear in the boxes. Immutable.
class BoxIndex {
public:
    /// Gets the pairs (probeRows[i], indexRows[i]), in the order of the probes.
    using Receiver = std::function<void(Rows probeRows, Rows indexRows)>;

    /// The most pairs in one call of a Receiver.
    static constexpr std::size_t mostPairs = 2048;

    /// `boxes` must outlive the index. More `expectedProbes` buy a finer index.
    BoxIndex(std::span<const Box> boxes, std::uint64_t expectedProbes, const Progress& progress);

    // Each calls `receive` after every so many boxes tried, even if none met.
    void query(std::span<const Point> probes, const Receiver& receive) const;
    void query(std::span<const Box> probes, const Receiver& receive) const;

private:
    /// A run of m_rows; or, if `count` is isNode, the node numbered `first`.
    struct Slot {
        static constexpr std::uint32_t isNode = 0xffffffffU;

        std::uint32_t first;
        std::uint32_t count;
    };

    struct Node {
        Lattice lattice;
        std::uint32_t firstSlot;
        Slot rows; ///< all that lie below it
    };

    class Builder;
    class Query;

    std::span<const Box> m_boxes;
    std::vector<Node> m_nodes;
    BulkVector<Slot> m_slots; ///< the first leads to the root
    BulkVector<std::uint32_t> m_rows;

    /// A list is copied in whole blocks, and m_rows has one to spare at its end.
    static constexpr std::uint32_t blockRows = 8;
};

} // namespace skewscope
