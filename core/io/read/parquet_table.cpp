#include "core/io/read/formats.h"

#include "core/io/arrays.h"
#include "core/io/read/geometry_decoder.h"
#include "core/io/read/geometry_search.h"
#include "core/io/read/parquet_geometry.h"
#include "core/io/read/parquet_pages.h"
#include "core/io/read/record_cursor.h"

#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/column_reader.h>
#include <parquet/exception.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

#include <ranges>

namespace skewscope {
namespace {

/// Reads a column of WKB by parsing each value where it lies in the decompressed page, which
/// spares the copy into an Arrow array.
class WkbCursor {
public:
    WkbCursor(const std::shared_ptr<parquet::ColumnReader>& column,
              std::span<const std::uint64_t, 2> rows, const GeometryLayout& layout,
              const Table::Reject& reject)
        : m_reader(std::static_pointer_cast<parquet::ByteArrayReader>(column))
        , m_row(rows[0])
        , m_endRow(rows[1])
        , m_layout(layout)
        , m_reject(reject)
    {
    }

    Table::Pending operator()()
    {
        Chunk chunk{.origin = {.first = {.row = m_row}}};
        try {
            fill(chunk);
        } catch (const parquet::ParquetException& error) {
            throw Error("it is damaged after row {} ({})", formatCount(m_row), error.what());
        }
        m_row += chunk.geometry.size();
        if (chunk.geometry.size() == 0 && m_row != m_endRow) {
            throw Error("it is damaged after row {} (rows are missing)", formatCount(m_row));
        }
        return chunk.geometry.size() == 0 ? Table::Pending() : ready(std::move(chunk));
    }

private:
    static constexpr std::size_t valuesAtOnce = 1024;

    void fill(Chunk& chunk)
    {
        GeometryDecoder decoder(m_layout, chunk, m_reject);
        while (chunk.geometry.size() + valuesAtOnce <= Batch::usualRows
               && chunk.geometry.storedVertices() * sizeof(Point) < usualChunkBytes
               && m_reader->HasNext()) {
            std::int64_t present = 0;
            const auto rows = static_cast<std::size_t>(m_reader->ReadBatch(
                valuesAtOnce, m_levels.data(), nullptr, m_values.data(), &present));
            if (rows == 0) {
                return;
            }
            // Nulls have no value, so the others move up to their rows.
            for (auto row = rows, value = static_cast<std::size_t>(present); value < row;) {
                --row;
                m_values[row] = m_levels[row] > 0 ? m_values[--value] : parquet::ByteArray();
            }
            decoder.add(std::span(m_values).first(rows)
                        | std::views::transform([](const parquet::ByteArray& value) {
                              return Bytes(value.ptr, value.len);
                          }));
            chunk.geometry.reserve(Batch::usualRows, chunk.geometry);
        }
    }

    std::shared_ptr<parquet::ByteArrayReader> m_reader;
    std::uint64_t m_row;
    std::uint64_t m_endRow;
    const GeometryLayout& m_layout;
    const Table::Reject& m_reject;
    std::vector<parquet::ByteArray> m_values = std::vector<parquet::ByteArray>(valuesAtOnce);
    std::vector<std::int16_t> m_levels = std::vector<std::int16_t>(valuesAtOnce);
};

/// Each row group is a stretch.
class ParquetTable : public Table {
public:
    explicit ParquetTable(const Options& options)
        : m_path(options.path)
    {
        std::unique_ptr<parquet::ParquetFileReader> file = open();
        m_metadata = file->metadata();
        for (int group = 0; group < m_metadata->num_row_groups(); ++group) {
            m_firstRows.push_back(
                m_firstRows.back()
                + static_cast<std::uint64_t>(m_metadata->RowGroup(group)->num_rows()));
        }
        m_declared = ParquetGeometry::of(*m_metadata);
        facts = {.format = m_declared.isGeoParquet ? "GeoParquet" : "Parquet",
                 .rows = m_firstRows.back()};

        std::shared_ptr<arrow::Schema> schema;
        check(withArrow(std::move(file), 1)->GetSchema(&schema));
        m_columns = columnsOf(*schema);
        std::erase_if(m_columns, [&](const Column& column) {
            return std::ranges::contains(m_declared.coverings, column.name);
        });
        for (const GeometryLayout& layout : m_declared.layouts) {
            const auto column = std::ranges::find(m_columns, layout.columns.front(), &Column::name);
            if (column != m_columns.end() && column->type->id() == arrow::Type::BINARY) {
                column->space = {layout.crs, layout.hasSphericalEdges};
            }
        }
    }

