#include "core/base/random.h"
#include "core/checks/row_survey.h"
#include "core/study/checks.h"
#include "core/study/inspection.h"
#include "core/study/results.h"
#include "tests/support/files.h"

#include <map>

using namespace skewscope;
using namespace skewscope::test;

namespace {

/// "count: example rows @ the first one's place", or "none".
QString evidenceOf(const Findings& findings, const std::string& code,
                   std::optional<Side> side = std::nullopt)
{
    for (const Finding& finding : findings) {
        const Evidence evidence = finding.evidence.value_or(Evidence());
        if (finding.code == code && evidence.count > 0 && (!side || evidence.side == side)) {
            std::string text = std::format("{}:", evidence.count);
            for (const Evidence::Example& example : evidence.examples) {
                text += std::format(" {}", example.row);
            }
            const Box& place = evidence.examples.front().place;
            return QString::fromStdString(
                place.isEmpty() ? text : text + " @ " + formatPoint(place.centre()));
        }
    }
    return "none";
}

/// Points round Moscow in random order, as WKT.
Names cloud(std::size_t count)
{
    Random random(1);
    Names rows;
    while (rows.size() < count) {
        rows.push_back(
            std::format("POINT ({} {})", random.between(37, 38), random.between(55, 56)));
    }
    return rows;
}

class TestDataChecks : public QObject {
    Q_OBJECT

    Input file(const std::string& name, const Names& wkts) const
    {
        return {m_scratch.write(name + ".tsv", "wkt\n" + joinWords(wkts, "\n") + "\n"), "",
                "EPSG:4326"};
    }

    Findings check(const Names& wkts) const { return inspect(file("rows", wkts), {}, {}).findings; }

    static Findings checkJoin(const JoinSettings& settings)
    {
        return checkData(*joinInputs(settings, {}), {});
    }

    Scratch m_scratch;

private slots:
    void soundRowsGetNoFinding() { QVERIFY(check(cloud(5000)).empty()); }

    void blankRowsAreNamed()
    {
        const Findings findings =
            check({"POINT (1 2)", "\\N", "POINT EMPTY", "LINESTRING (1 2, NaN 3)"});
        QCOMPARE(evidenceOf(findings, "blank-geometry"), "2: 2 3");
        QCOMPARE(evidenceOf(findings, "not-finite"), "1: 4");
    }

    void anInvalidPolygonIsShownAtItsFlaw()
    {
        QCOMPARE(evidenceOf(check({"POLYGON ((0 0, 4 0, 0 4, 0 0))",
                                   "POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))"}),
                            "invalid-polygons"),
                 "1: 2 @ (2, 2)");
    }

    void theQuickTestOfValidityAgreesWithGeos()
    {
        Random random(1);
        const Geos geos;
        ShapeSurvey survey;
        std::uint64_t invalid = 0;
        constexpr std::uint64_t rounds = 5000;
        for (std::uint64_t round = 0; round < rounds; ++round) {
            Batch batch;
            for (Point& vertex : batch.addPath(Role::Shell, 3 + random.below(4))) {
                vertex = {static_cast<double>(random.below(5)),
                          static_cast<double>(random.below(5))};
            }
            batch.finishRow(Kind::Polygon);
            survey.add({&batch, 0}, {0, round}, geos);
            invalid += geos.flawOf({&batch, 0}) ? 1U : 0U;
        }
        QCOMPARE(survey.invalid.count, invalid);
        QVERIFY(invalid > rounds / 10 && invalid < rounds * 9 / 10);
    }

    void stacksAreCountedExactly()
    {
        Random random(2);
        std::vector<Batch> batches(8);
        std::map<std::pair<double, double>, std::uint64_t> rows;
        for (int row = 0; row < 40'000; ++row) {
            const Point point{static_cast<double>(random.below(300)),
                              static_cast<double>(random.below(300))};
            batches[random.below(batches.size())].addPoint(point);
            ++rows[{point.x, point.y}];
        }
        std::erase_if(rows, [](const auto& entry) { return entry.second == 1; });
        const Dataset dataset(batches);
        const Progress progress;
        const Stacks stacks = surveyRows(Scan::of(dataset, progress), progress).stacks;
        QCOMPARE(stacks.count, rows.size());
        QCOMPARE(stacks.rows, std::ranges::fold_left(rows | std::views::values, 0U, std::plus()));
        QCOMPARE(stacks.tallest.front().rows, std::ranges::max(rows | std::views::values));
    }

