#pragma once

#include "core/base/progress.h"

#include <functional>
#include <string_view>

namespace skewscope {

/// Cuts GeoJSON into small objects by its brackets alone, since a JSON parser given a gigabyte at
/// once cannot be stopped. Each member of a "features" array goes to `feature`. Then the outermost
/// object, with that array emptied, goes to `object`; there may be several, one after another.
/// Throws Error if the text is cut short, or has something else between those objects.
void splitGeoJson(std::string_view text, const std::function<void(std::string_view)>& feature,
                  const std::function<void(std::string_view)>& object, const Progress& progress);

} // namespace skewscope
