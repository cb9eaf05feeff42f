#include "core/io/read/formats.h"

#include "core/io/arrays.h"
#include "core/io/gdal.h"
#include "core/io/read/gdal_fields.h"
#include "core/io/read/gdal_file.h"
#include "core/io/read/gdal_geometry.h"

namespace skewscope {
namespace {

std::string declaredCrs(const OGRLayer& layer)
{
    const OGRSpatialReference* crs = layer.GetSpatialRef();
    // A GeoPackage must name a CRS, and so has placeholders.
    if (crs == nullptr || crs->IsLocal() != 0 || crs->GetName() == nullptr
        || lowerCase(crs->GetName()).starts_with("undefined")) {
        return "";
    }
    const char* authority = crs->GetAuthorityName(nullptr);
    const char* code = crs->GetAuthorityCode(nullptr);
    if (authority != nullptr && code != nullptr && std::string_view(authority) == "EPSG"
        && crs->IsGeographic() != 0) {
        return std::format("EPSG:{}", code);
    }
    const std::array<const char*, 2> options{"FORMAT=WKT2", nullptr};
    return crs->exportToWkt(options.data());
}

class GdalTable : public Table {
public:
    GdalTable(const Options& options, const std::string& format)
        : m_file(options, format)
    {
        const GdalFailures failures;
        const std::shared_ptr<OGRLayer> layer = m_file.open();
        m_columns = attributesOf(*layer);
        m_firstField = std::ssize(m_columns) - layer->GetLayerDefn()->GetFieldCount();
        const std::string own = layer->GetGeometryColumn();
        m_columns.push_back(
            {unusedName(namesOf(m_columns), own.empty() ? "geometry" : own), arrow::binary()});
        const GeometryLayout geometry{
            .columns = {m_columns.back().name}, .isIsoWkb = true, .crs = declaredCrs(*layer)};
        facts = {.format = m_file.format(),
                 .geometry = geometry,
                 .rows = static_cast<std::uint64_t>(std::max<GIntBig>(0, layer->GetFeatureCount())),
                 .splittable = false,
                 .hasOneGeometry = true,
                 .hasLayers = true,
                 .hasForeignText = true,
                 .layer = layer->GetName()};
        if (!failures.first().empty()) {
            throw Error("it is damaged ({})", failures.first());
        }
    }

    Columns columns(const Progress& /*progress*/) const override { return m_columns; }

    Cursor read(std::size_t /*stretch*/, const Request& request) const override
    {
        const std::shared_ptr<OGRLayer> layer = m_file.open();
        CPLStringList ignored;
        for (int field = 0; field < layer->GetLayerDefn()->GetFieldCount(); ++field) {
            const char* name = layer->GetLayerDefn()->GetFieldDefn(field)->GetNameRef();
            if (!findName(request.columns, name)
                && !findName(request.columns, (m_columns.begin() + m_firstField + field)->name)) {
                ignored.AddString(name);
            }
        }
        layer->SetIgnoredFields(ignored.List());
        return [this, layer, &request, row = std::uint64_t{0}, hasEnded = false]() mutable {
            Fetched fetched = hasEnded ? Fetched() : fetch(*layer, request, row, hasEnded);
            if (fetched.features.empty()) {
                return Pending();
            }
            return Pending([this, layer, &request, own = std::move(fetched)]() mutable {
                return chunkOf(std::move(own), request);
            });
        };
    }

private:
    /// Rows that are read from the file, and not yet in columns.
    struct Fetched {
        Chunk chunk;
        std::vector<OGRFeatureUniquePtr> features;
    };

    Fetched fetch(OGRLayer& layer, const Request& request, std::uint64_t& row, bool& hasEnded) const
    {
        // Small, because GDAL is slow and a stop is seen only between chunks.
        constexpr std::size_t mostRows = 2048;
        Fetched fetched{{.origin = {.first = {.row = row}}}};
        GdalFailures failures;
        for (std::size_t bytes = 0;
             fetched.features.size() < mostRows && bytes < usualChunkBytes / 16; ++row) {
            OGRFeatureUniquePtr feature(layer.GetNextFeature());
            if (!feature) {
                checkEnd(failures, row);
                hasEnded = true;
                break;
            }
            if (!failures.first().empty()) {
                request.reject(row,
                               std::format("it is cut short or damaged ({})", failures.first()));
                fetched.chunk.dropped.push_back(
                    static_cast<std::uint32_t>(fetched.features.size()));
                failures.clear();
            }
            bytes +=
                feature->GetGeometryRef() == nullptr ? 0 : feature->GetGeometryRef()->WkbSize();
            fetched.features.push_back(std::move(feature));
        }
        return fetched;
    }

    Chunk chunkOf(Fetched fetched, const Request& request) const
    {
        const GdalFailures silence;
        arrow::BinaryBuilder geometries;
        for (const OGRFeatureUniquePtr& feature : fetched.features) {
            addGeometry(*feature, geometries);
        }
        const Array wkb = valueOf(geometries.Finish());
        for (const std::string& name : request.columns) {
            const auto column = std::ranges::find(m_columns, name, &Column::name);
            const auto field = static_cast<int>(column - m_columns.begin() - m_firstField);
            fetched.chunk.columns.push_back(
                name == m_columns.back().name ? wkb : valuesOf(*column, field, fetched.features));
        }
        return std::move(fetched.chunk);
    }

    static void addGeometry(OGRFeature& feature, arrow::BinaryBuilder& geometries)
    {
        check(feature.GetGeometryRef() == nullptr
                  ? geometries.AppendNull()
                  : geometries.Append(
                        simpleWkbOf(std::unique_ptr<OGRGeometry>(feature.StealGeometry()))));
    }

    void checkEnd(const GdalFailures& failures, std::uint64_t rows) const
    {
        // A Shapefile's count includes its deleted rows, and a GeoPackage's may be out of date.
        const bool isShort = facts.format == "FlatGeobuf" && rows < facts.rows;
        if (isShort || !failures.first().empty()) {
            throw Error("it is cut short or damaged after row {}{}", formatCount(rows),
                        failures.first().empty() ? "" : " (" + failures.first() + ")");
        }
    }

    GdalFile m_file;
    Columns m_columns; ///< any key, the fields, and the geometry
    std::ptrdiff_t m_firstField = 0;
};

} // namespace

std::unique_ptr<Table> openWithGdal(const Table::Options& options, const std::string& format)
{
    return std::make_unique<GdalTable>(options, format);
}

} // namespace skewscope