    void findGeometry(const Options& options)
    {
        const std::optional<GeometryLayout> declared = m_declared.choose(options.geometry);
        if (declared) {
            geometryColumns(m_columns, declared->columns);
        }
        facts.geometry = declared ? *declared : searchGeometry(*this, options);
    }

    Columns columns(const Progress& /*progress*/) const override { return m_columns; }
    std::size_t stretches() const override { return m_firstRows.size() - 1; }

    Cursor read(std::size_t stretch, const Request& request) const override
    {
        const auto group = static_cast<int>(stretch);
        const auto groupMetadata = m_metadata->RowGroup(group);
        const parquet::SchemaDescriptor& schema = *m_metadata->schema();
        std::vector<int> leaves;
        std::int64_t bytes = 0;
        for (int leaf = 0; leaf < schema.num_columns(); ++leaf) {
            if (std::ranges::contains(request.columns, schema.GetColumnRoot(leaf)->name())) {
                leaves.push_back(leaf);
                bytes += groupMetadata->ColumnChunk(leaf)->total_uncompressed_size();
            }
        }
        const auto rows = std::span(m_firstRows).subspan(stretch).first<2>();
        if (request.onlyGeometry && facts.geometry.isIsoWkb && leaves.size() == 1
            && schema.Column(leaves.front())->physical_type() == parquet::Type::BYTE_ARRAY
            && schema.Column(leaves.front())->max_repetition_level() == 0) {
            return WkbCursor(openColumn(group, leaves.front()), rows, facts.geometry,
                             request.reject);
        }
        const auto reader = withArrow(open(), rowsPerChunk(groupMetadata->num_rows(), bytes));
        return recordCursor(reader, valueOf(reader->GetRecordBatchReader({group}, leaves)), rows[0],
                            rows[1], request);
    }

private:
    static parquet::ReaderProperties properties()
    {
        // Arrow's own pool gives each row group's buffers back to the system, to be zeroed anew.
        parquet::ReaderProperties properties(arrow::system_memory_pool());
        properties.enable_buffered_stream();
        properties.set_buffer_size(1 << 16);
        properties.set_page_checksum_verification(true);
        return properties;
    }

    std::shared_ptr<parquet::ColumnReader> openColumn(int group, int leaf) const
    try {
        const auto groupMetadata = m_metadata->RowGroup(group);
        const auto chunk = groupMetadata->ColumnChunk(leaf);
        const parquet::ColumnDescriptor* column = m_metadata->schema()->Column(leaf);
        std::unique_ptr<parquet::PageReader> pages =
            chunk->compression() == parquet::Compression::SNAPPY
                ? snappyPages(valueOf(arrow::io::ReadableFile::Open(m_path.string(),
                                                                    arrow::system_memory_pool())),
                              *chunk, *column, properties())
                : open()->RowGroup(group)->GetColumnPageReader(leaf);
        return parquet::ColumnReader::Make(column, std::move(pages), arrow::system_memory_pool());
    } catch (const parquet::ParquetException& error) {
        throw Error("it is damaged ({})", error.what());
    }

    std::unique_ptr<parquet::ParquetFileReader> open() const
    {
        try {
            return parquet::ParquetFileReader::OpenFile(m_path.string(), false, properties(),
                                                        m_metadata);
        } catch (const parquet::ParquetException& error) {
            throw Error("it is cut short, or not a Parquet file ({})", error.what());
        }
    }

    static std::shared_ptr<parquet::arrow::FileReader>
    withArrow(std::unique_ptr<parquet::ParquetFileReader> file, std::int64_t chunkRows)
    {
        parquet::ArrowReaderProperties properties;
        properties.set_batch_size(chunkRows);
        properties.set_pre_buffer(false);
        // Spark's own unit. In nanoseconds, the years past 2262 would overflow.
        properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
        return valueOf(parquet::arrow::FileReader::Make(arrow::default_memory_pool(),
                                                        std::move(file), properties));
    }

    std::filesystem::path m_path;
    std::shared_ptr<parquet::FileMetaData> m_metadata;
    std::vector<std::uint64_t> m_firstRows{0}; ///< of each row group, and one past the last
    ParquetGeometry m_declared;
    Columns m_columns;
};

} // namespace

std::unique_ptr<Table> openParquet(const Table::Options& options, Seek seek)
{
    auto table = std::make_unique<ParquetTable>(options);
    if (seek == Seek::Geometry) {
        table->findGeometry(options);
    }
    return table;
}

} // namespace skewscope
