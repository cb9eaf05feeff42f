#include "core/io/geoparquet_writer.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <arrow/array/builder_binary.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/writer.h>

#include <bit>

namespace skewscope {
namespace {

constexpr auto geoMetadata = R"({"version":"1.1.0","primary_column":"geometry",)"
                             R"("columns":{"geometry":{"encoding":"WKB","geometry_types":[]}}})";

void check(const arrow::Status& status, const std::filesystem::path& folder)
{
    if (!status.ok()) {
        throw Error("{}: cannot write there: {}", oneLine(folder.string()),
                    oneLine(status.ToString()));
    }
}

template <typename T>
void append(std::string& bytes, const T& value)
{
    const auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
    bytes.append(raw.data(), raw.size());
}

void encode(Geometry geometry, std::string& wkb)
{
    const bool isPoint = geometry.kind() == Kind::Point;
    wkb.assign(1, std::endian::native == std::endian::little ? '\1' : '\0');
    append(wkb, isPoint ? 1U : 3U);
    geometry.forEachPath([&](Role /*role*/, Vertices vertices) {
        if (!isPoint) {
            append(wkb, std::array{1U, static_cast<std::uint32_t>(vertices.size())});
        }
        for (const Point vertex : vertices) {
            append(wkb, vertex);
        }
    });
}

} // namespace

GeoParquetWriter::GeoParquetWriter(const std::filesystem::path& path,
                                   const arrow::FieldVector& attributes)
    : m_folder(path.parent_path())
{
    parquet::WriterProperties::Builder properties;
    properties.compression(parquet::Compression::SNAPPY)->disable_dictionary();
    for (const auto& field : attributes) {
        if (field->type()->id() == arrow::Type::STRING) {
            properties.enable_dictionary(field->name());
        }
    }
    arrow::FieldVector fields = attributes;
    fields.push_back(arrow::field("geometry", arrow::binary()));
    m_schema = arrow::schema(fields);

    const auto file = arrow::io::FileOutputStream::Open(path.string());
    check(file.status(), m_folder);
    auto writer = parquet::arrow::FileWriter::Open(*m_schema, arrow::default_memory_pool(), *file,
                                                   properties.build());
    check(writer.status(), m_folder);
    m_writer = std::move(*writer);
    check(m_writer->AddKeyValueMetadata(arrow::key_value_metadata({"geo"}, {geoMetadata})),
          m_folder);
}

GeoParquetWriter::~GeoParquetWriter() = default;

void GeoParquetWriter::write(arrow::ArrayVector attributes, const Batch& geometries)
{
    arrow::BinaryBuilder column;
    std::string wkb;
    for (std::uint32_t row = 0; row < geometries.size(); ++row) {
        encode({&geometries, row}, wkb);
        check(column.Append(wkb), m_folder);
    }
    check(column.Finish(&attributes.emplace_back()), m_folder);
    check(m_writer->WriteTable(*arrow::Table::Make(m_schema, attributes)), m_folder);
}

void GeoParquetWriter::close()
{
    check(m_writer->Close(), m_folder);
}

} // namespace skewscope
