#include "core/io/readers.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/geometry/wkb.h"

#include <arrow/memory_pool.h>
#include <arrow/util/key_value_metadata.h>
#include <nlohmann/json.hpp>
#include <parquet/column_reader.h>
#include <parquet/exception.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

namespace skewscope {
namespace {

using Json = nlohmann::json;

/// Bounds a batch of heavy geometries, so that they spread over threads and a stop is seen soon.
constexpr std::size_t mostBatchBytes = std::size_t{4} << 20;

/// An authority's code where PROJJSON gives one, since that needs no parsing by PROJ.
std::string crsDefinition(const Json& crs)
{
    if (!crs.is_object()) {
        return crs.is_string() ? crs.get<std::string>() : "";
    }
    const Json id = crs.value("id", Json::object());
    const Json code = id.value("code", Json());
    const std::string name = id.value("authority", "") + ":"
                             + (code.is_string() ? code.get<std::string>() : code.dump());
    return name == "OGC:CRS84" || name == "EPSG:4326" ? name : crs.dump();
}

class ParquetReader : public Source::Reader {
public:
    explicit ParquetReader(const Input& input)
    {
        try {
            // Arrow's own pool gives each row group's buffers back to the system, to be zeroed
            // anew.
            parquet::ReaderProperties properties(arrow::system_memory_pool());
            properties.enable_buffered_stream();
            properties.set_buffer_size(1 << 16);
            properties.set_page_checksum_verification(true);
            m_file = parquet::ParquetFileReader::OpenFile(input.path.string(), false, properties);
            m_metadata = m_file->metadata();
            facts.rows = static_cast<std::uint64_t>(m_metadata->num_rows());
            findGeometry(input.geometry);
        } catch (const parquet::ParquetException& error) {
            throw Error("it is cut short, or not a Parquet file ({})", error.what());
        } catch (const Json::exception& error) {
            throw Error("its GeoParquet metadata is malformed ({})", error.what());
        }
    }

    void read(const Source::Consumer& consume) override
    {
        std::vector<std::uint64_t> firstRows{0};
        for (int group = 0; group < m_metadata->num_row_groups(); ++group) {
            firstRows.push_back(
                firstRows.back()
                + static_cast<std::uint64_t>(m_metadata->RowGroup(group)->num_rows()));
        }
        forEachInParallel(firstRows.size() - 1, [&](std::size_t group) {
            try {
                readGroup(static_cast<int>(group), firstRows[group], firstRows[group + 1], consume);
            } catch (const parquet::ParquetException& error) {
                throw Error("row group {} is damaged ({})", group + 1, error.what());
            }
        });
    }

private:
    std::string metadataValue(const std::string& key) const
    {
        const auto& values = m_metadata->key_value_metadata();
        return values ? values->Get(key).ValueOr("") : "";
    }

    void findGeometry(const std::string& wanted)
    {
        const std::string geoText = metadataValue("geo");
        const Json geo = geoText.empty() ? Json::object() : Json::parse(geoText);
        facts.format = geoText.empty() ? "Parquet" : "GeoParquet";
        facts.geometry = wanted.empty() ? geo.value("primary_column", "") : wanted;
        m_column = facts.geometry.empty() ? onlyWkbColumn() : columnNamed(facts.geometry);
        if (m_column >= 0) {
            facts.geometry = m_metadata->schema()->Column(m_column)->name();
        }

        const Json described = geo.value("columns", Json::object()).value(facts.geometry, Json());
        if (described.is_object() && lowerCase(described.value("encoding", "WKB")) != "wkb") {
            throw Error("column {} has GeoArrow's native encoding; write it as WKB",
                        quote(facts.geometry));
        }
        if (m_column < 0) {
            throw Error("it has no binary column {}; its columns are {}", quote(facts.geometry),
                        columnNames());
        }
        facts.crs = described.is_object() ? crsDefinition(described.value("crs", Json("OGC:CRS84")))
                                          : crsOfLogicalType();
    }

    /// Parquet's own spatial types name their CRS, or point to it.
    std::string crsOfLogicalType() const
    {
        const parquet::LogicalType& type = *m_metadata->schema()->Column(m_column)->logical_type();
        if (!type.is_geometry() && !type.is_geography()) {
            return "";
        }
        const std::string crs =
            type.is_geometry() ? dynamic_cast<const parquet::GeometryLogicalType&>(type).crs()
                               : dynamic_cast<const parquet::GeographyLogicalType&>(type).crs();
        if (crs.starts_with("projjson:")) {
            return metadataValue(crs.substr(crs.find(':') + 1));
        }
        if (crs.starts_with("srid:")) {
            return crs == "srid:0" ? "" : "EPSG" + crs.substr(crs.find(':'));
        }
        return crs.empty() ? "OGC:CRS84" : crs;
    }

