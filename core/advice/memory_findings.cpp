#include "core/advice/memory_findings.h"

namespace skewscope {
namespace {

/// A size to set, with some room to spare.
std::string enough(double bytes)
{
    return sizeText(static_cast<std::uint64_t>(std::ceil(std::min(1.2 * bytes / gibibyte, 1e9)))
                    * gibibyte);
}

std::string executorMessage(const PlanEvidence& evidence)
{
    const MemoryUse& memory = evidence.forecast.memory;
    const Plan& plan = evidence.plan;
    const bool isSure = memory.sureExecutor.isTooMuch();
    const std::string held =
        plan.broadcast
            ? std::format("The broadcast of {}", evidence.names[*plan.broadcast])
            : std::format("The index of {} in cell {}", evidence.names[plan.index.buildSide()],
                          memory.largestCell.value_or(0));
    return std::format(
        "{} takes {}, and cannot spill. {} an executor needs a heap of {}, and it has {}.", held,
        formatBytes(memory.largestIndex),
        isSure ? "With its slots busy," : "If the largest tasks meet,",
        formatBytes((isSure ? memory.sureExecutor : memory.executor).bytes),
        formatBytes(memory.executor.limit));
}

} // namespace

Findings memoryFindings(const PlanEvidence& evidence, const std::optional<Remedy>& remedy)
{
    const MemoryUse& memory = evidence.forecast.memory;
    const Plan& plan = evidence.plan;
    Findings findings;
    const auto add = [&](const char* code, Severity severity, const std::string& message,
                         std::string_view key, double bytes) {
        const std::string setting = std::format("{} to {}", key, enough(bytes));
        findings.push_back({code, severity, message,
                            remedy ? std::format("Use a {}; or set {}.",
                                                 describe(remedy->plan, evidence.names), setting)
                                   : std::format("Set {}.", setting),
                            std::nullopt,
                            remedy.transform([](const Remedy& one) { return one.settings; })});
    };
    if (memory.executor.isTooMuch()) {
        add("executor-memory",
            memory.sureExecutor.isTooMuch() ? Severity::Error : Severity::Warning,
            executorMessage(evidence), "spark.executor.memory", memory.executor.bytes);
    }
    const std::string sent =
        plan.broadcast ? std::format("The broadcast of {}", evidence.names[*plan.broadcast])
                       : std::format("Sedona's sample of {} boxes",
                                     formatCount(static_cast<std::uint64_t>(
                                         roundedToTwoFigures(evidence.grid.sampleRows))));
    if (memory.results.isTooMuch()) {
        add("result-size", Severity::Error,
            std::format("{} sends the driver {}, and Spark stops the job at {}.", sent,
                        formatBytes(memory.results.bytes), formatBytes(memory.results.limit)),
            "spark.driver.maxResultSize", memory.results.bytes);
    }
    if (memory.driver.isTooMuch()) {
        add("driver-memory", Severity::Error,
            std::format("{} needs a heap of {} on the driver, which has {}.", sent,
                        formatBytes(memory.driver.bytes), formatBytes(memory.driver.limit)),
            "spark.driver.memory", memory.driver.bytes);
    }
    if (memory.broadcast.isTooMuch()) {
        findings.push_back(
            {"broadcast-size", Severity::Error,
             std::format("{} takes {}, and Spark cannot send more than {}.", sent,
                         formatBytes(memory.broadcast.bytes), formatBytes(memory.broadcast.limit)),
             "Use a grid."});
    } else if (constexpr double usualBuffer = 64 * mebibyte;
               !plan.isNestedLoop && memory.broadcast.bytes > usualBuffer) {
        findings.push_back(
            {"broadcast-size", Severity::Warning,
             std::format("{} takes {}, which overflows Kryo's default buffer of 64m.", sent,
                         formatBytes(memory.broadcast.bytes)),
             "Set spark.kryoserializer.buffer.max to 2047m."});
    }
    return findings;
}

} // namespace skewscope
