#pragma once

#include "core/base/random.h"
#include "core/demo/rectangles.h"
#include "core/io/write/row_file.h"

namespace skewscope {

/// Events round the towns. The same `random` gives the same positions first, whatever the count.
/// `see` gets them as they are drawn.
void writeEvents(RowFile& file, const Russia& russia, std::uint64_t count, Random random,
                 const Progress& progress, const std::function<void(const Batch&)>& see = {});

/// In random order, with an id and the names of their region and district.
void writeRectangles(RowFile& file, const Russia& russia, std::vector<Rectangle> rectangles,
                     Random& random, const Progress& progress);

} // namespace skewscope
