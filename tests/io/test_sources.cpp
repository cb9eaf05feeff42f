#include "core/io/output_file.h"
#include "tests/support/shapes.h"

#include <arrow/array/builder_binary.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <parquet/arrow/writer.h>

// After Arrow, which has a parameter called `signals`.
#include "tests/support/files.h"

using namespace skewscope;
using namespace skewscope::test;

namespace {

/// One row, with a binary column for each pair of a name and hexadecimal bytes.
void writePlainParquet(const std::filesystem::path& path,
                       const std::map<std::string, QByteArray>& columns)
{
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const auto& [name, hex] : columns) {
        arrow::BinaryBuilder builder;
        QVERIFY(builder.Append(QByteArray::fromHex(hex).toStdString()).ok());
        fields.push_back(arrow::field(name, arrow::binary(), false));
        arrays.push_back(*builder.Finish());
    }
    QVERIFY(parquet::arrow::WriteTable(*arrow::Table::Make(arrow::schema(fields), arrays),
                                       arrow::default_memory_pool(),
                                       *arrow::io::FileOutputStream::Open(path.string()))
                .ok());
}

const char* const pointHex = "01 01000000 000000000000f03f 0000000000000040";

class TestSources : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void eachFormatGivesItsRowsAndCrs_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("rows");
        QTest::addColumn<QString>("crs");
        const auto row = [](const char* file, int rows, const char* crs) {
            QTest::newRow(file) << file << rows << crs;
        };
        row("formats/geoparquet/0.4.0/example.parquet", 5, "OGC:CRS84");
        row("formats/geoparquet/1.1.0/example.parquet", 5, "OGC:CRS84");
        row("formats/geoarrow-crs/example-crs_vermont-utm_geo.parquet", 1, "EPSG:32618");
        row("formats/parquet-geospatial/geospatial.parquet", 196, "OGC:CRS84");
        row("formats/parquet-geospatial/crs-srid.parquet", 1, "EPSG:5070");
        row("formats/parquet-geospatial/crs-projjson.parquet", 1, "EPSG:5070");
        row("formats/geopackage/nc.gpkg", 100, "EPSG:4267");
        row("formats/geojson/earthquakes.json", 1707, "OGC:CRS84");
        row("formats/geojson/testPolygon.json", 1000, "OGC:CRS84");
        row("formats/csv/airports.csv", 3376, "");
        row("formats/csv/world_wkt.csv", 177, "");
        row("joins/us-census/county_small.tsv", 100, "");
        row("joins/us-census/counties.shp", 3220, "");
        row("joins/nyc-taxi/taxi_zones.shp", 263, "EPSG:2263");
        row("joins/lancashire/lancashire_wards.gpkg", 271, "EPSG:27700");
    }

    void eachFormatGivesItsRowsAndCrs()
    {
        REQUIRE_PUBLIC_DATA();
        QFETCH(const QString, file);
        const Source source = Source::open({.path = publicData(file.toStdString())}, {});
        QTEST(static_cast<int>(source.load({}).size()), "rows");
        const std::optional<Crs>& crs = source.crs();
        QTEST(QString::fromStdString(crs ? crs->name() : ""), "crs");
    }

    void geoParquetHoldsWhatItsWktSays()
    {
        REQUIRE_PUBLIC_DATA();
        for (const char* type :
             {"point", "linestring", "polygon", "multipoint", "multilinestring", "multipolygon"}) {
            const std::string stem = std::format("formats/geoparquet/1.1.0/data-{}", type);
            const Batch parquet =
                load({.path = publicData(stem + "-encoding_wkb.parquet")}).merged({});
            const Batch text = load({.path = publicData(stem + "-wkt.csv")}).merged({});
            QVERIFY(std::ranges::equal(parquet.kinds(), text.kinds()));
            const Pairs equal = kernelPairs({parquet, text}, {Predicate::Equals}, Side::Left);
            for (std::uint32_t row = 0; row < text.size(); ++row) {
                QCOMPARE(std::ranges::contains(equal, std::pair(row, row)),
                         !isBlank(text.kind(row)));
            }
        }
    }

    void plainParquetsWkbColumnIsFoundByItsContent()
    {
        const auto path = m_scratch.path("part-00000");
        writePlainParquet(path, {{"hash", "c0ffee00c0ffee00c0ffee00"}, {"where", pointHex}});
        QVERIFY(load({.path = path})[0].box() == Box::at({1, 2}));
        QVERIFY(!Source::open({.path = path}, {}).crs());
    }

    void twoWkbColumnsNeedAChoice()
    {
        const auto path = m_scratch.path("trips.parquet");
        writePlainParquet(path, {{"from", pointHex}, {"to", pointHex}});
        VERIFY_CONTAINS(errorOf([&] { load({.path = path}); }), R"(("from", "to"))");
        QCOMPARE(load({.path = path, .geometry = "TO"}).size(), 1U);
    }

    void aFileCutShortIsRefusedByName_data()
    {
        QTest::addColumn<QString>("file");
        for (const char* file :
             {"formats/geoarrow-natural-earth/natural-earth_cities_geo.parquet",
              "formats/geopackage/nc.gpkg", "joins/lancashire/lancashire_districts.geojson",
              "formats/geojson/testPolygon.json", "joins/us-census/counties.shp",
              "joins/us-census/counties.shx", "formats/csv/world_wkt.csv"}) {
            QTest::newRow(file) << file;
        }
    }

    void aFileCutShortIsRefusedByName()
    {
        REQUIRE_PUBLIC_DATA();
        QFETCH(const QString, file);
        const std::filesystem::path original = publicData(file.toStdString());
        const std::string bytes = readFile(original);
        const std::string extension = original.extension().string();
        for (const std::size_t length :
             {std::size_t{120}, bytes.size() / 2, bytes.size() * 9 / 10}) {
            const Scratch folder;
            for (const std::string part : {".shp", ".shx", ".dbf"}) {
                folder.write("cut" + part,
                             readFile(std::filesystem::path(original).replace_extension(part)));
            }
            folder.write("cut" + extension, std::string_view(bytes).substr(0, length));
            const auto path = folder.path(extension == ".shx" ? "cut.shp" : "cut" + extension);
            const QString error = errorOf([&] { load({.path = path}); });
            QVERIFY2(error.startsWith(QString::fromStdString(path.string() + ": ")),
                     qPrintable(QString::number(length) + " bytes: " + error));
            QVERIFY(!error.contains('\n'));
        }
    }

    void aFileWithoutGeometryIsRefused()
    {
        const auto nulls = m_scratch.write(
            "nulls.geojson",
            R"({"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": null, "properties": {}}]})");
        VERIFY_CONTAINS(errorOf([&] { load({.path = nulls}); }), "no geometry");
        writePlainParquet(m_scratch.path("hashes.parquet"), {{"hash", "c0ffee"}});
        VERIFY_CONTAINS(errorOf([&] { load({.path = m_scratch.path("hashes.parquet")}); }),
                        "no geometry");
        REQUIRE_PUBLIC_DATA();
        VERIFY_CONTAINS(
            errorOf([] { load({.path = publicData("formats/geopackage/nospatial.gpkg")}); }),
            "no geometry");
    }

    void aMalformedGeoJsonGeometryIsNotTakenForNull()
    {
        const auto errorFor = [&](const std::string& geometry) {
            const std::string feature = R"({"type": "Feature", "properties": {}, "geometry": )";
            const std::string text = R"({"type": "FeatureCollection", "features": [)" + feature
                                     + geometry + "}, " + feature
                                     + R"({"type": "Point", "coordinates": [1, 2]}}]})";
            return errorOf([&] { load({.path = m_scratch.write("odd.geojson", text)}); });
        };
        VERIFY_CONTAINS(errorFor(R"({"type": "Point", "coordinates": [1]})"),
                        "row 1: a position has only one");
        VERIFY_CONTAINS(errorFor(R"({"type": "Circle", "coordinates": [1, 2]})"),
                        "not a type of geometry");
        VERIFY_CONTAINS(errorFor(R"({"type": "Polygon", "coordinates": [[1, 2]]})"),
                        "row 1 is not valid");
        QCOMPARE(errorFor(R"({"type": "Point", "coordinates": []})"), "no error");
        QCOMPARE(errorFor(R"({"type": "Point", "coordinates": [1, 2, 3, 4, 5]})"), "no error");
    }

    void geoJsonHoldsAllSevenTypesWithKeysInAnyOrder()
    {
        const auto path = m_scratch.write("seven.json", "\xef\xbb\xbf"
                                                        R"({"features": [{"geometry": null},
            {"geometry": {"coordinates": [1, 2, 3], "type": "Point"}, "properties": {"a": NaN, "geometry": 1, "features": [1]}},
            {"geometry": {"type": "MultiPoint", "coordinates": [[1, 2], [3, 4]]}, "type": "feature"},
            {"geometry": {"type": "LineString", "coordinates": [[1, 2], [3, 4e0]]}},
            {"geometry": {"type": "MultiLineString", "coordinates": [[[1, 2], [3, 4]], [[5, 6], [7, 9]]]}},
            {"geometry": {"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [0, 9], [0, 0]], [[1, 1], [2, 1], [1, 2]]]}},
            {"geometry": {"type": "MultiPolygon", "coordinates": [[[[0, 0], [1, 0], [0, 1], [0, 0]]], [[[5, 5], [6, 5], [5, 6], [5, 5]]]]}},
            {"geometry": {"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [8, 8]}]}}],
            "crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::27700"}}, "type": "FeatureCollection"})");
        const Batch expected =
            batchOf({"", "POINT (1 2)", "MULTIPOINT (1 2, 3 4)", "LINESTRING (1 2, 3 4)",
                     "MULTILINESTRING ((1 2, 3 4), (5 6, 7 9))",
                     "POLYGON ((0 0, 9 0, 0 9, 0 0), (1 1, 2 1, 1 2, 1 1))",
                     "MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), ((5 5, 6 5, 5 6, 5 5)))",
                     "GEOMETRYCOLLECTION (POINT (8 8))"});
        const Source source = Source::open({.path = path}, {});
        const Batch read = source.load({}).merged({});
        QVERIFY(std::ranges::equal(read.kinds(), expected.kinds()));
        QCOMPARE(kernelPairs({read, expected}, {Predicate::Equals}, Side::Left).size(), 7U);
        const std::optional<Crs>& crs = source.crs();
        QVERIFY(crs && crs->name() == "EPSG:27700");
    }

    void bracketsAndQuotesInAGeoJsonStringAreText()
    {
        // Single quotes stand for double ones: moc cannot read a raw string such as this would be.
        std::string text =
            "{'type': 'FeatureCollection', 'features': [{'properties': {'a': '\\']}'}, 'geometry': "
            "{'type': 'Point', 'coordinates': [1, 2]}}, {'geometry': null}]}";
        std::ranges::replace(text, '\'', '"');
        QCOMPARE(load({.path = m_scratch.write("quote.json", text)}).size(), 2U);
    }

    void geoJsonCutAnywhereIsRefused()
    {
        const std::string text = R"({"type": "FeatureCollection", "features": [
            {"type": "Feature", "properties": {"a": {}}, "geometry": {"type": "Point", "coordinates": [1, 2]}},
            {"type": "Feature", "geometry": {"type": "Point", "coordinates": [1, 2]}, "properties": {}}]})";
        for (std::size_t length = 1; length < text.size(); ++length) {
            VERIFY_CONTAINS(
                errorOf([&] {
                    load({.path = m_scratch.write("cut.geojson", text.substr(0, length))});
                }),
                "cut short");
        }
    }

    void whatIsNotAFileIsRefused()
    {
        VERIFY_CONTAINS(errorOf([&] { load({.path = m_scratch.path("absent.shp")}); }),
                        "absent.shp: no such file");
        VERIFY_CONTAINS(errorOf([&] { load({.path = m_scratch.path("")}); }), "a folder");
        VERIFY_CONTAINS(errorOf([&] { load({.path = m_scratch.write("void.csv", "")}); }), "empty");
    }

    void anOutputAppearsWholeOrNotAtAll()
    {
        const Scratch folder;
        const auto path = folder.path("out.txt");
        {
            const OutputFile abandoned(path, Existing::Refuse);
            folder.write(abandoned.temporaryPath().filename(), "half");
        }
        QVERIFY(std::filesystem::is_empty(folder.path("")));
        OutputFile(path, Existing::Refuse).commit("first");
        VERIFY_CONTAINS(errorOf([&] { OutputFile(path, Existing::Refuse).commit("second"); }),
                        "--force");
        VERIFY_CONTAINS(errorOf([&] {
                            OutputFile(path, Existing::Replace, std::array{path}).commit("second");
                        }),
                        "is an input");
        QCOMPARE(readFile(path), "first");
        OutputFile(path, Existing::Replace).commit("second");
        QCOMPARE(readFile(path), "second");
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestSources)
#include "test_sources.moc"
