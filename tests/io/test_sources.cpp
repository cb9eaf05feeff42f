#include "core/io/write/output_file.h"
#include "tests/support/files.h"
#include "tests/support/shapes.h"
#include "tests/support/tables.h"

using namespace skewscope;
using namespace skewscope::test;

namespace {

class TestSources : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void aFileCutShortIsRefusedByName_data()
    {
        QTest::addColumn<QString>("file");
        for (const char* file :
             {"formats/geoarrow-natural-earth/natural-earth_cities_geo.parquet",
              "formats/geopackage/nc.gpkg", "joins/lancashire/lancashire_districts.geojson",
              "formats/geojson/testPolygon.json", "joins/us-census/counties.shp",
              "joins/us-census/counties.shx", "formats/shapefile/avalanche-zip/REL.zip",
              "formats/csv/world_wkt.csv"}) {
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
                        "row 1: it is not valid");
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
        const Batch read = source.load({}).rows.merged({});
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

    void aBadFeatureOrLineOfGeoJsonCanBeSkipped()
    {
        const std::string point = R"({"type": "Point", "coordinates": [1, 2]})";
        const Input input{
            m_scratch.write("lines.geojsonl", std::format("{0}\n{{\"a\": 1}}\n{0}\n", point))};
        VERIFY_CONTAINS(errorOf([&] { load(input); }), "row 2: ");
        QCOMPARE(rowsOf(input, {}, {.skipBadRows = true}).size(), 2);
    }

    void aShapefileWithoutItsIndexIsRefusedIfItIsCutShort()
    {
        REQUIRE_PUBLIC_DATA();
        const std::string bytes = readFile(publicData("formats/shapefile/shape-types/point.shp"));
        QCOMPARE(load({m_scratch.write("alone.shp", bytes)}).size(), 10U);
        for (std::size_t length = 100; length < bytes.size(); ++length) {
            VERIFY_CONTAINS(
                errorOf([&] { load({m_scratch.write("alone.shp", bytes.substr(0, length))}); }),
                "cut short");
        }
    }

    void aSampleDependsOnItsSeedAlone()
    {
        std::string text = "x,y\n";
        for (int row = 0; row < 40'000; ++row) {
            text += std::format("{},1\n", row);
        }
        const Input input{.path = m_scratch.write("many.csv", text), .sample = 0.1};
        const QStringList sample = rowsOf(input, {"x"});
        QVERIFY(std::abs(sample.size() - 4000) < 200);
        QVERIFY(sample != rowsOf(input, {"x"}, {.sampleSeed = 2}));
        // The same rows in another file, whose chunks end elsewhere.
        const QString padded = QString::fromStdString(text).replace("\n", QString(100, ' ') + "\n");
        QCOMPARE(rowsOf({.path = m_scratch.write("wide.csv", padded.toStdString()), .sample = 0.1},
                        {"x"}),
                 sample);
    }

    void aBoxTakesTheRowsThatMeetIt()
    {
        const Input input{m_scratch.write(
            "some.tsv",
            "id\twkt\n1\tPOINT (5 5)\n2\tPOINT (6 5)\n3\t\n4\tLINESTRING (-1 1, 9 1)\n")};
        QCOMPARE(rowsOf(input, {"id"}, {.box = Box{0, 0, 5, 5}}), (QStringList{"1", "4"}));
    }

    void whatIsNotAFileIsRefused()
    {
        VERIFY_CONTAINS(errorOf([&] { load({.path = m_scratch.path("absent.shp")}); }),
                        "absent.shp: no such file");
        const Scratch folder;
        VERIFY_CONTAINS(errorOf([&] { load({.path = folder.path("")}); }), "no data files");
        VERIFY_CONTAINS(errorOf([&] { load({.path = m_scratch.write("void.csv", "")}); }), "empty");
    }

    void anOutputAppearsWholeOrNotAtAll()
    {
        const Scratch folder;
        const auto path = folder.path("out.txt");
        {
            const OutputFile abandoned(path, Existing::Refuse);
            abandoned.write("half");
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
