#include "app/study_options.h"

#include <ranges>

namespace skewscope {
namespace {

/// Adds the options that describe a study. Each records an override, if it is given.
class StudyOptions {
public:
    StudyOptions(CLI::App& app, StudyArguments& arguments)
        : m_app(app)
        , m_arguments(arguments)
    {
    }

    void addJoin()
    {
        m_app
            .add_option("files", m_arguments.files,
                        "The left and right input, in the order of the DataFrames; or a study or "
                        "sample bundle")
            ->expected(1, 2)
            ->type_name("LEFT RIGHT | STUDY");
        m_group = "Join";
        // A later --predicate overrides the one that --distance implies.
        add("--distance", "D",
            "For dwithin: in the data's units, or on the sphere with a unit, as in 500m",
            Distance::parse, [](Study& study, Distance distance) {
                study.join.condition = {Predicate::DWithin, distance};
            });
        add("--predicate", "P",
            std::format("P(LEFT, RIGHT): {}. Default: intersects",
                        joinWords(wordsFor<Predicate>())),
            parseWord<Predicate>,
            [](Study& study, Predicate predicate) { study.join.condition.predicate = predicate; });
        addText("--crs", "CRS",
                "The CRS to join in. Default: usually that of the input with more rows",
                [](Study& study) -> auto& { return study.join.crs; });

        addFlag("--spheroid", "Measure that distance on the WGS 84 spheroid instead",
                [](Study& study) {
                    if (study.join.condition.onEarth()) {
                        study.join.condition.distance.surface = Surface::Spheroid;
                    }
                });
        add("--how", choices<How>(), "Which rows the join gives. Default: inner", parseWord<How>,
            [](Study& study, How how) { study.join.how = how; });
        addEach("--equal", "L=R", "Two columns that must be equal too. May be repeated",
                Equality::parse, [](Study& study) -> auto& { return study.join.equalities; });

        m_group = "Each input";
        for (const Side side : bothSides) {
            const std::string prefix = "--" + wordFor(side) + "-";
            addInput(prefix, side);
            addFullInput(prefix, side);
        }
        m_group = "Both inputs";
        addText("--encoding", "NAME", "Of text whose file names none, such as cp1251",
                [](Study& study) -> auto& { return study.join.reading.encoding; });
        addReading();
        m_app.final_callback(
            [&app = m_app, &arguments = m_arguments] { checkDistance(app, arguments); });
    }

    void addInspection()
    {
        m_app.add_option("file", m_arguments.files, "A file, or a folder of parts")
            ->expected(1)
            ->required()
            ->type_name("FILE");
        m_group = "The input";
        addInput("--", Side::Left);
        addReading();
    }

