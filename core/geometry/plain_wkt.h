#pragma once

#include "core/geometry/wkb_writer.h"

namespace skewscope {

/// Translates WKT as Sedona, PostGIS and GDAL write it, many times faster than GEOS does: a point,
/// or whole lines or closed rings, in capitals and with only x and y. False for any other text,
/// which is for GEOS to read or refuse. Replaces what `wkb` held.
bool translatePlainWkt(std::string_view wkt, WkbWriter& wkb);

} // namespace skewscope
