#include "core/geometry/geos.h"
#include "core/study/results.h"
#include "tests/support/files.h"
#include "tests/support/tables.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <set>

using namespace skewscope;
using namespace skewscope::test;

namespace {

/// Each set of ../shared/data/formats against the rows, WKT or text that come with it.
class TestPublicFormats : public QObject {
    Q_OBJECT

    Input input(const std::string& file, const std::string& geometry = "")
    {
        m_used.insert(file);
        return {.path = publicData("formats/" + file), .geometry = geometry};
    }

    /// With Z and M, and every digit.
    QStringList wktOf(const std::string& file, const std::string& geometry = "")
    {
        const Columns columns = Source::open(input(file, geometry), {}).columns({});
        return rowsOf(input(file, geometry),
                      {std::ranges::find_if(columns, &Column::isGeometry)->name});
    }

    /// The numbers of each row in order of size, for rings that may run either way.
    static QStringList numbersIn(QStringList wkts)
    {
        static const QRegularExpression gap("[ (),]+");
        for (QString& wkt : wkts) {
            QStringList words = wkt.split(gap);
            words.sort();
            wkt = words.join(' ');
        }
        return wkts;
    }

    std::set<std::string> m_used;

private slots:
    void initTestCase() { REQUIRE_PUBLIC_DATA(); }

    void eachFileHasItsRowsAndCrs_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("rows");
        QTest::addColumn<QString>("crs");
        const auto row = [](const std::string& file, int rows, const char* crs) {
            QTest::newRow(file.c_str()) << QString::fromStdString(file) << rows << crs;
        };
        for (const std::string version : {"0.4.0", "1.0.0", "1.1.0", "2.0-dev"}) {
            row("geoparquet/" + version + "/example.parquet", 5, "OGC:CRS84");
        }
        for (const std::string suffix : {".parquet", "_geo.parquet"}) {
            row("geoarrow-crs/example-crs_vermont-utm" + suffix, 1, "EPSG:32618");
            row("geoarrow-crs/example-crs_vermont-4326" + suffix, 1, "EPSG:4326");
            row("geoarrow-crs/example-crs_vermont-crs84" + suffix, 1, "OGC:CRS84");
        }
        row("geoarrow-crs/example-crs_vermont-crs84-auth-code.parquet", 1, "OGC:CRS84");
        row("geoarrow-natural-earth/natural-earth_cities_native.parquet", 243, "EPSG:4326");
        row("geoarrow-natural-earth/natural-earth_countries_native.parquet", 177, "EPSG:4326");
        row("geoarrow-natural-earth/natural-earth_countries-geography_geo.parquet", 177,
            "OGC:CRS84");
        row("parquet-geospatial/geospatial.parquet", 196, "OGC:CRS84");
        row("parquet-geospatial/geography-points.parquet", 500, "OGC:CRS84");
        row("parquet-geospatial/crs-srid.parquet", 1, "EPSG:5070");
        row("parquet-geospatial/crs-projjson.parquet", 1, "EPSG:5070");
        row("shapefile/null-shapes/contains_null_geom.shp", 10, "");
        row("shapefile/field-types/datatypes1.shp", 5, "EPSG:4269");
        row("shapefile/field-types/datatypes2.shp", 4, "EPSG:4269");
        row("shapefile/multipatch/multipatches_pyshp.shp", 10, "");
        row("shapefile/cp1251-russia/russia_places.shp", 585, "EPSG:4326");
        row("shapefile/latin1-no-shx/latin1.shp", 1, "");
        row("shapefile/avalanche-zip/REL.zip", 1, "EPSG:31287");
        row("shapefile/storms-z-m/storms_xyz_feature.shp", 71, "");
        row("shapefile/storms-z-m/storms_xyzm_feature.shp", 71, "");
        row("shapefile/olinda/olinda1.shp", 470, "GRS 1980(IUGG, 1980)");
        row("shapefile/virginia-utm/vautm17n.shp", 136, "EPSG:32617");
        row("shapefile/virginia-utm/vautm17n_points.shp", 200, "EPSG:32617");
        row("shapefile/virginia-utm/virginia.shp", 136, "EPSG:4326");
        row("shapefile/mexico-empty-prj/mexicojoin.shp", 32, "");
        row("shapefile/polygon-holes/Polygon_Holes.shp", 3, "EPSG:4326");
        row("geopackage/world.gpkg", 177, "EPSG:4326");
        row("geopackage/nc.gpkg", 100, "EPSG:4267");
        row("csv/world_wkt.csv", 177, "");
        row("csv/airports.csv", 3376, "");
        row("geojson/earthquakes.json", 1707, "OGC:CRS84");
        row("geojson/testPolygon.json", 1000, "OGC:CRS84");
    }

