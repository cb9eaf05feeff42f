#include "core/demo/russia.h"

#include "core/geometry/geos.h"

#include <nlohmann/json.hpp>

namespace skewscope {

extern const std::string_view russiaJson; // resources/demo/russia.json

Russia::Russia()
{
    const nlohmann::json json = nlohmann::json::parse(russiaJson);
    for (const nlohmann::json& town : json.at("towns")) {
        towns.push_back({town.at(0), {town.at(1), town.at(2)}, town.at(3)});
    }
    Geos().addWkt(outline, json.at("outline"));
}

} // namespace skewscope
