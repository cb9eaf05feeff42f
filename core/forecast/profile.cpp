#include "core/forecast/profile.h"

#include "core/base/document.h"

namespace skewscope {

extern const std::string_view shippedProfileJson;

namespace {

constexpr Format format{"profile", 1, "skewscope-cli calibrate writes one"};
constexpr double secondsPerMicro = 1e-6;

double amountOf(const std::string& name, const Json& value, double most)
{
    if (!value.is_number() || value < 0 || value > most) {
        throw Error("{} must be a number from 0 to {:g}", quote(name), most);
    }
    return value.get<double>();
}

Profile parse(const Json& json, Profile profile)
{
    for (const auto& [name, value] : json.at("microseconds").get_ref<const Json::object_t&>()) {
        profile.microseconds[parseWord<Cost>(name)] = amountOf(name, value, 1e12);
    }
    profile.spread = amountOf("spread", json.value("spread", Json(profile.spread)), 10);
    return profile;
}

} // namespace

const Profile& Profile::shipped()
{
    static const Profile profile = parse(Json::parse(shippedProfileJson), {});
    return profile;
}

Profile Profile::read(const std::filesystem::path& path)
{
    return path.empty()
               ? shipped()
               : format.read(path, [](const Json& json) { return parse(json, shipped()); });
}

std::string Profile::text() const
{
    Json json = format.header();
    json["spread"] = spread;
    for (const std::string& name : wordsFor<Cost>()) {
        json["microseconds"][name] = microseconds[parseWord<Cost>(name)];
    }
    return json.dump(2) + "\n";
}

double Profile::seconds(const Effort& effort) const
{
    return secondsPerMicro
           * std::transform_reduce(effort.values.begin(), effort.values.end(),
                                   microseconds.values.begin(), 0.0);
}

double Profile::seconds(const Effort& effort, CostGroup group) const
{
    Effort own = effort;
    for (std::size_t i = 0; i < costCount; ++i) {
        own.values[i] *= groupOf(static_cast<Cost>(i)) == group ? 1 : 0;
    }
    return seconds(own);
}

} // namespace skewscope
