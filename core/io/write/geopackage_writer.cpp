#include "core/io/write/row_writer.h"

#include "core/base/error.h"
#include "core/geometry/wkb.h"
#include "core/io/arrays.h"
#include "core/io/gdal.h"
#include "core/io/value_text.h"
#include "core/io/write/packed_rtree.h"

#include <arrow/c/bridge.h>
#include <arrow/record_batch.h>
#include <arrow/util/key_value_metadata.h>
#include <gdal_priv.h>
#include <ogrsf_frmts.h>

namespace skewscope {
namespace {

/// The nearest type that a GeoPackage has. What would lose digits there becomes text.
Type storedType(const Type& type)
{
    constexpr int digitsOfDouble = 15;
    if (const auto* decimal = dynamic_cast<const arrow::DecimalType*>(type.get())) {
        return decimal->precision() <= digitsOfDouble ? arrow::float64() : arrow::utf8();
    }
    if (type->id() == arrow::Type::UINT64) {
        return arrow::utf8();
    }
    if (type->id() == arrow::Type::FIXED_SIZE_BINARY) {
        return arrow::binary();
    }
    if (const auto* time = dynamic_cast<const arrow::TimestampType*>(type.get())) {
        return arrow::timestamp(time->unit(), time->timezone().empty() ? "" : "UTC");
    }
    constexpr std::array alike{arrow::Type::BOOL, arrow::Type::DATE32, arrow::Type::BINARY};
    return arrow::is_numeric(type->id()) || std::ranges::contains(alike, type->id())
               ? type
               : arrow::utf8();
}

/// "2024-01-31T10:00:00.000Z", as a GeoPackage has it, with more digits only if they are needed.
Array timesAsText(const Array& times)
{
    constexpr std::size_t toSeconds = 19;
    constexpr std::size_t toMillis = 23;
    std::string text;
    return mapBinary(toText(times), arrow::utf8(), [&](std::string_view iso) -> auto& {
        const bool isUtc = iso.ends_with('Z');
        text = iso.substr(0, iso.size() - (isUtc ? 1 : 0));
        text += text.size() == toSeconds ? ".000" : "";
        text.resize(std::max(std::min(toMillis, text.size()), text.find_last_not_of('0') + 1));
        std::ranges::replace(text, ' ', 'T');
        return text.append(isUtc ? "Z" : "");
    });
}

Array stored(const Array& array, const Type& type)
{
    if (array->type_id() == arrow::Type::TIMESTAMP) {
        return timesAsText(array);
    }
    if (type->id() == arrow::Type::STRING) {
        return toText(array);
    }
    // By its digits, a decimal gives the nearest double.
    return cast(arrow::is_decimal(array->type_id()) ? toText(array) : array, type);
}

/// One of the structures of Arrow's C interface, released unless GDAL has taken it over.
template <typename T>
struct Exported : T {
    Exported()
        : T()
    {
    }
    Exported(const Exported&) = delete;
    Exported& operator=(const Exported&) = delete;
    ~Exported()
    {
        if (this->release != nullptr) {
            this->release(this);
        }
    }
};

class GeoPackageWriter : public RowWriter {
public:
    GeoPackageWriter(const std::filesystem::path& path, const Layout& layout)
        : m_columns(layout.columns)
        , m_main(layout.main)
    {
        setUpGdal();
        const GdalFailures failures;
        // A file that is not finished is thrown away, so it needs no journal.
        const CPLConfigOptionSetter journal("OGR_SQLITE_JOURNAL", "OFF", false);
        const CPLConfigOptionSetter cacheMegabytes("OGR_SQLITE_CACHE", "128", false);
        m_dataset.reset(GetGDALDriverManager()->GetDriverByName("GPKG")->Create(
            std::filesystem::absolute(path).c_str(), 0, 0, 0, GDT_Unknown, nullptr));
        require(m_dataset != nullptr, failures);
        m_layer = createLayer(layout);
        require(m_layer != nullptr, failures);

        arrow::FieldVector fields;
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            const Column& column = m_columns[i];
            fields.push_back(arrow::field(column.name, column.space && i != m_main
                                                           ? arrow::utf8()
                                                           : storedType(column.type)));
            if (i != m_main) {
                Exported<ArrowSchema> field;
                check(arrow::ExportField(*fields.back(), &field));
                require(m_layer->CreateFieldFromArrowSchema(&field), failures);
            }
        }
        require(m_layer->SyncToDisk() == OGRERR_NONE, failures);
        m_index = std::make_unique<PackedRtree>(
            static_cast<sqlite3*>(m_dataset->GetInternalHandle("SQLITE_HANDLE")),
            std::format("rtree_{}_{}", m_layer->GetName(), m_layer->GetGeometryColumn()));
        for (auto& field : fields) {
            if (field->type()->id() == arrow::Type::TIMESTAMP) {
                // Its column is now declared as a time. GDAL would round the values to
                // milliseconds.
                OGRFeatureDefn& definition = *m_layer->GetLayerDefn();
                definition.GetFieldDefn(definition.GetFieldIndex(field->name().c_str()))
                    ->GetTemporaryUnsealer()
                    ->SetType(OFTString);
                field = field->WithType(arrow::utf8());
            }
        }
        m_schema = arrow::schema(fields);
        m_options.SetNameValue("GEOMETRY_NAME", m_columns[m_main].name.c_str());
        require(m_dataset->StartTransaction() == OGRERR_NONE, failures);
    }

