#include "core/demo/demo.h"
#include "core/study/count.h"
#include "core/study/preview.h"
#include "core/study/study_config.h"
#include "core/study/study_file.h"
#include "tests/support/files.h"

#include <QRegularExpression>

#include <mutex>
#include <set>

using namespace skewscope;
using namespace skewscope::test;

namespace {

Preview previewOf(const Study& study, const Progress& progress = {})
{
    return makePreview(study, joinInputs(study.join, progress), progress);
}

bool hasFinding(const Findings& findings, const std::string& code)
{
    return std::ranges::contains(findings, code, &Finding::code);
}

class TestStudy : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Study m_demo;

private slots:
    void initTestCase()
    {
        m_demo = writeDemo(m_scratch.path("demo"), {1'000'000, 20'000}, 1, Existing::Refuse, {});
    }

    void realFilesGiveTheReferenceCounts_data()
    {
        QTest::addColumn<QString>("left");
        QTest::addColumn<QString>("predicate");
        QTest::addColumn<QString>("right");
        QTest::addColumn<int>("pairs");
        const char* landmarks = "joins/us-census/arealm.csv";
        const char* counties = "joins/us-census/counties.shp";
        QTest::newRow("landmarks within counties") << landmarks << "within" << counties << 119'608;
        QTest::newRow("landmarks meeting counties")
            << landmarks << "intersects" << counties << 119'610;
        QTest::newRow("detailed counties")
            << "joins/us-census/county_small.tsv" << "contains" << landmarks << 3637;
        QTest::newRow("reports in wards") << "joins/lancashire/lancashire_asb.tab" << "within"
                                          << "joins/lancashire/lancashire_wards.gpkg" << 56'434;
        QTest::newRow("places in countries")
            << "natural-earth/ne_10m_populated_places.csv" << "within"
            << "natural-earth/ne_50m_admin_0_countries.geojson" << 7012;
        QTest::newRow("railroads and counties")
            << "joins/railroads/ne_10m_railroads_north_america.geojson" << "intersects" << counties
            << 3064;
    }

    void realFilesGiveTheReferenceCounts()
    {
        REQUIRE_PUBLIC_DATA();
        QFETCH(const QString, left);
        QFETCH(const QString, predicate);
        QFETCH(const QString, right);
        const JoinSettings settings{
            {{publicData(left.toStdString())}, {publicData(right.toStdString())}},
            {parseWord<Predicate>(predicate.toStdString())}};
        QTEST(static_cast<int>(countPairs(settings, {}).pairs), "pairs");
        QTEST(static_cast<int>(joinInputs(settings, {})->workload.pairs), "pairs");
    }

    void theSmallerSideIsTransformedUnlessACrsIsGiven()
    {
        REQUIRE_PUBLIC_DATA();
        JoinSettings settings{
            {{publicData("joins/nyc-taxi/taxi-data.csv"), "pickup_longitude,pickup_latitude"},
             {publicData("joins/nyc-taxi/taxi_zones.shp")}}};
        for (const auto& [crs, moved] : std::map<std::string, QString>{
                 {"", "taxi_zones from EPSG:2263"}, {"EPSG:2263", "taxi-data from OGC:CRS84"}}) {
            settings.crs = crs;
            const PairCount count = countPairs(settings, {});
            QCOMPARE(count.pairs, 9769U);
            VERIFY_CONTAINS(QString::fromStdString(count.findings.back().message), moved);
        }
    }

    void theWorldIsNotForcedIntoARegionalProjection()
    {
        REQUIRE_PUBLIC_DATA();
        std::string kansas = "x,y\n";
        for (int row = 0; row < 1000; ++row) {
            kansas += std::format("{},1700000\n", -200'000 + row);
        }
        JoinSettings settings{{{publicData("natural-earth/ne_110m_admin_0_countries.geojson")},
                               {m_scratch.write("kansas.csv", kansas), "", "EPSG:5070"}}};
        QCOMPARE(countPairs(settings, {}).pairs, 1000U);
        settings.inputs.right.crs = "EPSG:3857";
        QCOMPARE(countPairs(settings, {}).pairs, 1000U); // now in Mali
    }

    void metresWithoutACrsAreNotTakenForDegrees()
    {
        const auto metres = m_scratch.write("metres.csv", "x,y\n4187591,7509137\n");
        JoinSettings settings{{m_demo.join.inputs.left, {metres}}};
        VERIFY_CONTAINS(errorOf([&] { countPairs(settings, {}); }), "--right-crs");
        settings.inputs.right.crs = "EPSG:3857";
        QCOMPARE(countPairs(settings, {}).pairs, 1U);
    }

    void aDistanceWithAUnitIsTrueOnTheGroundInAnyCrs()
    {
        // 1,000 Mercator units at 60° north are 500 m.
        const auto pair = m_scratch.write("pair.csv", "x,y\n0,8399738\n1000,8399738\n");
        JoinSettings settings{{{pair}, {pair}}, {Predicate::DWithin, Distance::parse("510m")}};
        VERIFY_CONTAINS(errorOf([&] { countPairs(settings, {}); }), "needs longitudes");
        settings.inputs.left.crs = "EPSG:3857";
        QCOMPARE(countPairs(settings, {}).pairs, 4U);
        settings.condition.distance = Distance::parse("490m");
        QCOMPARE(countPairs(settings, {}).pairs, 2U);
    }

    void theDemoIsSkewedUntilTheGridComesFromTheEvents()
    {
        Study study = readStudy(demoStudyFile(m_scratch.path("demo")));
        QVERIFY(study == m_demo);
        const Preview usual = previewOf(study);
        QCOMPARE(usual.plan.partitions, 128U);
        QCOMPARE_GT(usual.forecast.skew(), 10);
        QVERIFY(hasFinding(usual.findings, "skew"));

        study.plan.gridSide = Side::Right;
        const Preview fixed = makePreview(study, usual.joined, {});
        QCOMPARE_LT(fixed.forecast.skew(), 2);
        QVERIFY(fixed.findings.empty());
    }

    void aSeedDecidesTheDemosRows()
    {
        const auto events = [&](std::uint64_t seed) {
            return readFile(
                writeDemo(m_scratch.path("seeded"), {1000, 1000}, seed, Existing::Replace, {})
                    .join.inputs.right.path);
        };
        QVERIFY(events(1) == events(1));
        QVERIFY(events(1) != events(2));
    }

    void rowsThatSedonaLosesOrDoublesAreAnError()
    {
        REQUIRE_PUBLIC_DATA();
        for (const auto& [file, verb] : std::map<std::string, QString>{
                 {"city-stack-lost.csv", "loses"}, {"city-stack-doubled.csv", "doubles"}}) {
            const Study study{.join = {{{publicData("sedona/inputs") / file},
                                        {publicData("sedona/inputs/city-zones.csv")}}},
                              .plan = {.grid = GridType::QuadTree,
                                       .partitions = 64,
                                       .broadcast = Broadcast::Off}};
            const Finding worst = previewOf(study).findings.front();
            QCOMPARE(worst.severity, Severity::Error);
            VERIFY_CONTAINS(QString::fromStdString(worst.message), verb);
        }
    }

    void aStackIsAnErrorBesideShapesToo()
    {
        std::string rows = "wkt\nPOINT (0 0)\nLINESTRING (9 9, 10 10)\n";
        for (int row = 0; row < 198; ++row) {
            rows += "POINT (1 8)\n";
        }
        const auto file = m_scratch.write("stack.tsv", rows);
        const Study study{
            .join = {{{file}, {file}}},
            .plan = {.grid = GridType::QuadTree, .partitions = 100, .broadcast = Broadcast::Off}};
        QVERIFY(hasFinding(previewOf(study).findings, "stacked-points"));
    }

    void aStudyFileMayLeaveOutWhatIsUsual()
    {
        const Study study = readStudy(m_scratch.write(
            "short.json",
            R"({"format": "skewscope-study", "version": 1, "left": {"path": "a"}, "right": {"path": "b"}, "join": {"distance": "2km"}, "plan": null})"));
        QVERIFY((study.join.condition == Condition{Predicate::DWithin, {2000, true}}));
        QVERIFY(study.plan == PlanSettings());
    }

    void aStudyFileKeepsEverySetting()
    {
        const Study study{
            {{{m_scratch.path("a/left.csv"), "x,y", "EPSG:3857"},
              {m_scratch.path("right.gpkg"), "", "", "wards"}},
             {Predicate::DWithin, {0.1 + 0.2, true}},
             "EPSG:4326"},
            {3, std::nullopt},
            {GridType::EqualGrid, 77, Side::Right, {IndexType::None, Side::Right}, Broadcast::Off},
            {9, true},
            {200, 5}};
        const std::string text = studyText(study, m_scratch.path(""));
        VERIFY_CONTAINS(QString::fromStdString(text), R"("path": "a/left.csv")");
        QVERIFY(readStudy(m_scratch.write("all.study.json", text)) == study);
    }

    void aBadStudyFileIsRefusedByName()
    {
        const auto errorFor = [&](const QString& from, const QString& to) {
            const QString text =
                QString::fromStdString(studyText(m_demo, m_scratch.path(""))).replace(from, to);
            return errorOf([&] { readStudy(m_scratch.write("bad.json", text.toStdString())); });
        };
        VERIFY_CONTAINS(errorFor(R"("version": 1)", R"("version": 2)"),
                        "bad.json: a newer Skewscope");
        VERIFY_CONTAINS(errorFor(R"("executors": 16)", R"("executors": 0)"),
                        "must be a whole number");
        VERIFY_CONTAINS(errorFor("kdbtree", "hexagons"), "is not one of kdbtree");
        VERIFY_CONTAINS(errorFor("}", ""), "not a whole study");
    }

    void aConfigSetsEveryKeyUnderSparksPrefix()
    {
        Study study = m_demo;
        study.plan = {GridType::QuadTree,
                      500,
                      Side::Right,
                      {IndexType::QuadTree, Side::Left},
                      Broadcast::Off};
        const QString text =
            QString::fromStdString(configOf(previewOf(study), ConfigFormat::Defaults).text);
        QCOMPARE(
            text.split('\n', Qt::SkipEmptyParts).filter(QRegularExpression("^[^#]")),
            (QStringList{
                "spark.sedona.global.index true", "spark.sedona.global.indextype quadtree",
                "spark.sedona.join.gridtype quadtree", "spark.sedona.join.numpartition 500",
                "spark.sedona.join.spatitionside right", "spark.sedona.join.indexbuildside left",
                "spark.sedona.join.autoBroadcastJoinThreshold -1"}));
    }

    void aConfigThatSedonaWouldFailOnIsRefused()
    {
        Study study = m_demo;
        study.plan.partitions = 15'000;
        study.sampling.allRows = true;
        VERIFY_CONTAINS(errorOf([&] { configOf(previewOf(study), ConfigFormat::Submit); }),
                        "Sedona cannot build");
    }

    void everyStepReportsAndCanBeCancelled()
    {
        Study study = m_demo;
        study.join.condition = {Predicate::DWithin, {0.001}};
        const auto runAll = [&](const Progress& progress) {
            measure(previewOf(study, progress), progress);
        };
        std::mutex mutex;
        std::set<std::string> steps;
        runAll(Progress({}, [&](const std::string& step, double /*share*/) {
            const std::scoped_lock lock(mutex);
            steps.insert(step);
        }));
        QCOMPARE_GE(steps.size(), 8U);
        for (const std::string& last : steps) {
            std::stop_source stop;
            const Progress progress(stop.get_token(),
                                    [&](const std::string& step, double /*share*/) {
                                        if (step == last) {
                                            stop.request_stop();
                                        }
                                    });
            QVERIFY_THROWS_EXCEPTION(Cancelled, runAll(progress));
        }
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestStudy)
#include "test_study.moc"
