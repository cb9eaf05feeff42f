#include "tests/support/files.h"
#include "tests/support/tables.h"

#include <QProcess>

using namespace skewscope;
using namespace skewscope::test;

namespace {

const char* const pointWkb = R"(["01 01000000 000000000000f03f 0000000000000040"])";

/// Parquet and ORC with no word on their geometry, and what GDAL writes.
class TestTypedTables : public QObject {
    Q_OBJECT

    /// The same columns in both formats, under names that do not tell which.
    std::array<Input, 2> write(const std::vector<Values>& columns) const
    {
        writeParquet(m_scratch.path("part-00000"), columns);
        writeOrc(m_scratch.path("000000_0"), columns);
        return {{{m_scratch.path("part-00000")}, {m_scratch.path("000000_0")}}};
    }

    Input convert(const std::filesystem::path& from, const std::string& to,
                  const QStringList& options = {}) const
    {
        QProcess::execute("ogr2ogr",
                          QStringList{m_scratch.path(to).c_str(), from.c_str()} + options);
        return {m_scratch.path(to)};
    }

    std::filesystem::path towns() const
    {
        return m_scratch.write(
            "towns.geojsonl",
            R"({"type": "Feature", "properties": {"name": "Тверь", "at": "2024-03-01T10:00:00+03:00", "big": true}, "geometry": {"type": "Point", "coordinates": [35.9, 56.86]}}
{"type": "Feature", "properties": {"name": null}, "geometry": {"type": "Point", "coordinates": [37.6, 55.75]}}
)");
    }

    Scratch m_scratch;

private slots:
    void aPointIsFoundHoweverItIsStored()
    {
        const std::vector<std::vector<Values>> ways{
            {{"hash", arrow::binary(), R"(["c0ffee00c0ffee00c0ffee00"])"},
             {"where", arrow::binary(), pointWkb}},
            {{"shape", arrow::utf8(), R"j(["POINT (1 2)"])j"},
             {"name", arrow::utf8(), R"(["Point Pleasant"])"}},
            {{"g", arrow::utf8(), R"(["0101000000000000000000F03F0000000000000040"])"}},
            {{"loc",
              arrow::struct_(
                  {arrow::field("lat", arrow::float64()), arrow::field("lon", arrow::float64())}),
              "[[2, 1]]"}},
            {{"LAT", arrow::float32(), "[2]"}, {"Lon", arrow::int32(), "[1]"}},
            {{"Широта", arrow::decimal128(9, 6), R"(["2.000000"])"},
             {"ДОЛГОТА", arrow::utf8(), R"(["1,0"])"}},
            {{"g", arrow::binary(), pointWkb},
             {"xmin", arrow::float64(), "[0]"},
             {"ymin", arrow::float64(), "[0]"},
             {"xmax", arrow::float64(), "[5]"},
             {"ymax", arrow::float64(), "[5]"}},
        };
        for (const std::vector<Values>& columns : ways) {
            for (const Input& input : write(columns)) {
                QVERIFY2(load(input)[0].box() == Box::at({1, 2}), columns.front().name.c_str());
                QVERIFY(!Source::open(input, {}).crs());
            }
        }
    }

    void fourColumnsAreARectangle()
    {
        for (const Input& input : write({{"max_lat", arrow::float64(), "[4, null]"},
                                         {"min_lon", arrow::float64(), "[1, 1]"},
                                         {"max_lon", arrow::float64(), "[3, 1]"},
                                         {"min_lat", arrow::float64(), "[2, 1]"}})) {
            QCOMPARE(rowsOf(input, {"geometry"}),
                     (QStringList{"POLYGON ((1 2, 3 2, 3 4, 1 4, 1 2))", "null"}));
        }
    }

    void severalCandidatesAreListed()
    {
        for (Input input : write({{"from", arrow::binary(), pointWkb},
                                  {"to_x", arrow::float64(), "[5]"},
                                  {"to_y", arrow::float64(), "[6]"}})) {
            VERIFY_CONTAINS(errorOf([&] { load(input); }),
                            R"(("to_x,to_y", "from"); choose with --geometry)");
            input.geometry = "TO_X,3";
            QVERIFY(load(input)[0].box() == Box::at({5, 6}));
            input.geometry = "to_x";
            VERIFY_CONTAINS(errorOf([&] { load(input); }), "holds double, and so no geometry");
        }
    }

    void aFileWithoutGeometryIsRefused()
    {
        for (const Input& input : write({{"hash", arrow::binary(), R"(["c0ffee"])"}})) {
            VERIFY_CONTAINS(errorOf([&] { load(input); }), "no geometry");
        }
    }

