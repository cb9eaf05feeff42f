#include "app/arguments.h"
#include "app/terminal.h"
#include "app/thread_limit.h"
#include "core/report/json_report.h"
#include "core/report/text_report.h"

#include <iostream>

namespace skewscope {
namespace {

struct Outcome {
    std::string output;
    Findings findings;
    bool outputHasFindings = true;
};

Outcome runDemo(const CliArguments& arguments, const Progress& progress)
{
    const Study study = writeDemo(arguments.out, arguments.demoSize, arguments.demoSeed,
                                  arguments.existing, progress);
    const std::filesystem::path file = demoStudyFile(arguments.out);
    return {.output = arguments.json ? jsonReport(file, study) : file.string() + "\n"};
}

Outcome runInspect(const CliArguments& arguments, const Progress& progress)
{
    const Inspection inspection = inspect(arguments.input, progress);
    return {arguments.json ? jsonReport(inspection) : textReport(inspection), inspection.findings};
}

Outcome runJoin(const CliArguments& arguments, const Progress& progress)
{
    const PairCount count = countPairs(arguments.study.study().join, progress);
    return {arguments.json ? jsonReport(count) : std::format("{}\n", count.pairs), count.findings,
            arguments.json};
}

Outcome runPreview(const CliArguments& arguments, const Progress& progress)
{
    const Study study = arguments.study.study();
    Preview preview = makePreview(study, joinInputs(study.join, progress), progress);
    if (arguments.run) {
        preview.measurement = measure(preview, progress);
    }
    return {arguments.json ? jsonReport(preview) : textReport(preview), preview.findings};
}

Outcome runExport(const CliArguments& arguments, const Progress& progress)
{
    const Study study = arguments.study.study();
    std::optional<OutputFile> file;
    if (!arguments.out.empty()) {
        std::vector<std::filesystem::path> inputs = arguments.study.files;
        for (const Side side : bothSides) {
            inputs.append_range(study.join.inputs[side].files());
        }
        file.emplace(arguments.out, arguments.existing, inputs);
    }
    const Preview preview = makePreview(study, joinInputs(study.join, progress), progress);
    const StudyConfig config = configOf(preview, arguments.format);
    if (file) {
        file->commit(config.text);
    }
    const std::string text = file ? "" : config.text;
    return {arguments.json ? jsonReport(config, preview.findings) : text, preview.findings,
            arguments.json};
}

Outcome runCommand(const CliArguments& arguments)
{
    constexpr std::array commands{runDemo, runInspect, runJoin, runPreview, runExport};
    const auto limit = limitThreads(arguments.threads);
    Terminal terminal;
    return commands.at(std::to_underlying(arguments.command))(arguments, terminal.progress());
}

int run(const CliArguments& arguments)
{
    const Outcome outcome = runCommand(arguments);
    if (!outcome.outputHasFindings) {
        std::cerr << textReport(outcome.findings);
    }
    if (!(std::cout << outcome.output << std::flush)) {
        throw Error("cannot write to standard output");
    }
    const auto fails = [&](const Finding& finding) {
        return arguments.failOn && finding.severity >= *arguments.failOn;
    };
    return std::ranges::any_of(outcome.findings, fails) ? ExitFinding : ExitDone;
}

} // namespace
} // namespace skewscope

int main(int argc, char** argv)
{
    using namespace skewscope;
    try {
        const auto parsed = parseCliArguments(argc, argv);
        const auto* arguments = std::get_if<CliArguments>(&parsed);
        return arguments == nullptr ? std::get<ExitStatus>(parsed) : run(*arguments);
    } catch (const Cancelled&) {
        return Terminal::signalStatus();
    } catch (const std::exception& error) {
        std::cerr << "skewscope-cli: " << messageOf(error) << '\n';
        return ExitFailure;
    }
}
