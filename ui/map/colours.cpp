#include "ui/map/colours.h"

#include <algorithm>
#include <cmath>

namespace skewscope {

QColor Ramp::at(double share) const
{
    const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto mix = [&](int (*channel)(QRgb)) {
        return static_cast<int>(std::lround(std::lerp(
            channel(stops[stop]), channel(stops[stop + 1]), place - static_cast<double>(stop))));
    };
    return {mix(qRed), mix(qGreen), mix(qBlue)};
}

double LogScale::share(double value) const
{
    return value <= low ? 0 : std::min(1.0, std::log(value / low) / std::log(high / low));
}

const DataColours& DataColours::of(const QPalette& palette)
{
    static const DataColours light{
        .ground = QColor(0xfbfcfd),
        .coast = QColor(0x8b97a5),
        .highlight = QColor(0x11161c),
        .density = {{0xb4d4f0, 0x6aaae4, 0x3378cc, 0x1b449c, 0x0a1650}},
        .forecast = {{0xd9cfb4, 0xf5b638, 0xf07c1c, 0xd9362b, 0x920f45}},
        .measured = {{0xc3d4bd, 0x9acb52, 0x41a93f, 0x0f7f45, 0x054d3a}},
        .measuredText = QColor(0x0f7038),
        .severities = {QColor(0x3378cc), QColor(0xe08a00), QColor(0xd0222a)}};
    static const DataColours dark{
        .ground = QColor(0x0e1319),
        .coast = QColor(0x5a6878),
        .highlight = QColor(0xffffff),
        .density = {{0x1a3560, 0x1f5fae, 0x2d9bdb, 0x7fdcf0, 0xf2ffff}},
        .forecast = {{0x54454f, 0xa33a5c, 0xe6533a, 0xfb9a2b, 0xffe45c}},
        .measured = {{0x3d4f4a, 0x1f7d55, 0x31b04f, 0x8bdc48, 0xe3fb7c}},
        .measuredText = QColor(0x7fd96a),
        .severities = {QColor(0x58a6f0), QColor(0xf5b638), QColor(0xff6b64)}};
    return palette.window().color().lightness() < palette.windowText().color().lightness() ? dark
                                                                                           : light;
}

} // namespace skewscope