    void addPlan()
    {
        m_group = "Plan (Sedona's defaults where not given; a grid or index option implies "
                  "--broadcast off)";
        m_app
            .add_option(
                "--conf", m_arguments.configs,
                "Take the plan and the cluster from a config or an EXPLAIN, as Sedona would")
            ->allow_extra_args(false)
            ->type_name("FILE")
            ->group(m_group);
        addGridWord<GridType>("--grid", "The grid's type; a pinned one is our own",
                              [](PlanSettings& plan) -> auto& { return plan.grid; });
        add("--partitions", "N", "The partitions to ask for", countUpTo(mostPartitions),
            [](Study& study, std::uint32_t count) { partitioned(study).partitions = count; });
        addGridWord<Side>("--grid-side", "The input that the grid is built from",
                          [](PlanSettings& plan) -> auto& { return plan.gridSide; });
        addGridWord<IndexType>("--index", "Each task's index",
                               [](PlanSettings& plan) -> auto& { return plan.index.type; });
        addGridWord<Side>("--index-side", "The input that each task indexes",
                          [](PlanSettings& plan) -> auto& { return plan.index.side; });
        add("--seed", "S", "The seed of the grid's sample", parseSeed,
            [](Study& study, std::uint64_t seed) { study.sampling.seed = seed; });
        add("--grid-sample", "all",
            "Build the grid from every row in file order, like setSampleNumber(n)", requireAll,
            [](Study& study, bool all) {
                partitioned(study);
                study.sampling.allRows = all;
            });
        add("--broadcast", choices<Broadcast>(), "Auto broadcasts a file of up to 10 MiB",
            parseWord<Broadcast>,
            [](Study& study, Broadcast side) { study.plan.broadcast = side; });
        addFlag("--swap", "Put the right input first, so that a distance expands that one",
                [](Study& study) { study.plan.rewrite.isSwapped = true; });
        add("--distinct", choices<Side>(),
            "Join each geometry of that input once, and join its rows back", parseWord<Side>,
            [](Study& study, Side side) { study.plan.rewrite.distinct = side; });
        add("--subdivide", choices<Side>(), "Cut that input's polygons with ST_SubDivide",
            parseWord<Side>, [](Study& study, Side side) { study.plan.rewrite.pieces = {side}; });
        add("--piece-vertices", "N", "The most in each of those pieces. Default: 64",
            countUpTo(Subdivision::mostVertices, Subdivision::leastVertices),
            [](Study& study, std::uint32_t count) {
                if (std::optional<Subdivision>& pieces = study.plan.rewrite.pieces) {
                    pieces->vertices = count;
                }
            });
        m_app.get_option("--piece-vertices")->needs("--subdivide");
        addFlag("--nested-loop", "Forecast the nested loop that Spark falls back to",
                [](Study& study) { study.plan.isNestedLoop = true; });
        add("--action", choices<Action>(), "What the job does with the rows. Default: write",
            parseWord<Action>, [](Study& study, Action action) { study.action = action; });
        addCluster();
    }

    void addJob()
    {
        m_group = "The job";
        add("--columns", "COLUMNS", "That it writes, as for join. Default: all, and one geometry",
            splitNames, [](Study& study, const Names& names) { study.columns = names; });
        add("--group-by", "COLUMNS", "It counts the rows by these instead", splitNames,
            [](Study& study, const Names& names) { study.groupBy = names; });
        for (const Side side : bothSides) {
            const std::string prefix = "--" + wordFor(side) + "-";
            const auto field = [side](auto member) {
                return [side, member](Study& study) -> auto& {
                    return study.full[side].address.*member;
                };
            };
            addText(prefix + "table", "NAME", "That it reads, in Spark's catalogue",
                    field(&Address::table));
            add(prefix + "path", "PATH",
                "Or files, as the cluster names them. Default: the input's own", std::identity(),
                [side](Study& study, const std::string& path) {
                    study.full[side].address.table.clear();
                    study.full[side].address.path = path;
                });
            m_app.get_option(prefix + "path")->excludes(prefix + "table");
            addText(prefix + "format", "FORMAT", "Of those files. Default: the input's own",
                    field(&Address::format));
            addText(prefix + "where", "SQL", "Its filter, which the input here meets already",
                    field(&Address::where));
        }
    }

