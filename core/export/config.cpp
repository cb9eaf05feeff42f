#include "core/export/config.h"

#include "core/spark/conf.h"

namespace skewscope {

std::string writeConfig(ConfigFormat format, const Plan& plan, const Sides<std::string>& names,
                        std::span<const std::string> notes)
{
    std::vector<std::string> comments{
        std::format("Plan: {}.", describe(plan, names)),
        std::format("Join {} (left) to {} (right), in that order. Needs Sedona 1.7.0 or later.",
                    names.left, names.right)};
    if (plan.broadcast && !plan.isNestedLoop) {
        comments.push_back(std::format(
            "In the job, wrap the {} DataFrame in broadcast(): settings alone {} choose it.",
            wordFor(*plan.broadcast), broadcastsLarger(plan) ? "cannot" : "may not"));
    }
    if (plan.needsJoinBack()) {
        comments.push_back(std::format("This plan is for the inner join. For the {} join, join its "
                                       "result back on a row id.",
                                       wordFor(plan.how)));
    }
    comments.insert(comments.end(), notes.begin(), notes.end());

    const bool isScript = format == ConfigFormat::Submit;
    std::string text = isScript ? "#!/bin/sh\n" : "";
    for (const std::string& comment : comments) {
        text += std::format("# {}\n", oneLine(comment));
    }
    if (isScript) {
        text += "# Give your job, and any further options, as arguments.\nspark-submit \\\n";
    }
    // Spark drops a key that does not start with "spark." from both places.
    for (const auto& [key, value] : sedonaSettings(plan)) {
        text += isScript ? std::format("  --conf spark.{}={} \\\n", key, value)
                         : std::format("spark.{} {}\n", key, value);
    }
    return isScript ? text + "  \"$@\"\n" : text;
}

} // namespace skewscope
