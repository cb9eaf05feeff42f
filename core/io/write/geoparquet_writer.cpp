#include "core/io/write/row_writer.h"

#include "core/io/arrays.h"

#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/util/byte_size.h>
#include <arrow/util/key_value_metadata.h>
#include <nlohmann/json.hpp>
#include <parquet/arrow/writer.h>

namespace skewscope {
namespace {

using Json = nlohmann::ordered_json;

std::string geoMetadata(const RowWriter::Layout& layout)
{
    Json columns = Json::object();

    for (const Column& column : layout.columns) {
        if (!column.space) {
            continue;
        }
        Json& described = columns[column.name];
        described = {{"encoding", "WKB"}, {"geometry_types", Json::array()}};
        // No key means longitude and latitude on WGS 84, and null that the CRS is unknown.
        if (column.space->crs.empty()) {
            described["crs"] = nullptr;
        } else if (const Crs crs(column.space->crs); crs.name() != Crs::wgs84().name()) {
            described["crs"] = Json::parse(crs.text(Crs::Notation::ProjJson));
        }
        if (column.space->hasSphericalEdges) {
            described["edges"] = "spherical";
        }
    }
    return Json{{"version", "1.1.0"},
                {"primary_column", layout.columns[layout.main].name},
                {"columns", columns}}
        .dump();
}

class GeoParquetWriter : public RowWriter {
public:
    GeoParquetWriter(const std::filesystem::path& path, const Layout& layout)
        : m_file(valueOf(arrow::io::FileOutputStream::Open(path.string())))
    {
        parquet::WriterProperties::Builder properties;
        properties.compression(parquet::Compression::SNAPPY)
            ->disable_dictionary()
            ->disable_write_page_index()
            ->set_size_statistics_level(parquet::SizeStatisticsLevel::None)
            ->max_row_group_length(mostGroupRows);
        arrow::FieldVector fields;
        for (const Column& column : layout.columns) {
            fields.push_back(arrow::field(column.name, column.type));
            if (column.space) {
                properties.disable_statistics(column.name);
            } else if (column.type->id() == arrow::Type::STRING) {
                properties.enable_dictionary(column.name);
            }
        }
        m_schema = arrow::schema(fields, arrow::key_value_metadata({"geo"}, {geoMetadata(layout)}));
        m_writer = valueOf(parquet::arrow::FileWriter::Open(
            *m_schema, arrow::default_memory_pool(), m_file, properties.build(),
            parquet::ArrowWriterProperties::Builder().store_schema()->build()));
    }

    Append prepare(Arrays columns) override
    {
        const std::int64_t rows = columns.front()->length();
        return [this, records = arrow::RecordBatch::Make(m_schema, rows, std::move(columns))] {
            constexpr std::int64_t mostGroupBytes = std::int64_t{128} << 20;
            if (m_groupBytes > mostGroupBytes
                || m_groupRows + records->num_rows() > mostGroupRows) {
                check(m_writer->NewBufferedRowGroup());
                m_groupBytes = m_groupRows = 0;
            }
            check(m_writer->WriteRecordBatch(*records));
            m_groupBytes += arrow::util::TotalBufferSize(*records);
            m_groupRows += records->num_rows();
        };
    }

    void close() override
    {
        check(m_writer->Close());
        check(m_file->Close());
    }

private:
    static constexpr std::int64_t mostGroupRows = 1 << 17;

    std::shared_ptr<arrow::io::OutputStream> m_file;
    std::shared_ptr<arrow::Schema> m_schema;
    std::unique_ptr<parquet::arrow::FileWriter> m_writer;
    std::int64_t m_groupBytes = 0;
    std::int64_t m_groupRows = 0;
};

} // namespace

std::unique_ptr<RowWriter> writeGeoParquet(const std::filesystem::path& path,
                                           const RowWriter::Layout& layout)
{
    return std::make_unique<GeoParquetWriter>(path, layout);
}

} // namespace skewscope
