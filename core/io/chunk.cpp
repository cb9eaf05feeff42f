#include "core/io/chunk.h"

#include "core/io/arrays.h"

namespace skewscope {

void Chunk::keepOnly(Rows rows)
{
    dropped.clear();
    if (rows.size() == geometry.size()) {
        return;
    }
    std::vector<std::uint32_t> offsets(rows.begin(), rows.end());
    if (!origin.offsets.empty()) {
        std::ranges::transform(rows, offsets.begin(),
                               [&](std::uint32_t row) { return origin.offsets[row]; });
    }
    origin.offsets = std::move(offsets);
    geometry = geometry.select(rows);
    for (Array& column : columns) {
        column = take(column, rows);
    }
}

} // namespace skewscope
