#pragma once

#include "core/io/column.h"

#include <ogrsf_frmts.h>

namespace skewscope {

/// The fields of a layer, after its key if that has a name of its own. It reads a few features.
Columns attributesOf(OGRLayer& layer);

/// The values of one of those in some features. `field` is its number, or -1 for the key.
Array valuesOf(const Column& column, int field, std::span<const OGRFeatureUniquePtr> features);

} // namespace skewscope
