#include "core/io/readers.h"

#include "core/base/pipeline.h"
#include "core/base/text.h"
#include "core/geometry/wkb.h"

#include <gdal_priv.h>

#include <ogrsf_frmts.h>

#include <mutex>

namespace skewscope {
namespace {

/// Registers only our formats, so that no file can lead GDAL on to a VRT, a server or a database.
void setUpGdal()
{
    static std::once_flag once;
    std::call_once(once, [] {
        RegisterOGRShape();
        RegisterOGRGeoPackage();
        OSRSetPROJEnableNetwork(FALSE);
    });
}

/// While it lives, keeps GDAL's first failure on this thread, and silences the rest.
class Failures {
public:
    Failures()
        : m_handler(
              [](CPLErr level, CPLErrorNum /*number*/, const char* message) {
                  std::string& first = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
                  if (level >= CE_Failure && first.empty()) {
                      first = message;
                  }
              },
              &m_first)
    {
    }

    const std::string& first() const { return m_first; }

private:
    std::string m_first;
    CPLErrorHandlerPusher m_handler;
};

class GdalReader : public Source::Reader {
public:
    GdalReader(const Input& input, const std::string& format)
    {
        setUpGdal();
        const Failures failures;
        facts = {.format = format, .splittable = false, .hasColumns = false, .hasLayers = true};
        const std::string path = std::filesystem::absolute(input.path).string();
        m_dataset.reset(GDALDataset::Open(path.c_str(), GDAL_OF_VECTOR | GDAL_OF_READONLY));
        if (!m_dataset) {
            throw Error("it is cut short, or not a whole {} file{}", facts.format,
                        failures.first().empty() ? "" : " (" + failures.first() + ")");
        }
        m_layer = chooseLayer(input.layer);
        facts.geometry = m_layer->GetName();
        facts.rows = static_cast<std::uint64_t>(std::max<GIntBig>(0, m_layer->GetFeatureCount()));
        facts.crs = declaredCrs();
        ignoreAttributes();
        if (!failures.first().empty()) {
            throw Error("it is damaged ({})", failures.first());
        }
    }

    /// GDAL reads on one thread at a time, while the others consume.
    void read(const Source::Consumer& consume) override
    {
        using Item = std::pair<std::uint64_t, Batch>;
        m_layer->ResetReading();
        std::uint64_t rows = 0;

        bool ended = false;
        const auto next = [&](Item& item) {
            auto& [place, batch] = item;
            ended = ended || !readBatch(batch, rows);
            place = std::exchange(rows, rows + batch.size());

            return batch.size() > 0;
        };
        runPipeline<Item>(next, [&](Item& item) { consume(item.first, item.second); });
    }

private:
    OGRLayer* chooseLayer(const std::string& wanted) const
    {
        std::vector<int> layers;
        std::vector<std::string> names;
        for (int number = 0; number < m_dataset->GetLayerCount(); ++number) {
            if (const OGRLayer* layer = m_dataset->GetLayer(number);
                layer->GetGeomType() != wkbNone) {
                names.emplace_back(layer->GetName());
                if (wanted.empty() || lowerCase(wanted) == lowerCase(names.back())) {
                    layers.push_back(number);
                }
            }
        }
        if (names.empty()) {
            throw Error("it has no geometry: no layer is spatial");
        }
        if (layers.empty()) {
            throw Error("it has no layer {}; its layers are {}", quote(wanted), listNames(names));
        }
        if (layers.size() > 1) {
            throw Error("it has several layers ({}); choose with --left-layer, --right-layer or, "
                        "to inspect, --layer",
                        listNames(names));
        }
        return m_dataset->GetLayer(layers.front());
    }

    std::string declaredCrs() const
    {
        const OGRSpatialReference* crs = m_layer->GetSpatialRef();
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

    void ignoreAttributes()
    {
        CPLStringList names;
        for (const OGRFieldDefn* field : m_layer->GetLayerDefn()->GetFields()) {
            names.AddString(field->GetNameRef());
        }
        m_layer->SetIgnoredFields(names.List());
    }

    /// False at the end of the layer.
    bool readBatch(Batch& batch, std::uint64_t firstRow)
    {
        // Small, because GDAL is slow and a stop is seen only between batches.
        constexpr std::size_t mostRows = 2048;
        constexpr std::size_t mostBytes = std::size_t{256} << 10;
        const Failures failures;
        std::vector<std::uint8_t> wkb;
        for (std::size_t bytes = 0; batch.size() < mostRows && bytes < mostBytes;
             bytes += wkb.size()) {
            try {
                const OGRFeatureUniquePtr feature(m_layer->GetNextFeature());
                if (!failures.first().empty()) {
                    throw Error("the file is cut short or damaged ({})", failures.first());
                }
                if (!feature) {
                    return false;
                }
                if (const OGRGeometry* geometry = feature->GetGeometryRef()) {
                    wkb.resize(geometry->WkbSize());
                    geometry->exportToWkb(wkbNDR, wkb.data(), wkbVariantIso);
                    addWkb(batch, wkb);
                } else {
                    batch.addBlank(Kind::Null);
                }
            } catch (const Error& error) {
                throw Error("row {}: {}", formatCount(firstRow + batch.size() + 1), error.what());
            }
        }
        return true;
    }

    GDALDatasetUniquePtr m_dataset;
    OGRLayer* m_layer = nullptr;
};

} // namespace

std::unique_ptr<Source::Reader> openWithGdal(const Input& input, const std::string& format)
{
    return std::make_unique<GdalReader>(input, format);
}

} // namespace skewscope
