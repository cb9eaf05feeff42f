#include "ui/map/viewport.h"

#include "core/geometry/bulk.h"

#include <numbers>

namespace skewscope {

Viewport Viewport::fitting(const Box& box, QSize size, bool inDegrees)
{
    constexpr double margin = 1.06;
    constexpr double mostLatitude = 70;
    const Box shown = box.isEmpty() ? degreeRange : box.expanded(box.min() == box.max() ? 1 : 0);
    const Point centre = shown.centre();
    const double squash =
        inDegrees ? std::cos(std::min(std::abs(centre.y), mostLatitude) * std::numbers::pi / 180)
                  : 1;
    const double perPixel = margin
                            * std::max(shown.width() / std::max(1, size.width()),
                                       shown.height() / squash / std::max(1, size.height()));
    return {centre, {perPixel, perPixel * squash}, size};
}

QRectF Viewport::toVisiblePixels(const Box& box) const
{
    return toPixels(
        box.overlap(this->box().expanded(8 * std::max(unitsPerPixel.x, unitsPerPixel.y))));
}

Point Viewport::toData(QPointF pixel) const
{
    return {centre.x + (pixel.x() - size.width() / 2.0) * unitsPerPixel.x,
            centre.y - (pixel.y() - size.height() / 2.0) * unitsPerPixel.y};
}

Box Viewport::box() const
{
    return Box::spanning(toData({0, 0}), toData(QPointF(size.width(), size.height())));
}

Viewport Viewport::panned(QPointF pixels) const
{
    return {toData(QRectF({}, size).center() - pixels), unitsPerPixel, size};
}

Viewport Viewport::zoomed(double factor, QPointF anchor) const
{
    const double finest = 1e-12 * std::max({1.0, std::abs(centre.x), std::abs(centre.y)});
    constexpr double coarsest = 1e9;
    Viewport view = *this;
    view.unitsPerPixel = {unitsPerPixel.x / factor, unitsPerPixel.y / factor};
    if (factor > 1 ? view.unitsPerPixel.x < finest : view.unitsPerPixel.x > coarsest) {
        return *this;
    }
    return view.panned(anchor - view.toPixel(toData(anchor)));
}

Box bulkOf(const Dataset& dataset)
{
    constexpr std::size_t sampleRows = 4000;
    std::vector<Box> boxes;
    for (std::size_t row = 0; row < dataset.size(); row += dataset.size() / sampleRows + 1) {
        if (const Box box = dataset[row].box(); !box.isEmpty()) {
            boxes.push_back(box);
        }
    }
    const Box& all = dataset.totals().bounds;
    const Box bulk = bulkOf(boxes, 0.0025);
    const double span = std::max(bulk.width(), bulk.height());
    return span > 0 && std::max(all.width(), all.height()) > 2 * span ? bulk.expanded(span / 10)
                                                                      : all;
}

} // namespace skewscope
