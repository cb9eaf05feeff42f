#include "core/io/chunk.h"

#include "core/io/arrays.h"

namespace skewscope {

void Chunk::keepOnly(Rows rows)
{
    dropped.clear();
    if (rows.size() == geometry.size()) {
        return;
    }
    origin = origin.select(rows);
    geometry = geometry.select(rows);
    for (Array& column : columns) {
        column = take(column, rows);
    }
}

} // namespace skewscope
