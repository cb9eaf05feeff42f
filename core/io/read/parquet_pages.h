#pragma once

#include <parquet/column_reader.h>
#include <parquet/metadata.h>

namespace skewscope {

/// The pages of a column chunk that is compressed with Snappy, as Parquet's own reader gives them,
/// but through Snappy's other decoder. On the regular bytes of WKB points that one is twice as
/// fast. Throws parquet::ParquetException.
std::unique_ptr<parquet::PageReader> snappyPages(std::shared_ptr<parquet::ArrowInputFile> file,
                                                 const parquet::ColumnChunkMetaData& chunk,
                                                 const parquet::ColumnDescriptor& column,
                                                 parquet::ReaderProperties properties);

} // namespace skewscope
