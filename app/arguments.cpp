#include "app/arguments.h"

#include "app/study_options.h"
#include "core/study/pasted.h"
#include "core/study/study_file.h"

#include <ranges>

namespace skewscope {
namespace {

constexpr std::uint32_t mostThreads = 4096;

void addThreads(CLI::App& app, std::optional<std::uint32_t>& threads)
{
    addParsed(app, "--threads", "Default: one for each core", countUpTo(mostThreads),
              [&](std::uint32_t count) { threads = count; })
        ->type_name("N");
}

CLI::App& addCommand(CLI::App& app, CliArguments& arguments, Command command,
                     const std::string& name, const std::string& help)
{
    CLI::App& sub = *app.add_subcommand(name, help);
    sub.preparse_callback(
        [&arguments, command](std::size_t /*count*/) { arguments.command = command; });
    sub.add_flag("--json", arguments.json, "Print one JSON document");
    addThreads(sub, arguments.threads);
    addParsed(sub, "--fail-on", "Exit with status 3 on a finding of this severity or worse",
              parseWord<Severity>, [&](Severity level) { arguments.failOn = level; })
        ->type_name("warning|error");
    if (command != Command::Inspect && command != Command::Preview && command != Command::Log
        && command != Command::Check) {
        sub.add_flag_callback(
            "--force", [&] { arguments.existing = Existing::Replace; }, "Replace files that exist");
    }
    if (command >= Command::Join) {
        addStudyOptions(sub, arguments.study);
        if (command != Command::Join) {
            addJobOptions(sub, arguments.study);
        }
        sub.get_option("files")->required();
    }
    return sub;
}

void addSampler(CLI::App& app, CliArguments& arguments)
{
    CLI::App& sub = addCommand(app, arguments, Command::Sampler, "sampler",
                               "Write a PySpark script that makes a sample bundle on the cluster");
    sub.footer(
        "The script takes these options too, apart from --out, so any may wait until it runs.");
    SamplerSettings& settings = arguments.sampler;
    sub.add_option("--out", arguments.out, "Default: standard output")->type_name("FILE.py");
    sub.add_option("--bundle", settings.bundle, "The folder that it writes")->type_name("PATH");
    addParsed(sub, "--predicate", "The join's; any other without a distance can use the bundle too",
              parseWord<Predicate>,
              [&](Predicate predicate) { settings.condition.predicate = predicate; })
        ->type_name("P");
    addParsed(sub, "--distance", "The greatest that the bundle is to serve", Distance::parse,
              [&](Distance distance) { settings.condition = {Predicate::DWithin, distance}; })
        ->type_name("D");
    addParsed(sub, "--size", "The most geometry to take. Default: 200m", parseBytes,
              [&](std::uint64_t bytes) { settings.mostBytes = bytes; })
        ->type_name("SIZE");
    addParsed(sub, "--seed", "Default: 1", wholeNumber(0, SamplerSettings::mostSeed),
              [&](std::uint64_t seed) { settings.seed = seed; })
        ->type_name("S");
    for (const Side side : bothSides) {
        const std::string prefix = "--" + wordFor(side) + "-";
        SamplerSettings::Table& own = settings.sides[side];
        CLI::Option* table = sub.add_option(prefix + "table", own.table, "In Spark's catalogue");
        sub.add_option(prefix + "path", own.path, "Or files, as the cluster names them")
            ->excludes(table);
        sub.add_option(prefix + "format", own.format, "Of those files. Default: geoparquet");
        sub.add_option(prefix + "where", own.where, "The job's filter, in SQL");
        sub.add_option(prefix + "geometry", own.geometry,
                       "A column, X,Y or an expression in SQL. Default: geometry");
        sub.add_option(prefix + "crs", own.crs, "Of that geometry");
        addParsed(sub, prefix + "sample", "The most of its rows to take, such as 1%", parseShare,
                  [&own](double share) { own.sample = share; })
            ->type_name("SHARE");
    }
    sub.final_callback([&] {
        if (settings.condition.hasDistance() && sub.count("--distance") == 0) {
            throw CLI::ValidationError("--predicate dwithin needs --distance");
        }
    });
}

void addLogCommands(CLI::App& app, CliArguments& arguments)
{
    const auto addLogs = [&](CLI::App& sub, int most, const std::string& studyHelp) {
        sub.add_option("log", arguments.logs, "A Spark event log: a file, or a rolled log's folder")
            ->expected(1, most)
            ->required()
            ->type_name("EVENTLOG");
        sub.add_option("--study", arguments.studies, studyHelp)
            ->expected(1, most)
            ->allow_extra_args(false)
            ->type_name("STUDY");
        return sub.add_option("--profile", arguments.profile)->type_name("FILE");
    };
    CLI::App& log =
        addCommand(app, arguments, Command::Log, "log", "Show what a run did, from its event log");
    addLogs(log, 1, "Set its forecast beside what happened")
        ->description("The forecast's costs. Default: the study's")
        ->needs("--study");

    CLI::App& calibrate = addCommand(app, arguments, Command::Calibrate, "calibrate",
                                     "Fit the costs to a cluster, from its event logs");
    addLogs(calibrate, -1,
            "What the logs joined, which lets more costs be fitted. One for all, or one for each")
        ->description("The costs to start from. Default: the shipped ones");
    calibrate.add_option("--out", arguments.out, "The profile to write")
        ->required()
        ->type_name("PROFILE");
    calibrate.final_callback([&] {
        if (arguments.studies.size() > 1 && arguments.studies.size() != arguments.logs.size()) {
            throw CLI::ValidationError("give one --study for all the logs, or one for each");
        }
    });
}

void addTuningCommands(CLI::App& app, CliArguments& arguments)
{
    CLI::App& tune =
        addCommand(app, arguments, Command::Tune, "tune", "Find the plan that ends soonest");
    addParsed(tune, "--change", "The most that a plan may change in the job. Default: code",
              parseWord<Freedom>, [&](Freedom freedom) { arguments.freedom = freedom; })
        ->type_name(choices<Freedom>());
    tune.add_option("--out", arguments.out, "Save the study with the best plan")
        ->type_name("STUDY");

    CLI::App& exporter = addCommand(app, arguments, Command::Export, "export",
                                    "Write the plan as a job, a config, a report or its cells");
    const auto setFormat = [&](const std::string& word) {
        if (std::ranges::contains(wordsFor<Document>(), lowerCase(word))) {
            arguments.exporting.document = parseWord<Document>(word);
        } else {
            arguments.exporting.job.format = parseWord<JobFormat>(word);
        }
    };
    Names formats = wordsFor<JobFormat>();
    formats.append_range(wordsFor<Document>());
    exporter.add_option_function<std::string>("--format", setFormat)
        ->check(CLI::IsMember(formats, CLI::ignore_case))
        ->type_name("FORMAT")
        ->required();
    exporter.add_flag("--tuned", arguments.exporting.isTuned,
                      "The best plan that the format can hold");
    exporter.add_option("--out", arguments.out, "Default: standard output")->type_name("FILE");
    exporter
        .add_option("--jars", arguments.exporting.job.jars,
                    "Sedona's, in place of Maven's packages")
        ->allow_extra_args(false)
        ->delimiter(',')
        ->type_name("JAR,JAR");
    exporter
        .add_option("--result-table", arguments.exporting.job.resultTable,
                    "That a SQL job creates. Default: it only counts")
        ->type_name("NAME");
    exporter.add_flag_callback(
        "--show-places", [&] { arguments.exporting.places = Places::Shown; },
        "Let a report show coordinates and values from the rows");

    CLI::App& check = addCommand(app, arguments, Command::Check, "check",
                                 "Find the faults in configs and in EXPLAIN output");
    check
        .add_option("files", arguments.study.configs,
                    "Python, Scala, SQL, spark-submit lines or properties; - for standard input")
        ->required()
        ->type_name("FILE");
    addReleaseOption(check, arguments.study);
}

void addCommands(CLI::App& app, CliArguments& arguments)
{
    CLI::App& demo =
        addCommand(app, arguments, Command::Demo, "demo", "Write the demo's inputs and studies");
    demo.add_option("folder", arguments.out, "Where to write them")->required()->type_name("DIR");
    addParsed(demo, "--events", "Default: " + formatCount(DemoSize().events),
              wholeNumber(1, Dataset::mostRows),
              [&](std::uint64_t count) { arguments.demoSize.events = count; })
        ->type_name("N");
    addParsed(demo, "--rectangles", "About so many. Default: " + formatCount(DemoSize().rectangles),
              countUpTo(DemoSize::mostRectangles, DemoSize::leastRectangles),
              [&](std::uint32_t count) { arguments.demoSize.rectangles = count; })
        ->type_name("N");
    addParsed(demo, "--seed", "Default: 1", parseSeed, [&](std::uint64_t seed) {
        arguments.demoSeed = seed;
    })->type_name("S");

    CLI::App& inspect = addCommand(app, arguments, Command::Inspect, "inspect",
                                   "Describe one input, and check its rows");
    addInputOptions(inspect, arguments.study);

    CLI::App& join =
        addCommand(app, arguments, Command::Join, "join", "Join two inputs on this machine");
    CLI::Option* count = join.add_flag("--count", "Print the number of rows, which is the default");
    CLI::Option* out =
        join.add_option("--out", arguments.out,
                        "Write the rows: FILE.parquet, FILE.csv or FILE.gpkg")
            ->type_name("FILE")
            ->check([](const std::string& name) { return name.empty() ? "name a file" : ""; })
            ->excludes(count);
    addParsed(
        join, "--columns",
        "The columns to write, as in time,left.region or right.*. Default: all, and one geometry",
        splitNames, [&](const Names& names) { arguments.columns = names; })
        ->type_name("COLUMNS")
        ->multi_option_policy(CLI::MultiOptionPolicy::Join)
        ->delimiter(',')
        ->needs(out);
    addParsed(join, "--group-by", "Count the rows by columns of either input", splitNames,
              [&](const Names& names) { arguments.groupBy = names; })
        ->type_name("COLUMNS")
        ->multi_option_policy(CLI::MultiOptionPolicy::Join)
        ->delimiter(',')
        ->excludes(count)
        ->excludes(out);

    addCommand(app, arguments, Command::Preview, "preview",
               "Show Sedona's cells, and forecast the job's time and memory")
        .add_flag("--run", arguments.run, "Also join each cell on this machine, and time it");

    addTuningCommands(app, arguments);
    addSampler(app, arguments);
    addLogCommands(app, arguments);
}

template <typename Arguments>
std::variant<Arguments, ExitStatus> parse(CLI::App& app, const Arguments& arguments, int argc,
                                          char** argv)
{
    app.set_version_flag("--version", "Skewscope " SKEWSCOPE_VERSION);
    app.failure_message([name = app.get_name()](const CLI::App* /*app*/, const CLI::Error& error) {
        return std::format("{}: {} (see --help)\n", name, oneLine(error.what()));
    });
    try {
        app.parse(argc, argv);
        return arguments;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitDone : ExitUsage;
    }
}

} // namespace

Study StudyArguments::study(Findings* findings) const
{
    Study study;
    if (files.size() == 1) {
        study = readStudy(files.front());
        if (needsStudysDistance && !study.join.condition.hasDistance()) {
            throw Error("--predicate dwithin needs --distance, since the study has none");
        }
    } else {
        study.join.inputs = {{.path = files.front()}, {.path = files.back()}};
        study.plan.index.type = sedona.value_or(Release()).defaultsToQuadtreeIndex()
                                    ? IndexType::QuadTree
                                    : IndexType::RTree;
    }
    return overriding(study, findings);
}

Study StudyArguments::overriding(Study study, Findings* findings) const
{
    study.software.sedona = sedona.value_or(study.software.sedona);
    for (const std::filesystem::path& path : configs) {
        const std::string text = readPasted(path);
        try {
            adoptPasted(study, text, sedona);
        } catch (const Error& error) {
            throw Error("{}: {}", oneLine(path.string()), error.what());
        }
        if (findings != nullptr) {
            findings->append_range(checkPasted(text, path.string(), sedona));
        }
    }
    for (const auto& change : overrides) {
        change(study);
    }
    return study;
}

std::variant<CliArguments, ExitStatus> parseCliArguments(int argc, char** argv)
{
    CliArguments arguments;
    CLI::App app(
        "Previews an Apache Sedona spatial join: its cells, their skew, and the config to run it.",
        "skewscope-cli");
    app.require_subcommand(1);
    addCommands(app, arguments);
    app.footer("Example:\n  skewscope-cli demo demo\n  skewscope-cli preview "
               "demo/telecom.study.json --grid-side right");
    return parse(app, arguments, argc, argv);
}

std::variant<WindowArguments, ExitStatus> parseWindowArguments(int argc, char** argv)
{
    WindowArguments arguments;
    CLI::App app(
        "Shows an Apache Sedona spatial join's cells and skew. With no files, opens the demo.",
        "skewscope");
    app.add_option("--screenshot", arguments.screenshot,
                   "When the results are drawn, save the window and exit")
        ->type_name("FILE.png");
    app.add_flag("--run", arguments.run, "Also join each cell on this machine, and time it");
    addThreads(app, arguments.threads);
    addStudyOptions(app, arguments.study);
    addJobOptions(app, arguments.study);
    return parse(app, arguments, argc, argv);
}

} // namespace skewscope