    std::vector<int> binaryColumns() const
    {
        std::vector<int> columns;
        for (int i = 0; i < m_metadata->num_columns(); ++i) {
            const parquet::ColumnDescriptor& column = *m_metadata->schema()->Column(i);
            if (column.physical_type() == parquet::Type::BYTE_ARRAY
                && column.max_repetition_level() == 0 && column.path()->ToDotVector().size() == 1
                && !column.logical_type()->is_string()) {
                columns.push_back(i);
            }
        }
        return columns;
    }

    /// Prefers the exact spelling; -1 if there is none in any case.
    int columnNamed(const std::string& name) const
    {
        int found = -1;
        for (const int column : binaryColumns()) {
            const std::string& own = m_metadata->schema()->Column(column)->name();
            if (own == name || (found < 0 && lowerCase(own) == lowerCase(name))) {
                found = column;
            }
        }
        return found;
    }

    int onlyWkbColumn() const
    {
        std::vector<int> columns = binaryColumns();
        std::erase_if(columns, [&](int column) { return !startsWithWkb(column); });
        if (columns.empty()) {
            throw Error("it has no geometry: none of its columns ({}) holds WKB", columnNames());
        }
        if (columns.size() > 1) {
            std::vector<std::string> names;
            names.reserve(columns.size());
            for (const int column : columns) {
                names.push_back(m_metadata->schema()->Column(column)->name());
            }
            throw Error("several columns hold geometry ({}); {}", listNames(names),
                        howToChooseGeometry);
        }
        return columns.front();
    }

    /// Judges by the first value that is not null; with no value at all, by the usual names.
    bool startsWithWkb(int column) const
    {
        for (int group = 0; group < m_metadata->num_row_groups(); ++group) {
            const auto reader = openColumn(group, column);
            while (reader->HasNext()) {
                parquet::ByteArray value;
                std::int16_t level = 0;
                std::int64_t values = 0;
                reader->ReadBatch(1, &level, nullptr, &value, &values);
                if (values == 1) {
                    return looksLikeWkb({value.ptr, value.len});
                }
            }
        }
        return lowerCase(m_metadata->schema()->Column(column)->name()).contains("geom");
    }

    std::string columnNames() const
    {
        const parquet::schema::GroupNode& root = *m_metadata->schema()->group_node();
        std::vector<std::string> names(static_cast<std::size_t>(root.field_count()));
        for (std::size_t i = 0; i < names.size(); ++i) {
            names[i] = root.field(static_cast<int>(i))->name();
        }
        return listNames(names);
    }

    std::shared_ptr<parquet::ByteArrayReader> openColumn(int group, int column) const
    {
        return std::static_pointer_cast<parquet::ByteArrayReader>(
            m_file->RowGroup(group)->Column(column));
    }

    /// Parses each value where it lies in the decompressed page; no Arrow array is built.
    void readGroup(int group, std::uint64_t firstRow, std::uint64_t endRow,
                   const Source::Consumer& consume) const
    {
        constexpr std::size_t valuesAtOnce = 1024;
        std::vector<parquet::ByteArray> values(valuesAtOnce);
        std::vector<std::int16_t> levels(valuesAtOnce);
        const auto reader = openColumn(group, m_column);
        Batch batch;
        std::size_t bytes = 0;
        for (bool more = reader->HasNext(); more;) {
            std::int64_t present = 0;
            const std::int64_t rows =
                reader->ReadBatch(valuesAtOnce, levels.data(), nullptr, values.data(), &present);
            try {
                const parquet::ByteArray* value = values.data();
                for (const std::int16_t level :
                     std::span(levels).first(static_cast<std::size_t>(rows))) {
                    if (present == rows || level > 0) {
                        addWkb(batch, {value->ptr, value->len});
                        bytes += value->len;
                        ++value;
                    } else {
                        batch.addBlank(Kind::Null);
                    }
                }
            } catch (const Error& error) {
                throw Error("row {}: {}", formatCount(firstRow + batch.size() + 1), error.what());
            }
            more = rows > 0 && reader->HasNext();
            if (!more || batch.size() + valuesAtOnce > Batch::usualRows || bytes > mostBatchBytes) {
                const std::uint64_t place = std::exchange(firstRow, firstRow + batch.size());
                consume(place, batch);
                batch.clear();
                bytes = 0;
            }
        }
        if (firstRow != endRow) {
            throw Error("row group {} does not hold the rows that it declares", group + 1);
        }
    }

    std::unique_ptr<parquet::ParquetFileReader> m_file;
    std::shared_ptr<parquet::FileMetaData> m_metadata;
    int m_column = -1;
};

} // namespace

std::unique_ptr<Source::Reader> openParquet(const Input& input)
{
    return std::make_unique<ParquetReader>(input);
}

} // namespace skewscope