    void eachFileHasItsRowsAndCrs()
    {
        QFETCH(const QString, file);
        const Source source = Source::open(input(file.toStdString()), {});
        QTEST(static_cast<int>(source.load({}).rows.size()), "rows");
        const std::optional<Crs>& crs = source.crs();
        QTEST(QString::fromStdString(crs ? crs->name() : ""), "crs");
    }

    void geoParquetHoldsWhatItsWktSays()
    {
        for (const char* type :
             {"point", "linestring", "polygon", "multipoint", "multilinestring", "multipolygon"}) {
            const std::string stable = std::format("geoparquet/1.1.0/data-{}", type);
            const std::string draft = std::format("geoparquet/2.0-dev/data-{}", type);
            QCOMPARE(wktOf(stable + "-encoding_wkb.parquet"), wktOf(stable + "-wkt.csv"));
            QCOMPARE(wktOf(stable + "-encoding_native.parquet"), wktOf(stable + "-wkt.csv"));
            QCOMPARE(wktOf(draft + "-encoding_wkb.parquet"), wktOf(draft + "-wkt.csv"));
        }
        QCOMPARE(wktOf("geoparquet/1.1.0/data-point-encoding_native.parquet"),
                 (QStringList{"POINT (30 10)", "POINT EMPTY", "null", "POINT (40 40)"}));
        const Names columns{"name", "gdp_md_est", "geometry"};
        QCOMPARE(rowsOf(input("geoparquet/2.0-dev/example.parquet"), columns),
                 rowsOf(input("geoparquet/2.0-dev/example.csv"), columns));
    }

    void parquetsOwnTypesHoldWhatTheirWktSays()
    {
        for (const std::string name :
             {"geospatial", "crs-default", "crs-geography", "crs-srid", "crs-projjson"}) {
            const std::string file = "parquet-geospatial/" + name + ".parquet";
            QCOMPARE(wktOf(file), wktOf(file, "wkt"));
        }
        const RowTotals totals =
            load(input("parquet-geospatial/geospatial-with-nan.parquet")).totals();
        QCOMPARE(totals.count(Kind::Point), 2U);
        QCOMPARE(totals.count(Kind::NotFinite), 1U);
    }

    void naturalEarthIsTheSameInEachEncoding()
    {
        const std::string stem = "geoarrow-natural-earth/natural-earth_";
        QCOMPARE(wktOf(stem + "cities_native.parquet"), wktOf(stem + "cities_geo.parquet"));
        QCOMPARE(wktOf(stem + "cities.parquet"), wktOf(stem + "cities_geo.parquet"));
        QCOMPARE(wktOf(stem + "countries.parquet"), wktOf(stem + "countries_geo.parquet"));
        // The native encoding has one type, and so makes a MultiPolygon of each Polygon.
        QCOMPARE(numbersIn(wktOf(stem + "countries_native.parquet").replaceInStrings("MULTI", "")),
                 numbersIn(wktOf(stem + "countries_geo.parquet").replaceInStrings("MULTI", "")));
    }

    void sphericalEdgesFindTheSameCountriesAsFlatOnes()
    {
        const std::string stem = "geoarrow-natural-earth/natural-earth_";
        const Scratch scratch;
        const auto places = scratch.write(
            "places.csv", "lon,lat\n0,-89\n-175,67\n179,66\n-100,66\n0,66\n179.5,-16.6\n0,-16.5\n");
        writeRows({.inputs = {{places}, input(stem + "countries-geography_geo.parquet")},
                   .how = How::Left},
                  {scratch.path("found.csv")}, {});
        QStringList found = rowsOf({scratch.path("found.csv")}, {"lon", "lat", "name"});
        found.sort();
        QCOMPARE(found, (QStringList{"-100|66|Canada", "-175|67|Russia", "0|-16.5|null",
                                     "0|-89|Antarctica", "0|66|null", "179.5|-16.6|Fiji",
                                     "179|66|Russia"}));
    }

