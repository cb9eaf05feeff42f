#include "app/arguments.h"
#include "app/terminal.h"
#include "app/thread_limit.h"
#include "core/report/json_report.h"
#include "core/report/text_report.h"
#include "core/study/checks.h"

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
    const JoinSettings settings =
        arguments.study.overriding({.join = {.inputs = {{.path = arguments.study.files.front()}}}})
            .join;
    const Inspection inspection = inspect(settings.inputs.left, settings.reading, progress);
    return {arguments.json ? jsonReport(inspection) : textReport(inspection), inspection.findings};
}

Outcome runJoin(const CliArguments& arguments, const Progress& progress)
{
    const JoinSettings settings = arguments.study.study().join;
    if (arguments.groupBy) {
        const GroupedResult result = groupRows(settings, *arguments.groupBy, progress);
        return {arguments.json ? jsonReport(result) : textReport(result), result.findings,
                arguments.json};
    }
    const Output output{arguments.out, arguments.columns, arguments.existing,
                        arguments.study.files};
    const JoinResult result =
        output.path.empty() ? countRows(settings, progress) : writeRows(settings, output, progress);
    return {arguments.json ? jsonReport(result) : std::format("{}\n", result.rows), result.findings,
            arguments.json};
}

/// With the data checks among its findings.
Preview checkedPreview(const Study& study, const Progress& progress)
{
    Preview preview = makePreview(study, joinInputs(study.join, progress), progress);
    preview.findings = merged(preview.findings, checkData(*preview.joined, progress));
    return preview;
}

Outcome runPreview(const CliArguments& arguments, const Progress& progress)
{
    const Study study = arguments.study.study();
    Preview preview = checkedPreview(study, progress);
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
        inputs.append_range(study.join.files());
        file.emplace(arguments.out, arguments.existing, inputs);
    }
    const Preview preview = checkedPreview(study, progress);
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
