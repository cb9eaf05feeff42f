#include "core/demo/russia.h"

#include "core/geometry/notation.h"

#include <nlohmann/json.hpp>

namespace skewscope {

extern const std::string_view russiaJson; // resources/demo/russia.json

Russia::Russia()
{
    const nlohmann::json json = nlohmann::json::parse(russiaJson);
    for (const nlohmann::json& town : json.at("towns")) {
        towns.push_back({town.at(0), {town.at(1), town.at(2)}, town.at(3)});
    }
    Translator().addTo(outline, json.at("outline").get<std::string>());
}

} // namespace skewscope
