#pragma once

#include "core/forecast/efforts.h"

namespace skewscope {

/// Bytes that a job needs of something, and the bytes that there are.
struct Demand {
    double bytes = 0;
    double limit = infinity;

    double share() const { return bytes / limit; }
    bool isTooMuch() const { return bytes > limit; }
};

struct MemoryUse {
    /// One executor's heap, if all its slots hold the largest indexes at once. They cannot spill.
    Demand executor;

    /// The same, with the largest index beside ordinary ones, as is bound to happen.
    Demand sureExecutor;

    double largestIndex = 0;
    std::optional<std::uint32_t> largestCell;

    Demand driver; ///< its heap: the sample and the tree, or the broadcast
    Demand results; ///< what tasks send it, against spark.driver.maxResultSize
    Demand broadcast; ///< as it is sent, against the most that Spark can send
    double shuffleBytes = 0; ///< compressed

    bool fails() const
    {
        return sureExecutor.isTooMuch() || driver.isTooMuch() || results.isTooMuch()
               || broadcast.isTooMuch();
    }

    bool mayFail() const { return fails() || executor.isTooMuch(); }
};

/// The heap that so many bytes of objects need, with Spark's own and room to collect garbage.
double heapFor(double objectBytes);

/// A JTS index of `rows` rows with `vertices` in all.
double indexBytes(const RowForm& form, double rows, double vertices, bool isExpanded);

MemoryUse memoryUseOf(const Efforts& efforts, const Plan& plan, const Grid& grid,
                      std::span<const CellLoad> loads, const Cluster& cluster);

} // namespace skewscope
