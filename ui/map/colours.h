#pragma once

#include <QColor>
#include <QPalette>

#include <array>

namespace skewscope {

/// Colours from low to high, evenly spaced.
struct Ramp {
    std::array<QRgb, 5> stops{};

    /// `share` is from 0 to 1.
    QColor at(double share) const;
};

/// Places values on a ramp by their logarithm. Those beyond the ends take the ends' colours.
struct LogScale {
    double low = 1;
    double high = 10;

    double share(double value) const;
};

/// Every colour that stands for data. Forecast and measured times never share a hue.
struct DataColours {
    QColor ground;
    QColor coast;
    QColor highlight;
    Ramp density;
    Ramp forecast;
    Ramp measured;
    QColor measuredText;
    std::array<QColor, 3> severities; ///< in the order of Severity

    /// The light or the dark set, to suit the palette.
    static const DataColours& of(const QPalette& palette);
};

} // namespace skewscope
