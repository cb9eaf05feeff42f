#pragma once

#include "core/study/preview.h"
#include "core/study/setting_json.h"

namespace skewscope {

// What the JSON reports are made of.

/// One line, with the schema's version before the body's keys.
std::string jsonDocument(const Json& body);

Json toJson(const Box& box);
Json toJson(const Findings& findings);
Json toJson(const Percentiles& percentiles);
Json toJson(const Counters& counters);

Json toJson(const Plan& plan);
Json layoutJson(const Cluster& cluster);
Json forecastJson(const Preview& preview);

} // namespace skewscope
