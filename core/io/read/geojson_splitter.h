#pragma once

#include "core/io/read/text_window.h"

#include <generator>

namespace skewscope {

struct JsonPiece {
    std::string_view text; ///< lasts until the next piece
    bool isOutermost; ///< or else a member of a "features" array
};

/// Cuts GeoJSON into small objects by its brackets alone, so that it streams. First comes each
/// member of a "features" array, and then the outermost object with that array emptied; there may
/// be several, one after another. Throws Error if the text is cut short, or has something else
/// between those objects.
std::generator<JsonPiece> splitGeoJson(TextWindow window, Progress progress);

} // namespace skewscope
