#pragma once

#include "core/base/progress.h"
#include "core/geometry/batch.h"

#include <string>
#include <vector>

namespace skewscope {

struct GeoJson {
    std::vector<Batch> batches; ///< a row for each feature
    std::string crs = "OGC:CRS84"; ///< empty if the text has one that it only links to
};

/// Reads the geometry of one GeoJSON object, or of several, as in a file of one a line. Throws
/// Error.
GeoJson parseGeoJson(std::string text, const Progress& progress);

} // namespace skewscope
