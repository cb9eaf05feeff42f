#include "app/arguments.h"
#include "app/terminal.h"
#include "app/thread_limit.h"
#include "core/base/free_memory.h"
#include "core/report/json_report.h"
#include "core/report/log_report.h"
#include "core/report/text_report.h"
#include "core/report/tuning_report.h"
#include "core/study/checks.h"
#include "core/study/pasted.h"
#include "core/study/study_file.h"

#include <iostream>

namespace skewscope {
namespace {

struct Reply {
    std::string output;
    Findings findings;
    bool outputHasFindings = true;
};

Reply runDemo(const CliArguments& arguments, const Progress& progress)
{
    const Demo demo = writeDemo(arguments.out, arguments.demoSize, arguments.demoSeed,
                                arguments.existing, progress);
    return {.output = arguments.json ? jsonReport(demo, arguments.out)
                                     : demoStudyFile(arguments.out).string() + "\n"};
}

Reply runInspect(const CliArguments& arguments, const Progress& progress)
{
    const JoinSettings settings =
        arguments.study.overriding({.join = {.inputs = {{.path = arguments.study.files.front()}}}})
            .join;
    const Inspection inspection = inspect(settings.inputs.left, settings.reading, progress);
    return {arguments.json ? jsonReport(inspection) : textReport(inspection), inspection.findings};
}

Reply runSampler(const CliArguments& arguments, const Progress& /*progress*/)
{
    const std::string script = writeSampler(arguments.sampler);
    if (!arguments.out.empty()) {
        OutputFile(arguments.out, arguments.existing).commit(script);
    }
    const std::string text = arguments.out.empty() ? script : "";
    return {.output = arguments.json ? jsonReport(script) : text};
}

std::vector<Study> studiesOfLogs(const CliArguments& arguments)
{
    std::vector<Study> studies;
    for (const std::filesystem::path& path : arguments.studies) {
        Study& study = studies.emplace_back(readStudy(path));
        study.profile = arguments.profile.empty() ? study.profile : arguments.profile;
    }
    return studies;
}

Reply runLog(const CliArguments& arguments, const Progress& progress)
{
    const std::vector<Study> studies = studiesOfLogs(arguments);
    const Hindsight hindsight =
        lookBack(arguments.logs.front(),
                 studies.empty() ? std::nullopt : std::optional(studies.front()), progress);
    return {arguments.json ? jsonReport(hindsight) : textReport(hindsight), hindsight.findings};
}

Reply runCalibrate(const CliArguments& arguments, const Progress& progress)
{
    const std::vector<Study> studies = studiesOfLogs(arguments);
    std::vector<std::filesystem::path> inputs = arguments.logs;
    inputs.append_range(arguments.studies);
    for (const Study& study : studies) {
        inputs.append_range(study.join.files());
    }
    OutputFile file(arguments.out, arguments.existing, inputs);
    const Calibrated calibrated =
        calibrateFrom(arguments.logs, studies, arguments.profile, progress);
    file.commit(calibrated.calibration.profile.text());
    return {arguments.json ? jsonReport(calibrated) : textReport(calibrated), calibrated.findings};
}

Reply runJoin(const CliArguments& arguments, const Progress& progress)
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

Reply runPreview(const CliArguments& arguments, const Progress& progress)
{
    Findings ofConfigs;
    const Study study = arguments.study.study(&ofConfigs);
    Preview preview = makePreview(study, joinInputs(study.join, progress), progress);
    preview.findings =
        merged(merged(preview.findings, ofConfigs), checkStudy(study, *preview.joined, progress));
    if (arguments.run) {
        preview.measurement = measure(preview, progress);
    }
    return {arguments.json ? jsonReport(preview) : textReport(preview), preview.findings};
}

std::vector<std::filesystem::path> inputsOf(const CliArguments& arguments, const Study& study)
{
    std::vector<std::filesystem::path> inputs = arguments.study.files;
    inputs.append_range(arguments.study.configs);
    inputs.append_range(study.join.files());
    return inputs;
}

/// Opened before the work, so that it is refused at once.
std::unique_ptr<OutputFile> outputOf(const CliArguments& arguments, const Study& study)
{
    return arguments.out.empty() ? nullptr
                                 : std::make_unique<OutputFile>(arguments.out, arguments.existing,
                                                                inputsOf(arguments, study));
}

Reply runTune(const CliArguments& arguments, const Progress& progress)
{
    Findings ofConfigs;
    const Study study = arguments.study.study(&ofConfigs);
    const std::unique_ptr<OutputFile> file = outputOf(arguments, study);
    Tuning tuning = tune(study, joinInputs(study.join, progress), {arguments.freedom}, progress);
    const Preview& best = tuning.plans.front();
    tuning.findings =
        merged(merged(tuning.findings, ofConfigs), checkStudy(study, *best.joined, progress));
    if (file) {
        file->commit(studyText(best.study, arguments.out.parent_path()));
    }
    return {arguments.json ? jsonReport(tuning) : textReport(tuning),
            merged(tuning.findings, best.findings)};
}

Reply runExport(const CliArguments& arguments, const Progress& progress)
{
    Export::Basis basis;
    basis.study = arguments.study.study(&basis.ofConfigs);
    Packages::of(basis.study.software);
    outputOf(arguments, basis.study);
    basis.joined = joinInputs(basis.study.join, progress);

    const Export exported(basis, arguments.exporting, progress);
    const bool isSaved = !arguments.out.empty();
    const std::string text = isSaved ? exported.save(arguments.out, arguments.existing,
                                                     inputsOf(arguments, basis.study), progress)
                                     : exported.text(progress);
    const std::string shown = isSaved ? "" : text;
    return {arguments.json ? jsonReport(exported.preview(), text) : shown,
            exported.preview().findings, arguments.json};
}

Reply runCheck(const CliArguments& arguments, const Progress& /*progress*/)
{
    Findings findings;
    for (const std::filesystem::path& path : arguments.study.configs) {
        findings =
            merged(findings, checkPasted(readPasted(path), path.string(), arguments.study.sedona));
    }
    const std::string text = findings.empty() ? "Nothing is amiss.\n" : textReport(findings);
    return {arguments.json ? jsonReport(findings) : text, findings};
}

Reply runCommand(const CliArguments& arguments)
{
    constexpr std::array commands{runDemo,  runInspect, runSampler, runLog,  runCalibrate,
                                  runCheck, runJoin,    runPreview, runTune, runExport};
    const auto limit = limitThreads(arguments.threads);
    Terminal terminal;
    return commands.at(std::to_underlying(arguments.command))(arguments, terminal.progress());
}

int run(const CliArguments& arguments)
{
    const Reply reply = runCommand(arguments);
    if (!reply.outputHasFindings) {
        std::cerr << textReport(reply.findings);
    }
    if (!(std::cout << reply.output << std::flush)) {
        throw Error("cannot write to standard output");
    }
    const auto fails = [&](const Finding& finding) {
        return arguments.failOn && finding.severity >= *arguments.failOn;
    };
    return std::ranges::any_of(reply.findings, fails) ? ExitFinding : ExitDone;
}

} // namespace
} // namespace skewscope

int main(int argc, char** argv)
{
    using namespace skewscope;
    keepLittleFreeMemory();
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