    void addRelease()
    {
        addParsed(m_app, "--sedona", "From 1.5.0 to 1.9.1. Default: " + Release().text(),
                  Release::parse,
                  [&arguments = m_arguments](Release release) { arguments.sedona = release; })
            ->type_name("VERSION")
            ->group(m_group);
    }

private:
    void addCluster()
    {
        m_group = "Cluster (by executors, or by nodes that the executors fill)";
        add("--cluster", choices<Preset>(),
            "200 executors of 4 cores and 12g; or 7 of 2 cores on 3 nodes of 8", parseWord<Preset>,
            [](Study& study, Preset preset) { study.cluster = Cluster::of(preset); });
        const auto setOnNodes = [](auto member) {
            return [member](Study& study, auto value) {
                Cluster& cluster = study.cluster;
                if (!cluster.nodes) {
                    cluster.executors.reset();
                    cluster.executorBytes.reset();
                }
                (cluster.nodes ? *cluster.nodes : cluster.nodes.emplace()).*member = value;
            };
        };
        add("--nodes", "N", "Worker nodes", countUpTo(Cluster::mostExecutors),
            setOnNodes(&Nodes::count));
        add("--node-cores", "N", "That each offers to Spark. Default: 8",
            countUpTo(Cluster::mostCores), setOnNodes(&Nodes::cores));
        add("--node-memory", "SIZE", "The same. Default: 32g", parseBytes,
            setOnNodes(&Nodes::memoryBytes));

        const auto set = [](auto member) {
            return [member](Study& study, auto value) { study.cluster.*member = value; };
        };
        add("--executors", "N", "Default: as many as fit the nodes, or else 4",
            countUpTo(Cluster::mostExecutors), set(&Cluster::executors));
        add("--executor-cores", "N", "Default: 4", countUpTo(Cluster::mostCores),
            set(&Cluster::executorCores));
        add("--executor-memory", "SIZE", "The heap. Default: a share of a node, or else 8g",
            parseBytes, set(&Cluster::executorBytes));
        add("--task-cpus", "N", "spark.task.cpus. Default: 1", countUpTo(Cluster::mostCores),
            set(&Cluster::taskCpus));
        add("--driver-memory", "SIZE", "Default: 4g", parseBytes, set(&Cluster::driverBytes));
        add("--max-result-size", "SIZE", "spark.driver.maxResultSize, or 0 for none. Default: 1g",
            parseLimit, set(&Cluster::mostResultBytes));
        addRelease();
        addText("--spark", "VERSION", "Default: the last Spark 3 for that Sedona",
                [](Study& study) -> auto& { return study.software.spark; });
        addText("--scala", "VERSION", "Default: that Spark's usual one",
                [](Study& study) -> auto& { return study.software.scala; });
        addText("--profile", "FILE", "Its costs, from calibrate",
                [](Study& study) -> auto& { return study.profile; });
    }

    void addFullInput(const std::string& prefix, Side side)
    {
        const auto set = [side](auto member) {
            return [side, member](Study& study, auto value) { study.full[side].*member = value; };
        };
        add(prefix + "rows", "N", "The full data's rows, if the file is a uniform sample of them",
            wholeNumber(1, FullInput::mostRows), set(&FullInput::rows));
        add(prefix + "partitions", "N", "Its partitions in Spark, which set Sedona's default N",
            countUpTo(mostPartitions), set(&FullInput::partitions));
        add(prefix + "row-bytes", "N", "The other columns of a row: 8 bytes each, and their text",
            countUpTo(FullInput::mostRowBytes, 0), set(&FullInput::rowBytes));
    }

    void addInput(const std::string& prefix, Side side)
    {
        const auto field = [side](auto member) {
            return
                [side, member](Study& study) -> auto& { return study.join.inputs[side].*member; };
        };
        addText(prefix + "geometry", "COLUMNS",
                "Where the geometry is: one column, X,Y, or a box's four edges",
                field(&Input::geometry));
        addText(prefix + "crs", "CRS", "Its CRS, such as EPSG:4326", field(&Input::crs));
        addText(prefix + "layer", "NAME", "The layer of a GeoPackage, or the Shapefile in a zip",
                field(&Input::layer));
        addText(prefix + "encoding", "NAME", "Of its text, such as cp1251",
                field(&Input::encoding));
        addEach(prefix + "filter", "KEY=VALUE",
                "Which of a folder's directories to read, as in dt>=2024-01-01. May be repeated",
                std::identity(), field(&Input::filters));
        add(prefix + "sample", "SHARE", "Read a random sample of its rows, such as 0.01 or 1%",
            parseShare,
            [side](Study& study, double share) { study.join.inputs[side].sample = share; });
    }

    void addReading()
    {
        add("--box", "X,Y,X,Y", "Read only the rows that meet it: min x, min y, max x, max y",
            parseBox, [](Study& study, const Box& box) { study.join.reading.box = box; });
        addFlag("--skip-bad-rows", "Leave out the rows that cannot be read, and count them",
                [](Study& study) { study.join.reading.skipBadRows = true; });
        add("--sample-seed", "S", "The seed of the samples of rows. Default: 1", parseSeed,
            [](Study& study, std::uint64_t seed) { study.join.reading.sampleSeed = seed; });
        add("--memory", "SIZE",
            "The most that rows may take, as in 4g. Default: 80% of the machine's", parseBytes,
            [](Study& study, std::uint64_t bytes) { study.join.reading.memoryBytes = bytes; });
    }

