#include "core/study/joined.h"
#include "core/study/results.h"
#include "tests/support/files.h"
#include "tests/support/tables.h"

using namespace skewscope;
using namespace skewscope::test;

namespace {

constexpr int notComputed = -1;

/// The table in ../shared/data/README.md, which GDAL and GEOS gave, from the files as they are.
class TestReferenceCounts : public QObject {
    Q_OBJECT

    /// For each row of the right input, most first. The files have no ids, so it gets some.
    static std::vector<std::uint64_t> matchesPerPolygon(JoinSettings settings)
    {
        const Scratch scratch;
        std::string numbered = "polygon\twkt\n";
        const Source source = Source::open(settings.inputs.right, {});
        const Columns columns = source.columns({});
        const std::string geometry = std::ranges::find_if(columns, &Column::isGeometry)->name;
        for (int id = 0; const QString& wkt : rowsOf(settings.inputs.right, {geometry})) {
            numbered += std::format("{}\t{}\n", id++, wkt.toStdString());
        }
        settings.inputs.right = {scratch.write("numbered.tsv", numbered), "",
                                 source.facts().geometry.crs};
        std::vector<std::uint64_t> matches;
        for (const Group& group : groupRows(settings, {"polygon"}, {}).groups) {
            matches.push_back(group.rows);
        }
        matches.resize(source.load({}).rows.size());
        return matches;
    }

private slots:
    void everyFigureIsMet_data()
    {
        QTest::addColumn<QString>("left");
        QTest::addColumn<QString>("right");
        QTest::addColumn<int>("intersects");
        QTest::addColumn<int>("within");
        QTest::addColumn<int>("unmatched");
        QTest::addColumn<int>("most");
        QTest::addColumn<double>("median");
        const char* landmarks = "joins/us-census/arealm.csv";
        const char* counties = "joins/us-census/counties.shp";
        const char* reports = "joins/lancashire/lancashire_asb.tab";
        QTest::newRow("counties") << landmarks << counties << 119'610 << 119'608 << 2351 << 1911
                                  << 26.0;
        QTest::newRow("ZIP code boxes") << landmarks << "joins/us-census/zcta510-small.csv"
                                        << 65'941 << 65'806 << 82'464 << 1477 << 3.0;
        QTest::newRow("detailed counties") << landmarks << "joins/us-census/county_small.tsv"
                                           << 3651 << 3637 << 118'310 << 230 << 23.5;
        QTest::newRow("railroads")
            << "joins/railroads/ne_10m_railroads_north_america.geojson" << counties << 3064
            << notComputed << notComputed << 19 << double{notComputed};
        QTest::newRow("taxi zones")
            << "joins/nyc-taxi/taxi-data.csv" << "joins/nyc-taxi/taxi_zones.shp" << 9769 << 9769
            << 4 << 277 << 5.0;
        QTest::newRow("districts") << reports << "joins/lancashire/lancashire_districts.geojson"
                                   << 56'434 << 56'434 << 0 << 9638 << 3140.5;
        QTest::newRow("wards") << reports << "joins/lancashire/lancashire_wards.gpkg" << 56'434
                               << 56'434 << 0 << 2005 << 142.0;
        QTest::newRow("countries") << "natural-earth/ne_10m_populated_places.csv"
                                   << "natural-earth/ne_50m_admin_0_countries.geojson" << 7012
                                   << 7012 << 331 << 736 << 10.0;
    }

    void everyFigureIsMet()
    {
        REQUIRE_PUBLIC_DATA();
        QFETCH(const QString, left);
        QFETCH(const QString, right);
        QFETCH(const int, within);
        JoinSettings settings{{{publicData(left.toStdString()),
                                left.contains("taxi") ? "pickup_longitude,pickup_latitude" : ""},
                               {publicData(right.toStdString())}}};
        QTEST(static_cast<int>(countRows(settings, {}).rows), "intersects");
        QTEST(static_cast<int>(joinInputs(settings, {})->pairs), "intersects");
        const std::vector<std::uint64_t> matches = matchesPerPolygon(settings);
        QTEST(static_cast<int>(matches.front()), "most");
        if (within == notComputed) {
            return;
        }
        QTEST(static_cast<double>(matches[matches.size() / 2] + matches[(matches.size() - 1) / 2])
                  / 2,
              "median");
        settings.how = How::Anti;
        QTEST(static_cast<int>(countRows(settings, {}).rows), "unmatched");
        settings.how = How::Inner;
        settings.condition.predicate = Predicate::Within;
        QCOMPARE(countRows(settings, {}).rows, within);
        QCOMPARE(joinInputs(settings, {})->pairs, within);
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestReferenceCounts)
#include "test_reference_counts.moc"