    void sphericalEdgesAreWrittenOnlyWhereTheyCanBeDeclared()
    {
        const Scratch scratch;
        const Input countries =
            input("geoarrow-natural-earth/natural-earth_countries-geography_geo.parquet");
        const JoinSettings settings{
            .inputs = {countries, {scratch.write("fiji.csv", "lon,lat\n179.5,-16.6\n")}},
            .how = How::Semi};
        writeRows(settings, {scratch.path("fiji.parquet")}, {});
        QVERIFY(
            Source::open({scratch.path("fiji.parquet")}, {}).facts().geometry.hasSphericalEdges);
        VERIFY_CONTAINS(errorOf([&] { writeRows(settings, {scratch.path("fiji.gpkg")}, {}); }),
                        "only GeoParquet can declare");
    }

    void vermontIsInOnePlaceInEachCrs()
    {
        const Input utm = input("geoarrow-crs/example-crs_vermont-utm.parquet");
        const Scratch scratch;
        const Input towns{scratch.write("towns.csv", "lon,lat\n-72.58,44.26\n-73.76,42.65\n")};
        QCOMPARE(countRows({.inputs = {utm, towns}}, {}).rows, 1U);
        QCOMPARE(wktOf("geoarrow-crs/example-crs_vermont-4326.parquet"),
                 wktOf("geoarrow-crs/example-crs_vermont-crs84_geo.parquet"));
    }

    void hexadecimalWkbHoldsWhatTheWktSays()
    {
        const QStringList expected = wktOf("wkt-wkb/example-wkt.tsv");
        QCOMPARE(expected.size(), 136);
        QCOMPARE(expected.count("null"), 28);
        QCOMPARE(expected.filter(" ZM (").size(), 20);
        QVERIFY(expected.contains("LINESTRING ZM (30 10 40 300, 10 30 40 300, 40 40 80 1600)"));
        for (const std::string form : {"wkb-le", "wkb-be", "ewkb-le"}) {
            QCOMPARE(wktOf("wkt-wkb/example-" + form + ".tsv"), expected);
        }
    }

    void eachShapeTypeHoldsWhatItsWktSays()
    {
        for (const std::string type : {"point", "multipoint", "linestring", "polygon"}) {
            for (const std::string extra : {"", "z", "m", "zm"}) {
                const std::string stem = std::format("shapefile/shape-types/{}{}", type, extra);
                QCOMPARE(numbersIn(wktOf(stem + ".shp")), numbersIn(wktOf(stem + ".csv")));
            }
        }
    }

    void shapefilesGiveTheirTextInEachCodePage()
    {
        QVERIFY(rowsOf(input("shapefile/cp1251-russia/russia_places.shp"), {"NAME_RU"})
                    .contains("Москва"));
        VERIFY_CONTAINS(rowsOf(input("shapefile/olinda/olinda1.shp")).join(' '), "|Alto da Nação|");
        QVERIFY(rowsOf(input("shapefile/field-types/datatypes2.shp"))
                    .front()
                    .contains(QRegularExpression("\\p{Han}")));
        const QStringList russian =
            rowsOf(input("shapefile/cp1251-nextgis/shapefile-point-win1251.zip"));
        QVERIFY(russian.front().contains(QRegularExpression("\\p{Cyrillic}{5}")));
        QCOMPARE(russian, rowsOf(input("shapefile/cp1251-nextgis/shapefile-point-utf8.zip")));
        QVERIFY(
            rowsOf({publicData("joins/us-census/counties.shp")}, {"NAME"}).contains("Doña Ana"));
    }

