#include "core/base/random.h"
#include "core/geometry/wkb.h"
#include "core/io/arrays.h"
#include "core/log/log_text.h"
#include "core/report/log_report.h"
#include "tests/support/files.h"

#include <arrow/util/compression.h>
#include <lzf.h>

#include <ranges>

using namespace skewscope;
using namespace skewscope::test;

namespace {

std::string textOf(const std::filesystem::path& path)
{
    std::string text;
    for (LogText file(path); file.appendTo(text);) {
    }
    return text;
}

std::string bigEndian(std::size_t number, int bytes)
{
    std::string text;
    while (bytes-- > 0) {
        text += static_cast<char>(number >> static_cast<unsigned>(8 * bytes));
    }
    return text;
}

std::string littleEndian(std::size_t number)
{
    return {std::from_range, bigEndian(number, 4) | std::views::reverse};
}

std::string packed(arrow::Compression::type type, std::string_view text)
{
    std::vector<std::uint8_t> bytes(2 * text.size() + 100);
    const auto codec = valueOf(arrow::util::Codec::Create(type));
    bytes.resize(static_cast<std::size_t>(valueOf(
        codec->Compress(std::ssize(text), asBytes(text).data(), std::ssize(bytes), bytes.data()))));
    return std::string(asText(bytes));
}

/// In blocks, as Spark's codec of that name frames them.
std::string framed(std::string_view text, std::string_view codec)
{
    std::string file = codec == "snappy" ? std::string("\x82SNAPPY\0\0\0\0\1\0\0\0\1", 16) : "";
    for (const auto& range : text | std::views::chunk(8192)) {
        const std::string_view block(range);
        if (codec == "lz4") {
            const std::string bytes = packed(arrow::Compression::LZ4, block);
            file += "LZ4Block%" + littleEndian(bytes.size()) + littleEndian(block.size()) + "hash"
                    + bytes;
        } else if (codec == "snappy") {
            const std::string bytes = packed(arrow::Compression::SNAPPY, block);
            file += bigEndian(bytes.size(), 4) + bytes;
        } else if (codec == "lzf") {
            std::string bytes(2 * block.size() + 100, ' ');
            bytes.resize(lzf_compress(block.data(), static_cast<unsigned>(block.size()),
                                      bytes.data(), static_cast<unsigned>(bytes.size())));
            file += "ZV\1" + bigEndian(bytes.size(), 2) + bigEndian(block.size(), 2) + bytes;
        } else {
            file += codec == "plain" ? std::string(block)
                                     : packed(codec == "zstd" ? arrow::Compression::ZSTD
                                                              : arrow::Compression::GZIP,
                                              block);
        }
    }
    return file;
}

/// A task of stage 0 starts; and ends too, if it has a reason to.
std::string task(int id, int partition, int start, int end = 0, const std::string& reason = "")
{
    const std::string info =
        std::format("'Stage ID': 0, 'Task Info': {{'Task ID': {}, 'Index': {}, 'Launch Time': {}",
                    id, partition, 1000 * start);
    return std::format("{{'Event': 'SparkListenerTaskStart', {}}}}}\n", info)
           + (reason.empty()
                  ? ""
                  : std::format("{{'Event': 'SparkListenerTaskEnd', {}, 'Finish Time': {}}}, "
                                "'Task End Reason': {{'Reason': {}}}}}\n",
                                info, 1000 * end, reason));
}

std::string environment(const std::string& properties)
{
    return "{'Event': 'SparkListenerEnvironmentUpdate', 'Spark Properties': {" + properties
           + "}}\n";
}

constexpr const char* success = "'Success'";

class TestEventLogs : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Hindsight read(std::string_view text) const
    {
        return lookBack(m_scratch.write("log", asJson(text)), {}, {});
    }

    static Hindsight sedona(const std::string& name, const std::optional<Study>& study = {})
    {
        return lookBack(publicData("sedona/event-logs/" + name + ".zstd"), study, {});
    }

