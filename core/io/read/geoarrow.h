#pragma once

#include "core/geometry/batch.h"
#include "core/io/column.h"

namespace skewscope {

/// The kind that GeoParquet's name of a native encoding stands for. Throws Error.
Kind kindOfEncoding(std::string_view encoding);

/// Whether it is a struct with x and y, by any of their usual names.
bool isPointRecord(const arrow::DataType& type);

/// From GeoArrow's nested lists of coordinates to ISO WKB. Throws Error if the column does not
/// nest as that kind does.
Array wkbOfGeoArrow(const Array& column, Kind kind);

} // namespace skewscope