    void aShapefileThatNamesNoCodePageAsksForOne()
    {
        const Scratch folder;
        for (const std::string part : {"latin1.shp", "latin1.dbf"}) {
            folder.write(part, readFile(publicData("formats/shapefile/latin1-no-shx") / part));
        }
        const Input copy{folder.path("latin1.shp")};
        VERIFY_CONTAINS(errorOf([&] { rowsOf(copy); }), "--encoding");
        QCOMPARE(rowsOf(copy, {"Name"}, {.encoding = "latin1"}), QStringList{"Ñandú"});
        QVERIFY(!std::filesystem::exists(folder.path("latin1.shx")));
        // What is for files that name none leaves the others alone.
        QVERIFY(rowsOf(input("shapefile/cp1251-russia/russia_places.shp"), {"NAME_RU"},
                       {.encoding = "latin1"})
                    .contains("Москва"));
    }

    void shapefilesKeepTheirTypesNullsHolesAndMeasures()
    {
        QCOMPARE(schemaOf(input("shapefile/field-types/datatypes1.shp")),
                 "id:int64 aUnicode:string aInt:int64 aDecimal:double aDate:date32[day] "
                 "geometry:geometry");
        QCOMPARE(wktOf("shapefile/null-shapes/contains_null_geom.shp").count("null"), 2);
        QVERIFY(wktOf("shapefile/avalanche-zip/REL.zip").front().startsWith("POLYGON Z (("));
        QCOMPARE(
            wktOf("shapefile/storms-z-m/storms_xyz_feature.shp").filter("LINESTRING Z (").size(),
            71);
        QCOMPARE(
            wktOf("shapefile/storms-z-m/storms_xyzm_feature.shp").filter("LINESTRING M (").size(),
            71);
        const Batch holed = load(input("shapefile/polygon-holes/Polygon_Holes.shp")).merged({});
        for (std::uint32_t row = 0; row < holed.size(); ++row) {
            QVERIFY(!Geos().flawOf({&holed, row})); // as it would be with a hole in the wrong shell
        }
    }

    void projectedAndUnprojectedCountiesHoldTheSamePoints()
    {
        const Input points = input("shapefile/virginia-utm/vautm17n_points.shp");
        QCOMPARE(
            countRows({.inputs = {points, input("shapefile/virginia-utm/vautm17n.shp")}}, {}).rows,
            200U);
        QCOMPARE(
            countRows({.inputs = {points, input("shapefile/virginia-utm/virginia.shp")}}, {}).rows,
            200U);
    }

    void textAndGeoJsonKeepTheirAttributes()
    {
        QCOMPARE(rowsOf(input("csv/airports.csv"), {"iata", "geometry"}).front(),
                 "00M|POINT (-89.23450472 31.95376472)");
        QCOMPARE(rowsOf(input("csv/world_wkt.csv"), {"name_long"}),
                 rowsOf(input("geopackage/world.gpkg"), {"name_long"}));
        QCOMPARE(
            rowsOf(input("geojson/earthquakes.json"), {"id", "mag", "time", "geometry"}).front(),
            "ci37868143|2|1517966773840|POINT Z (-118.6671667 34.4945 26.49)");
    }

    void whatHasNoGeometrySaysSo()
    {
        VERIFY_CONTAINS(errorOf([&] { load(input("geopackage/nospatial.gpkg")); }), "no geometry");
        VERIFY_CONTAINS(errorOf([&] { load(input("parquet-plain/plain.parquet")); }),
                        "no geometry");
        QCOMPARE(wktOf("parquet-plain/plain.parquet", "a,b"),
                 (QStringList{"POINT (10 20)", "POINT (30 40)"}));
    }

    // Last, since it looks at what the others read.
    void noFileWasLeftOut()
    {
        const QDir folder(publicData("formats"));
        QDirIterator files(folder.path(),
                           {"*.parquet", "*.shp", "*.zip", "*.gpkg", "*.csv", "*.tsv", "*.json"},
                           QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext()) {
            const QString file = folder.relativeFilePath(files.next());
            QVERIFY2(m_used.contains(file.toStdString()) || file.endsWith("metadata.json"),
                     qPrintable(file));
        }
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestPublicFormats)
#include "test_public_formats.moc"
