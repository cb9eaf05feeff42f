#pragma once

#include "core/base/document.h"
#include "core/study/preview.h"

namespace skewscope {

// A preview's cells, as reports and files give them.

/// A cell's id and figures, by name. Counts are whole numbers; a time is real, or null if unknown.
Json cellFigures(const Preview& preview, std::size_t id);

/// Round both inputs, and round their full data where that is known.
Box extentOf(const Preview& preview);

} // namespace skewscope
