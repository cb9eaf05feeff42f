#include "core/base/random.h"
#include "core/study/joined.h"
#include "core/study/results.h"
#include "tests/support/files.h"
#include "tests/support/tables.h"

#include <map>

using namespace skewscope;
using namespace skewscope::test;

namespace {

/// A box on a small lattice, so that many touch, with a key; or a row without either.
struct Row {
    std::optional<Box> box;
    std::optional<std::uint64_t> key;
};

std::vector<Row> randomRows(Random& random, std::size_t count)
{
    std::vector<Row> rows(count);
    for (Row& row : rows) {
        const auto near = [&](std::uint64_t reach) {
            return static_cast<double>(random.below(reach));
        };
        const Point corner{near(30), near(30)};
        if (random.below(10) > 0) {
            row.box = Box::spanning(corner, {corner.x + near(4), corner.y + near(4)});
        }
        if (random.below(10) > 0) {
            row.key = random.below(3);
        }
    }
    return rows;
}

std::string csvOf(std::span<const Row> rows)
{
    std::string text = "id,key,xmin,ymin,xmax,ymax\n";
    for (std::size_t id = 0; id < rows.size(); ++id) {
        const auto& [box, key] = rows[id];
        text += std::format("{},{},{}\n", id, key ? std::to_string(*key) : "",
                            box ? boxText(*box) : ",,,");
    }
    return text;
}

/// "left id|right id", by SQL's rules and two loops.
QStringList bruteForce(const Sides<std::vector<Row>>& rows, How how, bool comparesKeys)
{
    QStringList result;
    Sides<std::vector<bool>> matched{std::vector<bool>(rows.left.size()),
                                     std::vector<bool>(rows.right.size())};
    for (std::size_t l = 0; l < rows.left.size(); ++l) {
        for (std::size_t r = 0; r < rows.right.size(); ++r) {
            const Row& a = rows.left[l];
            const Row& b = rows.right[r];
            if (a.box && b.box && a.box->meets(*b.box)
                && (!comparesKeys || (a.key && a.key == b.key))) {
                matched.left[l] = matched.right[r] = true;
                result.append(QString("%1|%2").arg(l).arg(r));
            }
        }
    }
    const auto addRows = [&](Side side, bool ifMatched, const QString& form) {
        for (std::size_t row = 0; row < rows[side].size(); ++row) {
            if (matched[side][row] == ifMatched) {
                result.append(form.arg(row));
            }
        }
    };
    if (!givesPairs(how)) {
        result.clear();
        addRows(Side::Left, how == How::Semi, "%1");
    } else if (how != How::Inner) {
        addRows(how == How::Left ? Side::Left : Side::Right, false,
                how == How::Left ? "%1|null" : "null|%1");
    }
    result.sort();
    return result;
}

class TestResults : public QObject {
    Q_OBJECT

    Input written(const JoinSettings& settings, const Names& columns = {}) const
    {
        writeRows(settings, {m_scratch.path("out.parquet"), columns, Existing::Replace}, {});
        return {m_scratch.path("out.parquet")};
    }

    JoinSettings townsInZones() const
    {
        return {
            .inputs = {{m_scratch.write("zones.tsv",
                                        "id\tRegion\twkt\n"
                                        "7\twest\tPOLYGON Z ((0 0 1, 2 0 1, 2 2 1, 0 2 1, 0 0 1))\n"
                                        "8\teast\tPOLYGON ((5 0, 7 0, 7 2, 5 2, 5 0))\n")},
                       {m_scratch.write(
                           "towns.csv",
                           "ID,kind,x,y\n1,a,6,1\n2,a,1,1\n3,,1,1.5\n4,a,1.5,1\n5,b,9,9\n")}}};
    }

    void compareWithBruteForce(const Sides<std::vector<Row>>& rows,
                               const JoinSettings& settings) const
    {
        const QStringList expected = bruteForce(rows, settings.how, !settings.equalities.empty());
        const bool isPaired = givesPairs(settings.how);
        const Names ids = isPaired ? Names{"left.id", "right.id"} : Names{"id"};
        QStringList found =
            rowsOf(written(settings, ids), isPaired ? Names{"left_id", "right_id"} : ids);
        found.sort();
        QCOMPARE(found, expected);
        QCOMPARE(countRows(settings, {}).rows, expected.size());
        QCOMPARE(joinInputs(settings, {})->rows, expected.size());

        QStringList grouped;
        for (const Group& group : groupRows(settings, ids, {}).groups) {
            QCOMPARE(group.rows, 1U);
            grouped.append(QString::fromStdString(
                group.key.front().value_or("null")
                + (isPaired ? "|" + group.key.back().value_or("null") : "")));
        }
        grouped.sort();
        QCOMPARE(grouped, expected);
    }

