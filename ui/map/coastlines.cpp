#include "ui/map/coastlines.h"

#include "core/base/error.h"
#include "core/io/read/geojson.h"

#include <QFile>

#include <ranges>

namespace skewscope {
namespace {

const Batch& worldCoasts()
{
    static const Batch coasts = [] {
        QFile file(QStringLiteral(":/natural-earth/ne_50m_coastline.geojson"));
        if (!file.open(QIODevice::ReadOnly)) {
            throw Error("the coastlines are missing from this build");
        }
        return parseGeoJson(file.readAll().toStdString());
    }();
    return coasts;
}

} // namespace

Batch coastlinesIn(const std::optional<Crs>& crs)
{

    std::optional<CrsTransform> projection;
    const Box usable = crs ? crs->usableArea() : degreeRange;
    if (crs && !crs->isGeographic()) {
        projection.emplace(Crs::wgs84(), *crs);
    }
    Batch coasts;
    const auto addUsable = [&](Role /*role*/, Vertices vertices) {
        const auto alike = [&](Point a, Point b) { return usable.holds(a) == usable.holds(b); };
        for (const auto& stretch : vertices | std::views::chunk_by(alike)) {
            if (usable.holds(stretch.front())) {
                const std::span<Point> line = coasts.addPath(Role::Line, Vertices(stretch));
                if (projection) {
                    projection->apply(line);
                }
                coasts.finishRow(Kind::LineString);
            }
        }
    };
    for (std::size_t row = 0; row < worldCoasts().size(); ++row) {
        worldCoasts().forEachPath(row, addUsable);
    }
    return coasts;
}

} // namespace skewscope