    static PlanSettings& partitioned(Study& study)
    {
        study.plan.broadcast = Broadcast::Off;
        study.plan.isNestedLoop = false;
        return study.plan;
    }

    static bool requireAll(const std::string& text)
    {
        if (lowerCase(text) != "all") {
            throw Error("the only value is all");
        }
        return true;
    }

    static void checkDistance(const CLI::App& app, StudyArguments& arguments)
    {
        const bool given = app.count("--distance") > 0;
        const Condition condition =
            StudyArguments{.overrides = arguments.overrides}.overriding({}).join.condition;
        if (app.count("--spheroid") > 0 && !condition.onEarth()) {
            throw CLI::ValidationError("--spheroid needs a --distance with a unit, as in 500m");
        }
        const bool wanted = condition.hasDistance();
        arguments.needsStudysDistance = wanted && !given && arguments.files.size() == 1;
        if (wanted != given && !arguments.needsStudysDistance) {
            throw CLI::ValidationError(wanted ? "--predicate dwithin needs --distance"
                                              : "--distance goes only with --predicate dwithin");
        }
    }

    /// Overrides apply in the order in which their options were added.
    template <typename Parse, typename Apply>
    void add(const std::string& name, const std::string& type, const std::string& help, Parse parse,
             Apply apply)
    {
        addParsed(m_app, name, help, parse,
                  [&overrides = m_arguments.overrides, apply](const auto& value) {
                      overrides.emplace_back([=](Study& study) { apply(study, value); });
                  })
            ->type_name(type)
            ->group(m_group);
    }

    void addFlag(const std::string& name, const std::string& help,
                 const std::function<void(Study&)>& apply)
    {
        m_app
            .add_flag_callback(
                name, [&overrides = m_arguments.overrides, apply] { overrides.push_back(apply); },
                help)
            ->group(m_group);
    }

    /// An option that may be repeated. Together its values replace the study's list.
    template <typename Parse, typename Field>
    void addEach(const std::string& name, const std::string& type, const std::string& help,
                 Parse parse, Field field)
    {
        const auto use = [=, &overrides = m_arguments.overrides](const Names& texts) {
            const auto values = asUsage(name, [&] {
                return texts | std::views::transform(parse) | std::ranges::to<std::vector>();
            });
            overrides.emplace_back([=](Study& study) { field(study) = values; });
        };
        m_app.add_option_function<Names>(name, use, help)
            ->allow_extra_args(false)
            ->type_name(type)
            ->group(m_group);
    }

    template <typename Field>
    void addText(const std::string& name, const std::string& type, const std::string& help,
                 Field field)
    {
        add(
            name, type, help, [](const std::string& text) { return text; },
            [field](Study& study, const std::string& text) { field(study) = text; });
    }

    template <typename Enum, typename Field>
    void addGridWord(const std::string& name, const std::string& help, Field field)
    {
        add(name, choices<Enum>(), help, parseWord<Enum>,
            [field](Study& study, Enum value) { field(partitioned(study)) = value; });
    }

    CLI::App& m_app;
    StudyArguments& m_arguments;
    std::string m_group = "OPTIONS";
};

} // namespace

void addStudyOptions(CLI::App& app, StudyArguments& arguments)
{
    StudyOptions options(app, arguments);
    options.addJoin();
    options.addPlan();
}

void addJobOptions(CLI::App& app, StudyArguments& arguments)
{
    StudyOptions(app, arguments).addJob();
}

void addInputOptions(CLI::App& app, StudyArguments& arguments)
{
    StudyOptions(app, arguments).addInspection();
}

void addReleaseOption(CLI::App& app, StudyArguments& arguments)
{
    StudyOptions(app, arguments).addRelease();
}

} // namespace skewscope