    static bool has(const Hindsight& hindsight, const std::string& code)
    {
        return std::ranges::contains(hindsight.findings, code, &Finding::code);
    }

private slots:
    void publicLogsGiveTheirKnownFigures()
    {
        REQUIRE_PUBLIC_DATA();
        for (const auto& [name, tasks] :
             std::map<std::string, std::uint64_t>{{"join_missing_sql_end", 213},
                                                  {"aqeshuffle_eventlog", 26},
                                                  {"aqeshuffle_eventlog.zstd", 26},
                                                  {"nds_q72_dataproc_2_2.zstd", 13'504},
                                                  {"eventlog_v2_local-1623876083964", 2801},
                                                  {"spark2-eventlog.zstd", 6}}) {
            const EventLog log = EventLog::read(publicData("spark-logs") / name, {});
            std::uint64_t ended = 0;
            for (const LoggedStage& stage : log.stages | std::views::values) {
                ended += stage.attempts[0] + stage.attempts[1] + stage.attempts[2];
            }
            QCOMPARE(ended, tasks);
            QVERIFY(joinsIn(log).empty() && log.badLines == 0 && !log.hasGap);
        }
        const EventLog log = EventLog::read(publicData("spark-logs/nds_q72_dataproc_2_2.zstd"), {});
        QCOMPARE(log.executors, 8U);
        QCOMPARE(log.stages.at(13).started.size(), 2004U);
        QCOMPARE(log.stages.at(13).percentiles.median(), 0.0845);
        QCOMPARE(log.stages.at(13).percentiles.max(), 1.61);
    }

    void theJoinIsFoundWithTheSettingsThatApplied()
    {
        REQUIRE_PUBLIC_DATA();
        const auto planOf = [](const Hindsight& hindsight) {
            return hindsight.joins.at(0).stage().join + ": "
                   + describe(hindsight.joins.at(0).asPlanned().value_or(Plan()), {"L", "R"});
        };
        const Hindsight skewed = sedona("range-join-skewed");
        QCOMPARE(planOf(skewed),
                 "RangeJoin: equalgrid grid of 64 partitions from L, quadtree index on L");
        QCOMPARE(skewed.joins[0].stage().counters.candidates, 24'105'714U);
        QCOMPARE(skewed.joins[0].stages.at(Phase::ShuffleLeft)->metrics[Metrics::InputRows],
                 121'960.0);
        QVERIFY(has(skewed, "skew"));
        QCOMPARE(planOf(sedona("range-join-balanced")),
                 "RangeJoin: kdbtree grid of 24 partitions from L, rtree index on R");
        QCOMPARE(sedona("distance-join").joins.at(0).stage().counters.results, 4428U);
        QCOMPARE(planOf(sedona("broadcast-index-join")),
                 "BroadcastIndexJoin: broadcast of R, with no grid");
        QVERIFY(has(sedona("nested-loop-fallback"), "nested-loop"));

        const Hindsight failed = sedona("range-join-failed");
        const LoggedStage& stage = failed.joins.at(0).stage();
        QVERIFY(stage.tasks == 12 && stage.attempts[0] == 6 && stage.failures.at(0).count == 2);
        VERIFY_CONTAINS(stage.failures[0].cause.c_str(),
                        "TopologyException: side location conflict");
    }

    void sedonasOwnReadingOfSettingsIsFollowed()
    {
        const Conf conf{
            {"sedona.join.gridtype", "QUADTREE"},   {"spark.sedona.join.gridtype", "equalgrid"},
            {"sedona.join.indexbuildside", "none"}, {"sedona.join.spatitionside ", "right"},
            {"spark.sedona.global.index", "true "}, {"sedona.join.numPartition", "9"}};
        QVERIFY(
            (planSettingsOf(conf)
             == PlanSettings{GridType::QuadTree, {}, Side::Left, {IndexType::None, Side::Right}}));
        QVERIFY((misspeltKeys(conf)
                 == Names{"sedona.join.numPartition", "sedona.join.spatitionside "}));
    }

    void aStudyIsForecastOnThePlanThatRan()
    {
        REQUIRE_PUBLIC_DATA();
        Study study{.join = {{{publicData("joins/us-census/arealm.csv")},
                              {publicData("joins/us-census/counties.shp")}},
                             {Predicate::Within}}};
        const Hindsight hindsight = sedona("range-join-skewed", study);
        const Preview preview = hindsight.previews.at(0).value_or(Preview());
        QVERIFY(std::ranges::equal(preview.loads, hindsight.joins[0].stage().started, {},
                                   &CellLoad::counters, &LoggedTask::counters));
        QCOMPARE(preview.study.cluster.layout().slotCount(), 1U);
        QVERIFY(!has(hindsight, "other-data"));
        std::swap(study.join.inputs.left, study.join.inputs.right);
        QVERIFY(has(sedona("range-join-skewed", study), "other-data"));
    }

    void everyCodecGivesTheSameTextHoweverTheFileIsCutShort()
    {
        std::string text;
        for (int id = 0; id < 300; ++id) {
            text += asJson(task(id, id, id + 1, 2 * id + 1, success));
        }
        Random random(1);
        for (const char* codec : {"plain", "zstd", "gzip", "lz4", "snappy", "lzf"}) {
            const std::string file = framed(text, codec);
            QVERIFY2(textOf(m_scratch.write("log", file)) == text, codec);
            for (int cut = 0; cut < 40; ++cut) {
                const std::string part =
                    file.substr(0, file.size() / 2 + random.below(file.size() / 2));
                const std::string got = textOf(m_scratch.write("log", part));
                QVERIFY2(got.size() > text.size() / 3 && text.starts_with(got), codec);
                QCOMPARE(EventLog::read(m_scratch.path("log"), {}).badLines, 0U);

                // Damage is read past or refused; the sanitizers see to the rest.
                std::string damaged = file;
                damaged[random.below(file.size())] = static_cast<char>(random.below(256));
                errorOf([&] { textReport(lookBack(m_scratch.write("log", damaged), {}, {})); });
            }
        }
    }

    void killedAndUnfinishedTasksAreLowerBounds()
    {
        const std::string done =
            task(0, 0, 1, 2, success) + task(1, 1, 1, 2, success) + task(2, 2, 1, 2, success);
        const Hindsight running = read(done + task(3, 3, 1) + task(4, 4, 90, 91, success));
        QVERIFY(running.log->stages.at(0).slowestIsLowerBound && has(running, "unfinished"));
        QCOMPARE(running.log->stages.at(0).percentiles.max(), 90.0);
        VERIFY_CONTAINS(textReport(running).c_str(), "at least 1.5 min");

        // A speculative copy wins, and the straggler is killed.
        const Hindsight raced =
            read(done + task(4, 3, 50, 51, success) + task(3, 3, 1, 51, "'TaskKilled'"));
        QCOMPARE(raced.log->stages.at(0).started.size(), 4U);
        QCOMPARE(raced.log->stages.at(0).percentiles.max(), 50.0);
    }

    void aKillForMemoryIsToldFromOtherLossesOnAnyCluster()
    {
        const auto lost = [](int id, const std::string& why) {
            return task(id, id, 1, 9, "'ExecutorLostFailure', 'Loss Reason': '" + why + "'");
        };
        for (const char* why :
             {"Container killed by YARN for exceeding physical memory limits.",
              "Container from a bad node. Exit status: 137.\\nKilled",
              "\\nThe executor with id 3 exited.\\n termination reason: OOMKilled"}) {
            const Hindsight hindsight = read(lost(0, "Spot instance reclaimed") + lost(1, why));
            const Failure failure = hindsight.log->stages.at(0).failures.at(1);
            QVERIFY2(failure.isOutOfMemory && failure.cause.size() > 40, why);
            QVERIFY(has(hindsight, "out-of-memory") && has(hindsight, "failed-tasks"));
        }
    }

    void aPythonFailuresCauseIsItsLastLine()
    {
        const Hindsight hindsight = read(task(0, 0, 1, 2,
                                              "'ExceptionFailure', 'Full Stack Trace': "
                                              "'PythonException: Traceback (most recent call "
                                              "last):\\n  File x\\nKeyError: 3\\n\\n\\tat a.b'"));
        QCOMPARE(hindsight.log->stages.at(0).failures.at(0).cause, "KeyError: 3");
    }

    void aTaskWhoseEndWasDroppedIsNoStragglerAndACancelNoError()
    {
        const auto ended = [](int id, const std::string& failure) {
            return std::format(
                "{{'Event': 'SparkListenerStageCompleted', 'Stage Info': {{'Stage ID': {}, "
                "'Completion Time': 99000, 'Failure Reason': '{}'}}}}"
                "\n",
                id, failure);
        };
        const Hindsight hindsight =
            read(environment("") + task(0, 0, 1) + task(1, 1, 1, 2, success) + ended(0, "")
                 + ended(1, "Job 4 cancelled because the query was replanned"));
        QCOMPARE(hindsight.log->stages.at(0).percentiles.max(), 1.0);
        QVERIFY(has(hindsight, "missing-events") && !has(hindsight, "failed-stage"));
    }

    void anOldSedonaIgnoresKeysThatStartWithSpark()
    {
        const Hindsight hindsight =
            read(environment("'spark.sedona.join.gridtype': 'quadtree', 'spark.jars.packages': "
                             "'org.apache.sedona:sedona-spark-shaded-3.5_2.12:1.6.1,org.datasyslab:"
                             "geotools-wrapper:1.6.1-28.2'"));
        QCOMPARE(hindsight.log->application.sedonaVersion, "1.6.1");
        QVERIFY(has(hindsight, "ignored-setting"));
    }

    void aRolledLogIsReadInNumericOrderAndAGapIsReported()
    {
        std::filesystem::create_directory(m_scratch.path("rolled"));
        for (int part = 1; part <= 11; ++part) {
            m_scratch.write(std::format("rolled/events_{}_app", part),
                            asJson(part == 2
                                       ? environment("") + task(0, 0, 1)
                                       : task(part == 10 ? 0 : part, part % 10, 1, 2, success)));
        }
        const Hindsight whole = lookBack(m_scratch.path("rolled"), {}, {});
        QVERIFY(!has(whole, "missing-events") && whole.log->stages.at(0).attempts[3] == 0);
        std::filesystem::remove(m_scratch.path("rolled/events_5_app"));
        QVERIFY(has(lookBack(m_scratch.path("rolled"), {}, {}), "missing-events"));
    }

    void whatIsNoLogIsRefusedByName()
    {
        VERIFY_CONTAINS(errorOf([&] { read("x,y\n1,2\n"); }), "log: it is not a Spark event log");
        VERIFY_CONTAINS(errorOf([&] { read(""); }), "no events");
        VERIFY_CONTAINS(errorOf([&] { read("PK\3\4"); }), "unpack it");
        QCOMPARE(read(task(0, 0, 1) + "noise\n" + task(1, 1, 1)).log->badLines, 1U);
    }

    void noSecretIsRepeated()
    {
        const std::string settings =
            "{'Event': 'SparkListenerEnvironmentUpdate', 'Hadoop Properties': "
            "{'fs.s3a.access.key': 'hunter2a'}, "
            "'Spark Properties': {'spark.driver.extraJavaOptions': '-Ddb.password=hunter2b -Da=b', "
            "'sedona.join.gridtype': 'hunter2c', 'spark.url': 'jdbc:pg://me:hunter2d@db/x'}}"
            "\n";
        for (const char* text :
             {"key hunter2a is wrong", "bad login hunter2b, hunter2d",
              "at https://me:hunter2e@host/x", "https://host/x?sv=1&sig=hunter2f",
              "jdbc:x://h;user=me;Password=hunter2g;", "Authorization: Bearer hunter2h",
              R"({\'api_key\': \'a hunter2i\'})", "jdbc:oracle:thin:me/hunter2j@db",
              "--token hunter2k", "ftp://me:a,hunter2l@host", "password=a&hunter2m"}) {
            const Hindsight hindsight = read(
                std::format("{{'Event': 'SparkListenerApplicationStart', 'App Name': '{}'}}\n",
                            text)
                + task(0, 0, 1, 2, std::format("'ExceptionFailure', 'Description': '{}'", text))
                + settings);
            const std::string output = textReport(hindsight) + jsonReport(hindsight);
            QVERIFY2(output.contains("***") && !output.contains("hunter2"), output.c_str());
        }
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestEventLogs)
#include "test_event_logs.moc"