    Scratch m_scratch;

private slots:
    void everyKindOfJoinAgreesWithBruteForceWhicheverSideIsHeld()
    {
        Random random(1);
        for (const Sides<std::size_t> counts : {Sides<std::size_t>{40, 150}, {150, 40}}) {
            const Sides rows{randomRows(random, counts.left), randomRows(random, counts.right)};
            JoinSettings settings{.inputs = {{m_scratch.write("l.csv", csvOf(rows.left))},
                                             {m_scratch.write("r.csv", csvOf(rows.right))}}};
            for (const How how : {How::Inner, How::Left, How::Right, How::Semi, How::Anti}) {
                settings.how = how;
                settings.equalities = {};
                compareWithBruteForce(rows, settings);
                settings.equalities = {Equality::parse("key")};
                compareWithBruteForce(rows, settings);
            }
        }
    }

    void byDefaultThePointsAreEnrichedInTheirOwnOrder()
    {
        const Input out = written(townsInZones());
        QCOMPARE(schemaOf(out), "left_id:int64 Region:string right_ID:int64 kind:string x:double "
                                "y:double geometry:geometry");
        QCOMPARE(rowsOf(out, {"right_ID", "Region", "geometry"}),
                 (QStringList{"1|east|POINT (6 1)", "2|west|POINT (1 1)", "3|west|POINT (1 1.5)",
                              "4|west|POINT (1.5 1)"}));
    }

    void columnsAreChosenByNameOrSide()
    {
        JoinSettings settings = townsInZones();
        QCOMPARE(schemaOf(written(settings, {"towns.id", "region"})),
                 "ID:int64 Region:string geometry:geometry");
        QCOMPARE(rowsOf(written(settings, {"left.*", "left.geometry"})).back(),
                 "7|west|POLYGON Z ((0 0 1, 2 0 1, 2 2 1, 0 2 1, 0 0 1))");
        QCOMPARE(schemaOf(written(settings, {"right.geometry", "wkt"})),
                 "geometry:geometry left_geometry:geometry");
        VERIFY_CONTAINS(errorOf([&] { written(settings, {"id"}); }), "write left.id or right.id");
        VERIFY_CONTAINS(errorOf([&] { written(settings, {"name"}); }),
                        R"(zones has "id", "Region")");
        settings.how = How::Semi;
        VERIFY_CONTAINS(errorOf([&] { written(settings, {"kind"}); }),
                        "this join gives only those");
    }

    void aVastResultComesInPiecesAndInOrder()
    {
        constexpr int side = 1100; // over a million pairs from one chunk
        std::string text = "id,x,y\n";
        for (int id = 0; id < side; ++id) {
            text += std::format("{},1,1\n", id);
        }
        const Input stack{m_scratch.write("stack.csv", text)};
        const QStringList rows = rowsOf(
            written({.inputs = {stack, stack}}, {"right.id", "left.id"}), {"right_id", "left_id"});
        QCOMPARE(rows.size(), side * side);
        for (int row = 0; row < rows.size(); row += 997) {
            QCOMPARE(rows[row], QString("%1|%2").arg(row / side).arg(row % side));
        }
    }