    void postgisNamesItsCrsInEachValue()
    {
        const std::string britain = "\"01 01000020 346c0000 000000000000f03f 0000000000000040\"";
        const std::string plain = "\"01 01000000 000000000000f03f 0000000000000040\"";
        const std::string world = "\"01 01000020 e6100000 000000000000f03f 0000000000000040\"";
        for (const Input& input : write({{"geom", arrow::binary(), "[null," + britain + "]"}})) {
            QCOMPARE(Source::open(input, {}).crs().value_or(Crs::wgs84()).name(), "EPSG:27700");
            QCOMPARE(rowsOf(input), (QStringList{"null", "POINT (1 2)"}));
        }
        for (const std::string& first : {britain, plain}) {
            for (const Input& input :
                 write({{"geom", arrow::binary(), std::format("[{}, {}]", first, world)}})) {
                VERIFY_CONTAINS(errorOf([&] { load(input); }), "row 2: its SRID is 4326");
            }
        }
    }

    void aBadRowStopsTheWorkOrIsCounted()
    {
        const std::string point = "\"01 01000000 000000000000f03f 0000000000000040\"";
        const std::string cutLine =
            "\"01 05000000 02000000 01 02000000 01000000 000000000000f03f 0000000000000040\"";
        for (const Input& input :
             write({{"id", arrow::int32(), "[1, 2, 3]"},
                    {"g", arrow::binary(), std::format("[{0}, {1}, {0}]", point, cutLine)}})) {
            VERIFY_CONTAINS(errorOf([&] { load(input); }), "row 2: the WKB is cut short");
            QCOMPARE(rowsOf(input, {}, {.skipBadRows = true}),
                     (QStringList{"1|POINT (1 2)", "3|POINT (1 2)"}));
            const Loaded loaded = Source::open(input, {}, {.skipBadRows = true}).load({});
            QCOMPARE(loaded.skipped.rows.count, 1U);
            QCOMPARE(loaded.rows.totals().vertices, 2U);
            QCOMPARE(loaded.rows.origin(0)[1].row, 2U);
        }
    }

    void gdalsFormatsKeepValuesAndTypes()
    {
        const QStringList expected{"Тверь|2024-03-01 07:00:00.000Z|true|POINT (35.9 56.86)",
                                   "null|null|null|POINT (37.6 55.75)"};
        const Input flat = convert(towns(), "towns.fgb", {"-lco", "SPATIAL_INDEX=NO"});
        QCOMPARE(rowsOf(flat), expected);
        QCOMPARE(rowsOf(convert(towns(), "towns.gpkg"), {"name", "at", "big", "geom"}), expected);
        QCOMPARE(schemaOf({towns()}), "geometry:geometry name:string at:string big:bool");

        const std::string bytes = readFile(flat.path);
        for (std::size_t length = bytes.size() - 150; length < bytes.size(); ++length) {
            VERIFY_CONTAINS(
                errorOf([&] { load({m_scratch.write("cut.fgb", bytes.substr(0, length))}); }),
                "cut.fgb: ");
        }
    }

    void severalLayersNeedAChoice()
    {
        for (const std::string name : {"layers.gpkg", "layers.shp.zip"}) {
            convert(towns(), name, {"-q", "-nln", "all", "-select", "name"});
            Input input = convert(
                towns(), name, {"-q", "-update", "-nln", "one", "-limit", "1", "-select", "name"});
            const std::string before = readFile(input.path);
            VERIFY_CONTAINS(errorOf([&] { load(input); }),
                            R"(("all", "one"); choose with --layer)");
            input.layer = "ONE";
            QCOMPARE(load(input).size(), 1U);
            QVERIFY(readFile(input.path) == before);
        }
    }

    void curvesBecomeShortEdges()
    {
        const auto round = m_scratch.write(
            "round.csv", "id,WKT\n1,\"CURVEPOLYGON (CIRCULARSTRING (0 0, 2 0, 0 0))\"\n");
        const Dataset circle = load(convert(round, "round.gpkg"));
        QVERIFY(load({round})[0].box() == circle[0].box());
        QCOMPARE(circle[0].kind(), Kind::Polygon);
        QVERIFY(circle[0].box().covers({0.01, -0.99, 1.99, 0.99}));
    }
};

} // namespace

QTEST_GUILESS_MAIN(TestTypedTables)
#include "test_typed_tables.moc"
