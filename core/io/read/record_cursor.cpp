#include "core/io/read/record_cursor.h"

#include "core/io/arrays.h"

#include <arrow/record_batch.h>

#include <set>

namespace skewscope {

Columns columnsOf(const arrow::Schema& schema)
{
    Columns columns;
    std::set<std::string> names;
    for (const auto& field : schema.fields()) {
        if (!names.insert(field->name()).second) {
            throw Error("two of its columns are named {}", quote(field->name()));
        }
        columns.push_back({field->name(), plainType(field->type())});
    }
    return columns;
}

Table::Cursor recordCursor(std::shared_ptr<void> owner,
                           std::shared_ptr<arrow::RecordBatchReader> reader, std::uint64_t firstRow,
                           std::uint64_t endRow, const Table::Request& request)
{
    // A pair's members die in reverse order, and the reader must go first.
    return [open = std::pair(std::move(owner), std::move(reader)), row = firstRow, endRow,
            &request]() mutable -> Table::Pending {
        std::shared_ptr<arrow::RecordBatch> records;
        const arrow::Status status = open.second->ReadNext(&records);
        if (!status.ok() || (!records && row != endRow)) {
            throw Error("it cannot be read past row {} ({}){}", formatCount(row),
                        status.ok() ? "rows are missing" : status.message(),
                        request.onlyGeometry
                            ? ""
                            : "; if a column is at fault, leave it out with --columns");
        }
        if (!records) {
            return {};
        }
        Chunk chunk{.origin = {.first = {.row = row}}};
        row += static_cast<std::uint64_t>(records->num_rows());
        for (const std::string& name : request.columns) {
            const Array column = records->GetColumnByName(name);
            if (!column) {
                throw Error("it has no column {}", quote(name));
            }
            chunk.columns.push_back(cast(column, plainType(column->type())));
        }
        return ready(std::move(chunk));
    };
}

std::int64_t rowsPerChunk(std::int64_t rows, std::int64_t bytes)
{
    const std::int64_t rowBytes =
        std::max<std::int64_t>(1, bytes / std::max<std::int64_t>(1, rows));
    return std::clamp<std::int64_t>(std::int64_t{usualChunkBytes} / rowBytes, 1, Batch::usualRows);
}

} // namespace skewscope