    GeoPackageWriter(const GeoPackageWriter&) = delete;
    GeoPackageWriter& operator=(const GeoPackageWriter&) = delete;

    ~GeoPackageWriter() override
    {
        const GdalFailures silence;
        m_dataset.reset();
    }

    Append prepare(Arrays columns) override
    {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            columns[i] = m_columns[i].space && i != m_main
                             ? toWkt(columns[i])
                             : stored(columns[i], m_schema->fields()[i]->type());
        }
        Batch geometry;
        for (const std::optional<std::string_view> wkb : asBinary(columns[m_main])) {
            wkb && !wkb->empty() ? addWkb(geometry, asBytes(*wkb)) : geometry.addBlank(Kind::Null);
        }
        const std::int64_t rows = columns.front()->length();
        return [this, own = std::move(geometry),
                records = arrow::RecordBatch::Make(m_schema, rows, std::move(columns))] {
            const GdalFailures failures;
            // Or GDAL would start to fill the index itself.
            const CPLConfigOptionSetter never("OGR_GPKG_DEFERRED_SPI_UPDATE_THRESHOLD", "0", false);
            m_index->add(own);
            Exported<ArrowArray> array;
            Exported<ArrowSchema> schema;
            check(arrow::ExportRecordBatch(*records, &array, &schema));
            require(m_layer->WriteArrowBatch(&schema, &array, m_options.List()), failures);
        };
    }

    void close() override
    {
        const GdalFailures failures;
        m_index->finish();
        require(m_dataset->CommitTransaction() == OGRERR_NONE, failures);
        require(m_dataset->Close() == CE_None, failures);
    }

private:
    static void require(bool succeeded, const GdalFailures& failures)
    {
        if (!succeeded || !failures.first().empty()) {
            throw Error("{}", failures.first().empty() ? "GDAL failed" : oneLine(failures.first()));
        }
    }

    OGRLayer* createLayer(const Layout& layout) const
    {
        OGRSpatialReference reference;
        const std::optional<Crs> crs = layout.crs();
        if (crs) {
            // GeoPackage's own name for longitude and latitude on WGS 84.
            const Crs declared = crs->isWgs84() ? Crs("EPSG:4326") : *crs;
            reference.importFromWkt(declared.text(Crs::Notation::Wkt).c_str());
            reference.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        }
        CPLStringList options;
        options.SetNameValue("GEOMETRY_NAME", m_columns[m_main].name.c_str());
        // A column that had the key's name would have to be unique.
        options.SetNameValue("FID", unusedName(namesOf(m_columns), "fid").c_str());
        const std::string lower = lowerCase(layout.name);
        const bool isAllowed = !lower.empty() && !lower.starts_with("gpkg")
                               && !lower.starts_with("sqlite_")
                               && std::ispunct(static_cast<unsigned char>(lower.front())) == 0;
        return m_dataset->CreateLayer((isAllowed ? layout.name : "join_" + layout.name).c_str(),
                                      crs ? &reference : nullptr, wkbUnknown, options.List());
    }

    Columns m_columns;
    std::size_t m_main;
    GDALDatasetUniquePtr m_dataset;
    OGRLayer* m_layer = nullptr;
    std::unique_ptr<PackedRtree> m_index;
    std::shared_ptr<arrow::Schema> m_schema;
    CPLStringList m_options;
};

} // namespace

std::unique_ptr<RowWriter> writeGeoPackage(const std::filesystem::path& path,
                                           const RowWriter::Layout& layout)
{
    return std::make_unique<GeoPackageWriter>(path, layout);
}

} // namespace skewscope
