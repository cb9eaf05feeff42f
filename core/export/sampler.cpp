#include "core/export/sampler.h"

#include "core/base/document.h"

namespace skewscope {

extern const std::string_view samplerTemplate;

std::string writeSampler(const SamplerSettings& settings)
{
    const Condition& condition = settings.condition;
    Json defaults{{"bundle", settings.bundle},
                  {"predicate", wordFor(condition.predicate)},
                  {"distance", condition.hasDistance() ? condition.distance.text() : ""},
                  {"size", settings.mostBytes},
                  {"seed", settings.seed}};
    for (const Side side : bothSides) {
        const SamplerSettings::Table& own = settings.sides[side];
        const std::string prefix = wordFor(side) + "_";
        defaults.update({{prefix + "table", own.table},
                         {prefix + "path", own.path},
                         {prefix + "format", own.format},
                         {prefix + "where", own.where},
                         {prefix + "geometry", own.geometry},
                         {prefix + "crs", own.crs},
                         {prefix + "sample", own.sample}});
    }
    // JSON with no null, true or false is Python too.
    constexpr std::string_view blank = "DEFAULTS: dict[str, Any] = {}";
    std::string script(samplerTemplate);
    try {
        return script.replace(script.find(blank) + blank.size() - 2, 2, defaults.dump(4));
    } catch (const Json::type_error&) {
        throw Error("the sampler's options must be UTF-8 text");
    }
}

} // namespace skewscope
