#pragma once

#include "core/io/read/table.h"

namespace skewscope {

// What the formats that Arrow reads have in common.

/// Throws Error if two have one name.
Columns columnsOf(const arrow::Schema& schema);

/// Gives the request's columns of the rows from `firstRow` up to `endRow`, which `reader` reads,
/// and keeps `owner` alive for it.
Table::Cursor recordCursor(std::shared_ptr<void> owner,
                           std::shared_ptr<arrow::RecordBatchReader> reader, std::uint64_t firstRow,
                           std::uint64_t endRow, const Table::Request& request);

/// The rows of one chunk, where so many rows take so many bytes.
std::int64_t rowsPerChunk(std::int64_t rows, std::int64_t bytes);

} // namespace skewscope
