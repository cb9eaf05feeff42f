#pragma once

#include "core/geometry/dataset.h"

#include <optional>

namespace skewscope {

/// The rows of the full data that some rows of a sample stand for.
inline std::uint64_t weighed(std::uint64_t count, double weight)
{
    constexpr double most = 0x1p62;
    return weight == 1 ? count
                       : static_cast<std::uint64_t>(
                             std::min(std::round(static_cast<double>(count) * weight), most));
}

/// One side's rows as they reach Sedona's partitioner.
struct GridInput {
    const Dataset& rows;

    /// SQL drops NULLs before a join on one of the nine predicates. Distance joins and the RDD API
    /// keep them, and there they count as empty geometries.
    bool keepsNulls;

    /// The rows of the full data that each of these stands for, and their extent if it is known.
    double weight = 1;
    std::optional<Box> bounds;

    std::uint64_t held() const { return rows.size() - droppedNulls(); }
    std::uint64_t count() const { return weighed(held(), weight); }
    std::uint64_t blanks() const { return rows.totals().blanks() - droppedNulls(); }
    std::uint64_t droppedNulls() const { return keepsNulls ? 0 : rows.totals().count(Kind::Null); }
};

/// How rows are chosen to build a grid. Sedona's own seed is random and cannot be set.
struct Sampling {
    std::uint64_t seed = 1;
    bool allRows = false; ///< in file order, like the RDD API's setSampleNumber(n)

    bool isHasty = false; ///< takes no more rows than a fair picture of the grid needs

    bool operator==(const Sampling&) const = default;
};

/// With fewer rows than this for each partition, a grid shows our sample's noise and not the data.
constexpr std::uint64_t enoughRowsEach = 100;

/// The chance that Sedona samples each of `rows` rows for `partitions` partitions.
double samplingRate(std::uint64_t rows, std::uint32_t partitions);

/// Keeps each row with the chance `rate`, in file order. A blank row acts as the point (0, 0).
BulkVector<Box> drawSample(const GridInput& input, double rate, std::uint64_t seed,
                           const Progress& progress);

/// The root cell: the rows' extent, stretched by any blank rows and padded at the top and right.
Box rootBox(const GridInput& input);

} // namespace skewscope