    void realStacksMatchTheirDescription()
    {
        REQUIRE_PUBLIC_DATA();
        const Dataset reports = load({publicData("joins/lancashire/lancashire_asb.tab")});
        const Progress progress;
        const Stacks stacks = surveyRows(Scan::of(reports, progress), progress).stacks;
        QCOMPARE(reports.size() - stacks.rows + stacks.count, 17'848U);
        QCOMPARE(stacks.tallest.front().rows, 130U);
    }

    void zerosAndOutliersAreToldApart()
    {
        Names rows = cloud(200);
        std::fill_n(rows.begin() + 10, 20, "POINT (0 0)");
        rows[99] = "POINT (-70 -30)";
        const Findings findings = check(rows);
        QCOMPARE(evidenceOf(findings, "zero-points"), "20: 11 12 13 14 15 @ (0, 0)");
        QCOMPARE(evidenceOf(findings, "outliers"), "1: 100 @ (-70, -30)");
    }

    void manyStraysAreOutliersToo()
    {
        Names rows = cloud(200);
        std::fill_n(rows.begin(), 20, "POINT (-999 -999)");
        QVERIFY(evidenceOf(check(rows), "outliers").startsWith("20: 1 2"));
    }

    void oneBadLatitudeIsNotSwappedAxes()
    {
        Names rows = cloud(200);
        rows.front() = "POINT (37 95)";
        QCOMPARE(evidenceOf(check(rows), "swapped-axes"), "none");
        QCOMPARE(evidenceOf(check(rows), "out-of-range"), "1: 1 @ (37, 95)");
    }

    void aJumpAcross180IsWorseThanACutThere()
    {
        const Names cut{"MULTIPOINT (179 1, -179 3)",
                        "POLYGON ((-180 -90, 180 -90, 180 -80, 0 -70, -180 -80, -180 -90))"};
        QCOMPARE(check(cut).front().severity, Severity::Info);
        const Findings findings = check({cut.front(), "LINESTRING (179 1, -179 3)"});
        QCOMPARE(findings.front().severity, Severity::Warning);
        QCOMPARE(evidenceOf(findings, "antimeridian"), "1: 2 @ (0, 2)");
        QCOMPARE(evidenceOf(check({"POINT (179 1)", "POINT (190 1)"}), "antimeridian"),
                 "1: 2 @ (190, 1)");
    }

    void theHeaviestPolygonsComeFirst()
    {
        Names rows;
        for (const int vertices : {1200, 50, 3000}) {
            std::string wkt = "POLYGON ((0 9";
            for (int x = 0; x < vertices; ++x) {
                wkt += std::format(", {} 1", 2.0 * x / (vertices - 1));
            }
            rows.push_back(wkt + ", 0 9))");
        }
        QCOMPARE(evidenceOf(check(rows), "heavy-polygons"), "2: 3 1 @ (1, 5)");
    }

    void sortedRowsAreNoticed()
    {
        Names rows = cloud(5000);
        std::ranges::sort(rows);
        QVERIFY(evidenceOf(check(rows), "sorted-input").startsWith("5000: 1 2 3"));
    }

    void latitudesPastThePoleMeanSwappedAxesOrNoDegrees()
    {
        QCOMPARE(evidenceOf(check({"POINT (41 -87)", "POINT (37 -122)"}), "swapped-axes"),
                 "1: 2 @ (37, -122)");
        QCOMPARE(evidenceOf(check({"POINT (530000 180000)"}), "out-of-range"),
                 "1: 1 @ (530000, 180000)");
    }

    void inputsThatMeetOnlyWhenSwappedSaySoEvenInACount()
    {
        const JoinSettings settings{
            {file("zones", {"POLYGON ((55 37, 56 37, 56 38, 55 38, 55 37))"}),
             file("points", cloud(50))}};
        for (const Findings& findings : {checkJoin(settings), countRows(settings, {}).findings}) {
            QVERIFY(evidenceOf(findings, "swapped-axes", Side::Right).startsWith("50: 1 2"));
            QVERIFY(evidenceOf(findings, "extents-apart").startsWith("50: 1 2"));
        }
    }

    void differingAndUndeclaredCrssAreNamed()
    {
        JoinSettings settings{
            {file("one", {"POINT (4174000 7460000)"}), file("points", cloud(50))}};
        settings.inputs.left.crs = "EPSG:3857";
        QVERIFY(evidenceOf(checkJoin(settings), "crs-transformed", Side::Left)
                    .startsWith("1: 1 @ (37.49"));
        settings.inputs.left.crs = settings.inputs.right.crs = "";
        QCOMPARE(evidenceOf(checkJoin(settings), "crs-undeclared", Side::Left),
                 "1: 1 @ (4174000, 7460000)");
    }

    void rowsThatMatchNothingTwiceOrOnlyAnEdgeAreNamedWhicheverSideIsLarger()
    {
        Names zones{"POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))", "POLYGON ((1 0, 4 0, 4 2, 1 2, 1 0))"};
        const Input points = file("points", {"POINT (0.5 1)", "POINT (1.5 1)", "POINT (4 1)",
                                             "POINT (9 9)", "POINT (2 1)"});
        for (const std::size_t count : {2U, 20U}) {
            zones.resize(count, "POLYGON ((20 20, 21 20, 21 21, 20 20))");
            const Findings findings =
                checkJoin({{points, file("zones", zones)}, {Predicate::Within}});
            QCOMPARE(evidenceOf(findings, "on-edge"), "1: 3 @ (4, 1)");
            QCOMPARE(evidenceOf(findings, "unmatched", Side::Left), "2: 3 4 @ (4, 1)");
            QCOMPARE(evidenceOf(findings, "multiple-matches"), "1: 2 @ (1.5, 1)");
        }
    }

    void examplesKeepTheirNumbersThroughABoxAndSkippedRows()
    {
        const Input input{m_scratch.write("gaps.csv", "x,y\n50,50\n1\n1,north\n,\n3,3\n3,3\n")};
        const Findings findings =
            inspect(input, {.skipBadRows = true, .box = Box{0, 0, 5, 5}}, {}).findings;
        QCOMPARE(evidenceOf(findings, "skipped-rows"), "2: 2 3");
        QCOMPARE(evidenceOf(findings, "stacked-points"), "2: 5 @ (3, 3)");
    }

    void anInputTooLargeToHoldGetsTheSameFindings()
    {
        Names rows = cloud(20'000);
        rows[15'000] = rows[3];
        rows[19'000] = "POINT (-70 -30)";
        const Findings findings = inspect(file("rows", rows), {.memoryBytes = 1000}, {}).findings;
        QVERIFY(evidenceOf(findings, "stacked-points").startsWith("2: 4 @"));
        QCOMPARE(evidenceOf(findings, "outliers"), "1: 19001 @ (-70, -30)");
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestDataChecks)
#include "test_data_checks.moc"
