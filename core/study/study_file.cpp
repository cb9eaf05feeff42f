#include "core/study/study_file.h"

#include <nlohmann/json.hpp>

#include <fstream>
#include <ranges>

namespace skewscope {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view formatName = "skewscope-study";
constexpr int formatVersion = 1;

Json orNull(std::optional<std::uint32_t> number)
{
    return number ? Json(*number) : Json();
}

Json orNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

/// An object of the file. A key that is missing or null takes its default.
class Section {
public:
    Section(const Json& parent, const std::string& key)
        : m_json(parent.value(key, Json()).is_null() ? Json::object() : parent.at(key))
    {
    }

    template <typename T>
    T get(const std::string& key, const T& fallback) const
    {
        const Json value = m_json.value(key, Json());
        if constexpr (std::is_enum_v<T>) {
            return value.is_null() ? fallback : parseWord<T>(value.get<std::string>());
        } else {
            return value.is_null() ? fallback : value.get<T>();
        }
    }

    std::string text(const std::string& key) const { return get(key, std::string()); }

    std::optional<std::uint32_t> count(const std::string& key, std::uint32_t most) const
    {
        const Json value = m_json.value(key, Json());
        if (!value.is_null() && (!value.is_number_unsigned() || value < 1 || value > most)) {
            throw Error("{} must be a whole number from 1 to {}", quote(key), formatCount(most));
        }
        return value.is_null() ? std::nullopt : std::optional(value.get<std::uint32_t>());
    }

private:
    Json m_json;
};

Study parse(const Json& json, const std::filesystem::path& folder)
{
    Study study;
    for (const Side side : bothSides) {
        const Section input(json, wordFor(side));
        if (input.text("path").empty()) {
            throw Error("it names no {} input", wordFor(side));
        }
        study.join.inputs[side] = {(folder / input.text("path")).lexically_normal(),
                                   input.text("geometry"),
                                   input.text("crs"),
                                   input.text("layer"),
                                   input.text("encoding"),
                                   input.get("filters", Names()),
                                   parseShare(std::format("{}", input.get("sample", 1.0)))};
        study.inputPartitions[side] = input.count("partitions", mostPartitions);
    }

    const Section join(json, "join");
    Condition& condition = study.join.condition;
    condition.predicate = join.get("predicate", join.text("distance").empty() ? condition.predicate
                                                                              : Predicate::DWithin);
    if (condition.hasDistance()) {
        condition.distance = Distance::parse(join.text("distance"));
    }
    study.join.crs = join.text("crs");
    study.join.how = join.get("how", How::Inner);
    for (const std::string& equality : join.get("equal", Names())) {
        study.join.equalities.push_back(Equality::parse(equality));
    }

    const Section reading(json, "reading");
    study.join.reading = {
        reading.text("encoding"), reading.get("skip_bad_rows", false),
        reading.text("box").empty() ? std::nullopt : std::optional(parseBox(reading.text("box"))),
        reading.get("sample_seed", Reading().sampleSeed)};

    const Section plan(json, "plan");
    const PlanSettings usual;
    study.plan = {plan.get("grid", usual.grid),
                  plan.count("partitions", mostPartitions),
                  plan.get("grid_side", usual.gridSide),
                  {plan.get("index", usual.index.type), plan.get("index_side", usual.index.side)},
                  plan.get("broadcast", usual.broadcast)};

    const Section sampling(json, "sampling");
    study.sampling = {sampling.get("seed", Sampling().seed),
                      sampling.get("all_rows", Sampling().allRows)};

    const Section cluster(json, "cluster");
    study.cluster = {
        cluster.count("executors", Cluster::mostExecutors).value_or(Cluster().executors),
        cluster.count("executor_cores", Cluster::mostExecutorCores)
            .value_or(Cluster().executorCores)};
    return study;
}

/// Null if it is not JSON, or is far too large to be a study.
Json readJson(const std::filesystem::path& path)
{
    constexpr std::uintmax_t mostBytes = 1 << 20;
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        return {};
    }
    const std::uintmax_t bytes = std::filesystem::file_size(path, error);
    if (error) {
        throw Error("{}", error == std::errc::no_such_file_or_directory ? "no such file"
                                                                        : error.message());
    }
    return bytes > mostBytes ? Json()
                             : Json::parse(std::ifstream(path, std::ios::binary), nullptr, false);
}

} // namespace

Study readStudy(const std::filesystem::path& path)
{
    try {
        const Json json = readJson(path);
        if (!json.is_object() || json.value("format", Json()) != formatName) {
            throw Error(
                "it is not a whole study; give one study file, or the left and the right input");
        }
        if (json.at("version").get<int>() > formatVersion) {
            throw Error("a newer Skewscope wrote this study; upgrade to open it");
        }
        return parse(json, path.parent_path());
    } catch (const std::exception& error) {
        throw Error("{}: {}", oneLine(path.string()), oneLine(error.what()));
    }
}

std::string studyText(const Study& study, const std::filesystem::path& folder)
{
    Json json{{"format", formatName}, {"version", formatVersion}};
    for (const Side side : bothSides) {
        const Input& input = study.join.inputs[side];
        const auto path =
            std::filesystem::absolute(input.path)
                .lexically_normal()
                .lexically_proximate(std::filesystem::absolute(folder).lexically_normal());
        json[wordFor(side)] = {{"path", path.generic_string()},
                               {"geometry", orNull(input.geometry)},
                               {"crs", orNull(input.crs)},
                               {"layer", orNull(input.layer)},
                               {"encoding", orNull(input.encoding)},
                               {"filters", input.filters},
                               {"sample", input.sample},
                               {"partitions", orNull(study.inputPartitions[side])}};
    }
    const Condition& condition = study.join.condition;
    json["join"] = {
        {"predicate", wordFor(condition.predicate)},
        {"distance", orNull(condition.hasDistance() ? condition.distance.text() : "")},
        {"crs", orNull(study.join.crs)},
        {"how", wordFor(study.join.how)},
        {"equal",
         Names(std::from_range, study.join.equalities | std::views::transform(&Equality::text))}};
    const Reading& reading = study.join.reading;
    json["reading"] = {{"encoding", orNull(reading.encoding)},
                       {"skip_bad_rows", reading.skipBadRows},
                       {"box", orNull(reading.box.transform(boxText).value_or(""))},
                       {"sample_seed", reading.sampleSeed}};
    const PlanSettings& plan = study.plan;
    json["plan"] = {{"grid", wordFor(plan.grid)},
                    {"partitions", orNull(plan.partitions)},
                    {"grid_side", wordFor(plan.gridSide)},
                    {"index", wordFor(plan.index.type)},
                    {"index_side", wordFor(plan.index.side)},
                    {"broadcast", wordFor(plan.broadcast)}};
    json["sampling"] = {{"seed", study.sampling.seed}, {"all_rows", study.sampling.allRows}};
    json["cluster"] = {{"executors", study.cluster.executors},
                       {"executor_cores", study.cluster.executorCores}};
    return json.dump(2) + "\n";
}

} // namespace skewscope
