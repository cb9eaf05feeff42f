#pragma once

#include "core/io/read/table.h"

namespace parquet {
class FileMetaData;
}

namespace skewscope {

/// What a Parquet file declares, by GeoParquet's metadata or by its own spatial types.
struct ParquetGeometry {
    bool isGeoParquet = false;
    std::vector<GeometryLayout> layouts; ///< of each geometry column
    std::string primary; ///< empty if the file names none
    Names coverings; ///< columns that only repeat a geometry's box

    /// Throws Error.
    static ParquetGeometry of(const parquet::FileMetaData& metadata);

    /// The one that is wanted, or else the primary or only one. Nothing if the file does not
    /// declare that. Throws Error if there are several.
    std::optional<GeometryLayout> choose(const Names& wanted) const;
};

} // namespace skewscope
