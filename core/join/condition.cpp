#include "core/join/condition.h"

#include <array>
#include <cmath>

namespace skewscope {

namespace {

constexpr std::string_view spheroidSuffix = " spheroid";

} // namespace

Distance Distance::parse(std::string_view text)
{
    struct Unit {
        std::string_view suffix;
        double metres;
    };
    constexpr std::array units{Unit{"km", 1000}, Unit{"m", 1}, Unit{"mi", 1609.344},
                               Unit{"ft", 0.3048}};

    std::string lower = lowerCase(trimmed(text));
    const bool onSpheroid = lower.ends_with(spheroidSuffix);
    lower.resize(lower.size() - (onSpheroid ? spheroidSuffix.size() : 0));
    const auto* unit =
        std::ranges::find_if(units, [&](const Unit& each) { return lower.ends_with(each.suffix); });
    const bool hasUnit = unit != units.end();
    const std::optional<double> number =
        parseNumber(trimmed(lower.substr(0, lower.size() - (hasUnit ? unit->suffix.size() : 0))));
    if (!number || !std::isfinite(*number) || *number < 0 || (onSpheroid && !hasUnit)) {
        throw Error("{} is not a distance; write 0.01 for the data's units, or 500m, 2km, 1mi or "
                    "30ft on the sphere",
                    quote(text));
    }
    if (!hasUnit) {
        return {*number};
    }
    return {*number * unit->metres, onSpheroid ? Surface::Spheroid : Surface::Sphere};
}

std::string Distance::text() const
{
    return std::format("{}{}{}", length, onEarth() ? "m" : "",
                       surface == Surface::Spheroid ? spheroidSuffix : "");
}

} // namespace skewscope
