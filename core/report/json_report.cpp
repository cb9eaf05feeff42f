#include "core/report/json_report.h"

#include "core/spark/conf.h"

#include <arrow/type.h>
#include <arrow/type_traits.h>
#include <nlohmann/json.hpp>

#include <ranges>

namespace skewscope {
namespace {

using Json = nlohmann::ordered_json;

std::string document(const Json& body)
{
    Json json{{"schema_version", 1}};
    json.update(body);
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json toJson(const Box& box)
{
    return box.isEmpty() ? Json() : Json{box.minX, box.minY, box.maxX, box.maxY};
}

Json toJson(const std::optional<Crs>& crs)
{
    return crs ? Json(crs->name()) : Json();
}

Json toJson(const Evidence& evidence)
{
    Json examples = Json::array();
    for (const auto& [part, row, place] : evidence.examples) {
        examples.push_back({{"row", row},
                            {"part", part.empty() ? Json() : Json(part)},
                            {"bounds", toJson(place)}});
    }
    return {{"side", evidence.side ? Json(wordFor(*evidence.side)) : Json()},
            {"count", evidence.count},
            {"examples", examples},
            {"bounds", toJson(evidence.place)}};
}

Json toJson(const Findings& findings)
{
    Json json = Json::array();
    for (const Finding& finding : findings) {
        json.push_back({{"code", finding.code},
                        {"severity", wordFor(finding.severity)},
                        {"message", finding.message},
                        {"fix", finding.fix}});
        json.back().update(finding.evidence ? toJson(*finding.evidence)
                                            : Json{{"side", nullptr},
                                                   {"count", nullptr},
                                                   {"examples", Json::array()},
                                                   {"bounds", nullptr}});
    }
    return json;
}

Json toJson(const Columns& columns)
{
    Json json = Json::array();
    for (const Column& column : columns) {
        json.push_back({{"name", column.name}, {"type", typeName(column)}});
    }
    return json;
}

/// A value of a group's key, in its column's type where JSON has that.
Json toJson(const std::optional<std::string>& text, const Column& column)
{
    const arrow::Type::type type = column.type->id();
    if (!text) {
        return {};
    }
    return (arrow::is_numeric(type) || type == arrow::Type::BOOL) && Json::accept(*text)
               ? Json::parse(*text)
               : Json(*text);
}

Json toJson(const JoinResult& result)
{
    return {{"rows", result.rows},
            {"pairs", result.pairs ? Json(*result.pairs) : Json()},
            {"findings", toJson(result.findings)}};
}

Json toJson(const Percentiles& percentiles)
{
    const auto [min, p25, median, p75, max] = percentiles.values;
    return {{"min", min}, {"p25", p25}, {"median", median}, {"p75", p75}, {"max", max}};
}

Json toJson(const Plan& plan)
{
    const auto ifPartitioned = [&](const Json& value) { return plan.broadcast ? Json() : value; };
    const bool failsInSql =
        !plan.broadcast && plan.partitions > partitionLimit(plan.inputs[plan.gridSide].rows, {});
    Json conf = Json::object();
    for (const Setting& setting : sedonaSettings(plan)) {
        conf[setting.key] = setting.value;
    }
    return {{"broadcast", plan.broadcast ? wordFor(*plan.broadcast) : wordFor(Broadcast::Off)},
            {"grid", ifPartitioned(wordFor(plan.grid))},
            {"partitions", ifPartitioned(plan.partitions)},
            {"grid_side", ifPartitioned(wordFor(plan.gridSide))},
            {"index", wordFor(plan.index.type)},
            {"index_side", wordFor(plan.broadcast.value_or(plan.index.buildSide()))},
            {"conf", failsInSql ? Json() : conf}};
}

Json cellsOf(const Preview& preview)
{
    Json cells = Json::array();
    for (std::size_t id = 0; id < preview.loads.size(); ++id) {
        const CellLoad& load = preview.loads[id];
        cells.push_back(
            {{"id", id},
             {"bounds", toJson(preview.grid.cells[id].bounds)},
             {"left_rows", load.rows.left},
             {"right_rows", load.rows.right},
             {"build", load.counters.build},
             {"stream", load.counters.stream},
             {"candidates", load.counters.candidates},
             {"results", load.counters.results},
             {"forecast_seconds", preview.forecast.taskSeconds[id]},
             {"measured_seconds",
              preview.measurement ? Json(preview.measurement->taskSeconds[id]) : Json()}});
    }
    return cells;
}

Json toJson(const Measurement& measurement)
{
    std::uint64_t pairs = 0;
    for (const CellRun& run : measurement.cells) {
        pairs += run.pairs;
    }
    return {{"seconds", measurement.wallSeconds},
            {"task_seconds", toJson(measurement.percentiles)},
            {"sedona_pairs", pairs}};
}

} // namespace

std::string jsonReport(const Inspection& inspection)
{
    const RowTotals& totals = inspection.totals;
    Json types = Json::object();
    for (const auto& [name, rows] : totals.byType()) {
        types[name] = rows;
    }
    return document({{"format", inspection.format},
                     {"geometry", inspection.geometry},
                     {"parts", inspection.parts},
                     {"columns", toJson(inspection.columns)},
                     {"rows", totals.rows()},
                     {"null", totals.count(Kind::Null)},
                     {"empty", totals.count(Kind::Empty)},
                     {"not_finite", totals.count(Kind::NotFinite)},
                     {"skipped", inspection.skipped},
                     {"types", types},
                     {"vertices", totals.vertices},
                     {"bounds", toJson(totals.bounds)},
                     {"crs", toJson(inspection.crs)},
                     {"findings", toJson(inspection.findings)}});
}

std::string jsonReport(const JoinResult& result)
{
    return document(toJson(result));
}

std::string jsonReport(const GroupedResult& result)
{
    Json groups = Json::array();
    for (const Group& group : result.groups) {
        Json key = Json::array();
        for (const auto& [value, column] : std::views::zip(group.key, result.columns)) {
            key.push_back(toJson(value, column));
        }
        groups.push_back({{"key", key}, {"count", group.rows}, {"share", result.shareOf(group)}});
    }
    Json json{{"columns", toJson(result.columns)},
              {"groups", groups},
              {"heaviest_share", groups.empty() ? Json() : groups.front()["share"]}};
    json.update(toJson(result));
    return document(json);
}

std::string jsonReport(const Preview& preview)
{
    const Forecast& forecast = preview.forecast;

    return document({{"plan", toJson(preview.plan)},
                     {"crs", toJson(preview.joined->choice.crs)},
                     {"exact", preview.joined->isExact()},
                     {"pairs", preview.joined->pairs},
                     {"rows", preview.joined->rows},
                     {"cells", cellsOf(preview)},
                     {"forecast",
                      {{"scope", "join-stage"},
                       {"seconds", forecast.seconds},
                       {"low_seconds", nullptr},
                       {"high_seconds", nullptr},
                       {"cores", preview.study.cluster.cores()},
                       {"cpu_seconds", forecast.cpuSeconds},
                       {"task_seconds", toJson(forecast.percentiles)}}},
                     {"measured", preview.measurement ? toJson(*preview.measurement) : Json()},
                     {"findings", toJson(preview.findings)}});
}

std::string jsonReport(const StudyConfig& config, const Findings& findings)
{
    return document(
        {{"plan", toJson(config.plan)}, {"text", config.text}, {"findings", toJson(findings)}});
}

std::string jsonReport(const std::filesystem::path& studyFile, const Study& study)
{
    return document({{"study", studyFile.string()},
                     {"left", study.join.inputs.left.path.string()},
                     {"right", study.join.inputs.right.path.string()}});
}

} // namespace skewscope
