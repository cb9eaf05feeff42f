#include "core/io/read/gdal_geometry.h"

#include "core/base/error.h"
#include "core/io/gdal.h"

#include <ogr_geometry.h>

namespace skewscope {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): GDAL bounds the nesting
std::unique_ptr<OGRGeometry> simplified(std::unique_ptr<OGRGeometry> geometry)
{
    if (geometry->hasCurveGeometry() != 0) {
        geometry.reset(geometry->getLinearGeometry());
    }
    const OGRwkbGeometryType type = geometry ? wkbFlatten(geometry->getGeometryType()) : wkbNone;
    if (type == wkbTIN || type == wkbPolyhedralSurface || type == wkbTriangle) {
        geometry.reset(OGRGeometryFactory::forceToMultiPolygon(geometry.release()));
    } else if (type == wkbGeometryCollection) {
        auto collection = std::make_unique<OGRGeometryCollection>();
        for (const OGRGeometry* part : *geometry->toGeometryCollection()) {
            collection->addGeometry(simplified(std::unique_ptr<OGRGeometry>(part->clone())));
        }
        return collection;
    }
    if (!geometry) {
        throw Error("GDAL cannot make straight edges of one of its curves");
    }
    return geometry;
}

} // namespace

std::string simpleWkbOf(std::unique_ptr<OGRGeometry> geometry)
{
    geometry = simplified(std::move(geometry));
    std::vector<std::uint8_t> wkb(geometry->WkbSize());
    geometry->exportToWkb(wkbNDR, wkb.data(), wkbVariantIso);
    return {wkb.begin(), wkb.end()};
}

std::optional<std::string> simpleWkbOfCurve(std::string_view value)
{
    const GdalFailures silence;
    OGRGeometry* read = nullptr;
    if (OGRGeometryFactory::createFromWkt(std::string(value).c_str(), nullptr, &read)
        != OGRERR_NONE) {
        OGRGeometryFactory::createFromWkb(value.data(), nullptr, &read, value.size());
    }
    std::unique_ptr<OGRGeometry> geometry(read);
    return geometry && geometry->hasCurveGeometry() != 0
               ? std::optional(simpleWkbOf(std::move(geometry)))
               : std::nullopt;
}

} // namespace skewscope
