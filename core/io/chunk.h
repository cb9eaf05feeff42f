#pragma once

#include "core/geometry/batch.h"
#include "core/geometry/origin.h"
#include "core/io/column.h"

namespace skewscope {

/// Some rows of an input, in their order: the geometry, and the columns that were asked for.
struct Chunk {
    Origin origin;
    Batch geometry;
    Arrays columns;

    /// Rows that cannot be read or are no data, in any order. Source leaves them out.
    std::vector<std::uint32_t> dropped;

    /// The rows are in ascending order.
    void keepOnly(Rows rows);
};

} // namespace skewscope
