#pragma once

#include "core/geometry/batch.h"

#include <arrow/type_fwd.h>

#include <filesystem>
#include <memory>

namespace parquet::arrow {
class FileWriter;
}

namespace skewscope {

/// Writes GeoParquet 1.1 in longitude and latitude, with Snappy. Failures throw Error.
class GeoParquetWriter {
public:
    /// The file gets these columns, and then "geometry".
    GeoParquetWriter(const std::filesystem::path& path, const arrow::FieldVector& attributes);
    GeoParquetWriter(const GeoParquetWriter&) = delete;
    GeoParquetWriter& operator=(const GeoParquetWriter&) = delete;
    ~GeoParquetWriter();

    /// Writes one row group. The geometries are points or rectangles.
    void write(arrow::ArrayVector attributes, const Batch& geometries);

    void close();

private:
    std::filesystem::path m_folder;
    std::shared_ptr<arrow::Schema> m_schema;
    std::unique_ptr<parquet::arrow::FileWriter> m_writer;
};

} // namespace skewscope
