#include "ui/map/map_frame.h"

#include "core/report/cells.h"
#include "ui/map/layers.h"

#include <QPainter>

namespace skewscope {
namespace {

/// What the far edges of cells are brought back to.
Box extentOf(const MapScene& scene)
{
    if (!scene.logged) {
        return extentOf(*scene.preview);
    }
    Box extent = nearExtentOf(scene.logged->bounds);
    if (scene.ground.joined) {
        extent.include(scene.home());
    }
    return extent;
}

const Box& givenBounds(const MapScene& scene, std::size_t id)
{
    return scene.logged ? scene.logged->bounds[id] : scene.preview->grid.cells[id].bounds;
}

void gatherBaseMap(MapFrame& frame)
{
    const MapScene::Ground& ground = frame.scene.ground;
    std::optional<Crs> crs;
    if (ground.joined) {
        crs = crsOf(*ground.joined);
    } else if (ground.viewport.inDegrees) {
        crs = Crs::wgs84();
    }
    frame.baseMap = std::make_shared<BaseMap>(BaseMap::of(crs));
}

void gatherGround(MapFrame& frame, const Progress& progress)
{
    const MapScene::Ground& ground = frame.scene.ground;
    const Viewport& viewport = ground.viewport;
    const std::optional<Georeference>& reference = frame.baseMap->reference;
    frame.metresPerPixel =
        reference ? reference->metresBetween(viewport.centre,
                                             viewport.toData(viewport.middle() + QPointF(1, 0)))
                  : std::nullopt;
    frame.heatmap.reset();
    frame.visible.reset();
    if (!ground.joined) {
        return;
    }
    frame.heatmap = std::make_shared<Heatmap>(heatmapOf(ground, progress));

    // Any more would only be a blot.
    const auto pixels = static_cast<std::size_t>(viewport.size.width())
                        * static_cast<std::size_t>(viewport.size.height());
    const RowLimits limits{.points = pixels / 140, .shapes = pixels / 120};
    Sides<VisibleRows> visible;
    for (const Side side : bothSides) {
        visible[side] = visibleRows(ground.joined->workload.sides[side], viewport.box(), limits);
    }
    frame.visible = std::make_shared<Sides<VisibleRows>>(std::move(visible));
}

void gatherCells(MapFrame& frame, const Progress& progress)
{
    const MapScene& scene = frame.scene;
    frame.cells.reset();
    if (!scene.hasCells()) {
        return;
    }
    std::vector<double> values = scene.logged
                                     ? scene.logged->seconds
                                     : valuesByCell(*scene.preview, scene.colouring, progress);
    const Box extent = extentOf(scene);
    std::vector<Box> bounds(values.size());
    for (std::size_t id = 0; id < bounds.size(); ++id) {
        bounds[id] = nearPartOf(givenBounds(scene, id), extent);
    }
    frame.ownCellScale = scaleOfCells(values, scene.colouring);
    frame.cells = std::make_shared<CellLayer>(std::move(bounds), std::move(values), progress);
}

} // namespace

const Ramp& MapScene::cellRamp() const
{
    return isMeasured(colouring) ? ground.colours->measured : ground.colours->forecast;
}

Box MapScene::home() const
{
    if (!ground.joined) {
        return nearExtentOf(logged->bounds);
    }
    const Box bulk = bulkOf(*ground.joined->data.rows[usualHeatSide(*ground.joined)]);
    return bulk.isEmpty() ? bulkOf(*ground.joined->data.rows[other(usualHeatSide(*ground.joined))])
                          : bulk;
}

bool MapScene::isInDegrees() const
{
    // Sedona pads its grid a little.
    return ground.joined ? skewscope::isInDegrees(*ground.joined)
                         : degreeRange.expanded(1).covers(home());
}

std::size_t MapScene::slowestCell() const
{
    if (logged) {
        return slowestOf(logged->seconds);
    }
    return slowestOf(
        valuesByCell(*preview, isMeasured(colouring) ? colouring : CellColouring::Forecast, {}));
}

Box MapScene::cellBounds(std::size_t id) const
{
    return nearPartOf(givenBounds(*this, id), extentOf(*this));
}

Side usualHeatSide(const Joined& joined)
{
    return joined.settings.partnerSide().transform(other).value_or(joined.workload.largerSide());
}

Heatmap heatmapOf(const MapScene::Ground& ground, const Progress& progress)
{
    const Viewport& viewport = ground.viewport;
    const int columns = (viewport.size.width() + binPixels - 1) / binPixels;
    const int rows = (viewport.size.height() + binPixels - 1) / binPixels;
    const Box covered =
        Box::spanning(viewport.toData({0, 0}), viewport.toData(QPointF(columns, rows) * binPixels));
    return makeHeatmap(ground.joined->workload.sides[ground.heatSide], covered,
                       static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(rows),
                       ground.heatScale, progress);
}

QImage imageOf(const Heatmap& heatmap, const Ramp& ramp)
{
    QList<QRgb> colours{0};
    for (int shade = 1; shade <= Heatmap::topShade; ++shade) {
        colours.append(colourOfShade(ramp, shade).rgb());
    }
    QImage shades(heatmap.shades.data(), static_cast<int>(heatmap.columns),
                  static_cast<int>(heatmap.rows), heatmap.columns, QImage::Format_Indexed8);
    shades = shades.flipped();
    shades.setColorTable(colours);
    return shades.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

MapFrame drawMap(const MapScene& scene, const MapFrame* earlier, const Progress& progress)
{
    MapFrame frame = earlier == nullptr ? MapFrame() : *earlier;
    const MapScene before = std::exchange(frame.scene, scene);
    const MapScene::Ground& ground = scene.ground;
    if (!frame.baseMap || ground.joined != before.ground.joined
        || ground.viewport.inDegrees != before.ground.viewport.inDegrees) {
        gatherBaseMap(frame);
    }
    if (ground != before.ground) {
        gatherGround(frame, progress);
        frame.groundImage = QImage(ground.viewport.size * ground.pixelRatio, QImage::Format_RGB32);
        frame.groundImage.setDevicePixelRatio(ground.pixelRatio);
        QPainter painter(&frame.groundImage);
        paintGround(painter, frame, progress);
    }
    if (scene.preview != before.preview || scene.logged != before.logged
        || scene.colouring != before.colouring) {
        gatherCells(frame, progress);
    }
    frame.image = frame.groundImage;
    QPainter painter(&frame.image);
    paintOverGround(painter, frame, progress);
    painter.end();
    return frame;
}

} // namespace skewscope