    void anEqualityComparesValuesAndNotTheirSpelling()
    {
        const auto matches = [&](const Values& left, const Values& right) {
            for (const Values& key : {left, right}) {
                writeParquet(m_scratch.path(key.name),
                             {key, {"x", arrow::int8(), "[1]"}, {"y", arrow::int8(), "[1]"}});
            }
            return countRows({.inputs = {{m_scratch.path("a")}, {m_scratch.path("b")}},
                              .equalities = {Equality::parse("a = b")}},
                             {})
                       .rows
                   == 1;
        };
        QVERIFY(matches({"a", arrow::int16(), "[1001]"}, {"b", arrow::utf8(), R"(["01001"])"}));
        QVERIFY(matches({"a", arrow::float64(), "[1e15]"},
                        {"b", arrow::int64(), "[1000000000000000]"}));
        QVERIFY(matches({"a", arrow::decimal128(5, 2), R"(["1.50"])"},
                        {"b", arrow::float32(), "[1.5]"}));
        QVERIFY(matches({"a", arrow::date32(), "[1]"},
                        {"b", arrow::timestamp(arrow::TimeUnit::MILLI, "UTC"), "[86400000]"}));
        QVERIFY(matches({"a", arrow::date32(), "[1]"}, {"b", arrow::utf8(), R"(["1970-01-02"])"}));
        QVERIFY(
            !matches({"a", arrow::utf8(), R"(["1001"])"}, {"b", arrow::utf8(), R"(["01001"])"}));
        QVERIFY(!matches({"a", arrow::int64(), "[9007199254740993]"},
                         {"b", arrow::utf8(), R"(["9007199254740992"])"}));
        VERIFY_CONTAINS(errorOf([&] {
                            matches({"a", arrow::date32(), "[1]"},
                                    {"b", arrow::utf8(), R"(["02/01/1970"])"});
                        }),
                        "write it like 2024-01-31");
        QVERIFY(matches({"a", arrow::timestamp(arrow::TimeUnit::MICRO, "UTC"), "[500000]"},
                        {"b", arrow::utf8(), R"(["1970-01-01T03:00:00.50+03:00"])"}));
        QVERIFY(matches({"a", arrow::decimal128(38, 18), R"(["0.000000000000000000"])"},
                        {"b", arrow::float64(), "[-0.0]"}));
        QVERIFY(!matches({"a", arrow::decimal128(38, 18), R"(["1.000000000000000001"])"},
                         {"b", arrow::int8(), "[1]"}));
        VERIFY_CONTAINS(errorOf([&] {
                            matches({"a", arrow::date32(), "[1]"},
                                    {"b", arrow::int32(), "[19700102]"});
                        }),
                        "cannot be compared");
        QVERIFY(!matches({"a", arrow::utf8(), "[null]"}, {"b", arrow::utf8(), "[null]"}));
    }

    void aBoxKeepsThePartnersWithinADistance()
    {
        const Input inside{m_scratch.write("inside.csv", "x,y\n1.99,1\n")};
        const Input beyond{m_scratch.write("beyond.csv", "x,y\n2.01,1\n999,999\n")};
        JoinSettings settings{.inputs = {inside, beyond},
                              .condition = {Predicate::DWithin, Distance::parse("3km")},
                              .how = How::Semi};
        VERIFY_CONTAINS(errorOf([&] { countRows(settings, {}); }),
                        "beyond.csv: row 2: it lies near (999, 999)");
        settings.reading.box = Box{0, 0, 2, 2};
        QCOMPARE(countRows(settings, {}).rows, 1U);
    }

    void groupsComeHeaviestFirstWithTheirShare()
    {
        const GroupedResult result = groupRows(townsInZones(), {"region", "kind"}, {});
        QCOMPARE(result.rows, 4U);
        QCOMPARE(result.groups.size(), 3U);
        QVERIFY((result.groups[0].key == Key{"west", "a"}));
        QVERIFY((result.groups[2].key == Key{"west", std::nullopt}));
        QCOMPARE(result.findings.front().severity, Severity::Warning);
        VERIFY_CONTAINS(QString::fromStdString(result.findings.front().message),
                        R"("west", "a", has 50% of the rows)");
    }

    // One degree of the equator is 111,319.49 m on WGS 84 and 111,195.07 m on Sedona's sphere, and
    // the first degree of latitude is 110,574.39 m.
    void theSpheroidIsNotTheSphere()
    {
        const auto within = [&](const std::string& point, const char* distance) {
            return countRows({{{m_scratch.write("a.csv", "x,y\n0,0\n")},
                               {m_scratch.write("b.csv", "x,y\n" + point)}},
                              {Predicate::DWithin, Distance::parse(distance)}},
                             {})
                       .rows
                   == 1;
        };
        QVERIFY(within("1,0", "111196m") && !within("1,0", "111195m"));
        QVERIFY(within("1,0", "111319.5m spheroid") && !within("1,0", "111319.4m spheroid"));
        QVERIFY(within("0,1", "110574.4m spheroid") && !within("0,1", "110574.3m spheroid"));
    }

    void metresToAShapeGoToItsCentroidAndAFindingOffersAProjection()
    {
        JoinSettings settings{{{m_scratch.write("road.tsv", "wkt\nLINESTRING (37 55, 37 56)\n")},
                               {m_scratch.write("house.csv", "lon,lat\n37.001,55\n")}},
                              {Predicate::DWithin, Distance::parse("100m")}};
        const JoinResult result = countRows(settings, {});
        QCOMPARE(result.rows, 0U);
        VERIFY_CONTAINS(QString::fromStdString(result.findings.front().fix),
                        "--crs EPSG:32637 --distance 100");
        settings.crs = "EPSG:32637";
        settings.condition.distance = {100};
        QCOMPARE(countRows(settings, {}).rows, 1U);
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestResults)
#include "test_results.moc"
