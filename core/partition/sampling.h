#pragma once

#include "core/geometry/dataset.h"

namespace skewscope {

/// One side's rows as they reach Sedona's partitioner.
struct GridInput {
    const Dataset& rows;

    /// SQL drops NULLs before a join on one of the nine predicates. Distance joins and the RDD API
    /// keep them, and there they count as empty geometries.
    bool keepsNulls;

    std::uint64_t count() const { return rows.size() - droppedNulls(); }
    std::uint64_t blanks() const { return rows.totals().blanks() - droppedNulls(); }
    std::uint64_t droppedNulls() const { return keepsNulls ? 0 : rows.totals().count(Kind::Null); }
};

/// How rows are chosen to build a grid. Sedona's own seed is random and cannot be set.
struct Sampling {
    std::uint64_t seed = 1;
    bool allRows = false; ///< in file order, like the RDD API's setSampleNumber(n)

    bool operator==(const Sampling&) const = default;
};

/// The chance that Sedona samples each of `rows` rows for `partitions` partitions.
double samplingRate(std::uint64_t rows, std::uint32_t partitions);

/// Keeps each row with the chance `rate`, in file order. A blank row acts as the point (0, 0).
BulkVector<Box> drawSample(const GridInput& input, double rate, std::uint64_t seed,
                           const Progress& progress);

/// The root cell: the rows' extent, stretched by any blank rows and padded at the top and right.
Box rootBox(const GridInput& input);

} // namespace skewscope
