#include "core/study/results.h"
#include "tests/support/files.h"
#include "tests/support/tables.h"

#include <QDir>
#include <QProcess>

using namespace skewscope;
using namespace skewscope::test;

namespace {

constexpr std::array extensions{".parquet", ".csv", ".gpkg"};

/// What SQLite's own program prints.
std::string queried(const Input& file, const std::string& sql)
{
    QProcess sqlite;
    sqlite.start("sqlite3",
                 {QString::fromStdString(file.path.string()), QString::fromStdString(sql)});
    sqlite.waitForFinished();
    return (sqlite.readAllStandardOutput() + sqlite.readAllStandardError()).trimmed().toStdString();
}

class TestWrittenFiles : public QObject {
    Q_OBJECT

    /// Every row of `input` that has a geometry, and none of the other side's columns.
    JoinSettings copyOf(const Input& input) const
    {
        return {.inputs = {input,
                           {.path = m_scratch->write("all.csv",
                                                     "xmin,ymin,xmax,ymax\n-1e7,-1e7,1e7,1e7\n"),
                            .crs = input.crs}},
                .how = How::Semi};
    }

    Input write(const Input& input, const std::string& name,
                Existing existing = Existing::Refuse) const
    {
        writeRows(copyOf(input), {m_scratch->path(name), {}, existing}, {});
        return {m_scratch->path(name)};
    }

    Input typedRows() const
    {
        writeParquet(
            m_scratch->path("typed.parquet"),
            {{"fid", arrow::int16(), "[7, 7]"},
             {"hash", arrow::int64(), "[-9007199254740993, null]"},
             {"price", arrow::decimal128(20, 2), R"(["123456789012345678.90", null])"},
             {"ok", arrow::boolean(), "[true, null]"},
             {"day", arrow::date32(), "[19723, null]"},
             {"at", arrow::timestamp(arrow::TimeUnit::MILLI, "UTC"), "[1704067200123, null]"},
             {"tags", arrow::list(arrow::utf8()), R"([["a", "b"], null])"},
             {"name", arrow::utf8(), R"(["Ёлка, \u0022к\u0022\nдва", null])"},
             {"g", arrow::utf8(),
              R"(["POINT Z (530000.12345678901 180000 5) ", "LINESTRING (0.000123456789012345678 2, 3 4) "])"}});
        return {.path = m_scratch->path("typed.parquet"), .crs = "EPSG:27700"};
    }

    static QString ogrinfo(const Input& input)
    {
        QProcess process;
        process.start("ogrinfo", {"-al", input.path.c_str()});
        process.waitForFinished(-1);
        return process.readAllStandardOutput() + process.readAllStandardError();
    }

    QStringList filesLeft() const
    {
        return QDir(m_scratch->path(""))
            .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

    std::unique_ptr<Scratch> m_scratch;

private slots:
    void init() { m_scratch = std::make_unique<Scratch>(); }

    void geoParquetKeepsEveryTypeAndValue()
    {
        const Input input = typedRows();
        const Input out = write(input, "out.parquet");
        QCOMPARE(rowsOf(out), rowsOf(input));
        QCOMPARE(schemaOf(out), schemaOf(input).replace(" g:", " geometry:"));
    }

    void csvAndGeoPackageKeepEveryValue()
    {
        const Input input = typedRows();
        const Names plain{"fid", "hash", "ok", "day", "at", "tags", "name"};
        for (const auto& [name, geometry] :
             {std::pair("out.csv", "WKT"), std::pair("out.gpkg", "geometry")}) {
            const Input out = write(input, name);
            QCOMPARE(rowsOf(out, plain), rowsOf(input, plain));
            QCOMPARE(rowsOf(out, {geometry}), rowsOf(input, {"g"}));
            QVERIFY(readFile(out.path).contains("123456789012345678.90"));
            QCOMPARE(Source::open(out, {}).crs().value_or(Crs::wgs84()).name(), "EPSG:27700");
        }
        VERIFY_CONTAINS(
            schemaOf({m_scratch->path("out.gpkg")}),
            "fid:int16 hash:int64 price:string ok:bool day:date32[day] at:timestamp[ms, tz=UTC]");
    }

    void aGeoPackageIsIndexedWhateverItsName()
    {
        const Input out = write({m_scratch->write("points.csv", "x,y\n1,2\n")}, "it's');--.gpkg");
        QCOMPARE(load(out).size(), 1U);
        QVERIFY(readFile(out.path).contains("rtree_it's');--_geometry"));
    }

    void aGeoPackagesIndexIsSoundAndFindsItsRows()
    {
        for (const int rows : {1, 51, 52, 3000}) {
            std::string text = "wkt,id\n";
            for (int i = 0; i < rows; ++i) {
                text += std::format("POINT ({} {}),{}\n", i * 37 % 101 * 0.1, i * 0.01, i);
            }
            const std::string name = std::format("points{}", rows);
            const Input out = write({m_scratch->write(name + ".csv", text)}, name + ".gpkg");
            const std::string index = std::format("rtree_{}_geometry", name);
            QCOMPARE(queried(out, std::format("SELECT rtreecheck('{}')", index)), "ok");
            QCOMPARE(queried(out, std::format(
                                      "SELECT count(*) FROM {} AS r JOIN {} AS p ON r.id = p.fid "
                                      "WHERE p.id * 0.01 BETWEEN miny AND maxy AND p.id * 37 % 101 "
                                      "* 0.1 BETWEEN minx AND maxx",
                                      index, name)),
                     std::to_string(rows));
            QCOMPARE(queried(out, std::format("SELECT count(*) FROM {} WHERE miny < 0.305", index)),
                     std::to_string(std::min(rows, 31)));
            QCOMPARE(
                queried(out, std::format("SELECT type FROM sqlite_master WHERE name = '{}_insert'",
                                         index)),
                "trigger");
        }
    }

    void aGeoPackageKeepsEveryDigitOfATime()
    {
        writeParquet(m_scratch->path("times"),
                     {{"at", arrow::timestamp(arrow::TimeUnit::MICRO), "[253402300799999999, 0]"},
                      {"x", arrow::int8(), "[1, 1]"},
                      {"y", arrow::int8(), "[1, 1]"}});
        const Input out = write({m_scratch->path("times")}, "out.gpkg");
        QVERIFY(readFile(out.path).contains("9999-12-31T23:59:59.999999")
                && readFile(out.path).contains("1970-01-01T00:00:00.000"));
        VERIFY_CONTAINS(schemaOf(out), "at:timestamp");
    }

    void whatNestsSurvivesAnOuterJoinInEachFormat()
    {
        const auto required = arrow::struct_({arrow::field("a", arrow::int8(), false)});
        writeParquet(m_scratch->path("nested"), {{"s", required, "[[1]]"},
                                                 {"m", arrow::map(arrow::utf8(), arrow::float64()),
                                                  R"([[["k", 79161234567]]])"},
                                                 {"x", arrow::int8(), "[1]"},
                                                 {"y", arrow::int8(), "[1]"}});
        const Input points{m_scratch->write("points.csv", "x,y\n1,1\n2,2\n")};
        for (const std::string extension : extensions) {
            writeRows({.inputs = {points, {m_scratch->path("nested")}}, .how = How::Left},
                      {m_scratch->path("out" + extension)}, {});
            QCOMPARE(rowsOf({m_scratch->path("out" + extension)}, {"s", "m"}),
                     (QStringList{R"({"a":1}|[{"key":"k","value":79161234567}])", "null|null"}));
        }
    }

    void gdalReadsEachFormatWithItsCrs()
    {
        for (const std::string extension : extensions) {
            const QString info = ogrinfo(write(typedRows(), "out" + extension));
            VERIFY_CONTAINS(info, "Feature Count: 2");
            VERIFY_CONTAINS(info, "ID[\"EPSG\",27700]");
            VERIFY_CONTAINS(info, "POINT Z (530000.123456789 180000");
            QVERIFY2(!info.contains("Warning") && !info.contains("ERROR"), qPrintable(info));
        }
    }

    void aCrsThatNobodyDeclaredIsNotMadeUp()
    {
        const Input points{m_scratch->write("points.csv", "x,y\n1,2\n")};
        for (const std::string extension : extensions) {
            QVERIFY(!Source::open(write(points, "out" + extension), {}).crs());
        }
    }

    void aGeometryStaysInItsOwnCrsWhateverTheJoinIsIn()
    {
        const Input metres{m_scratch->write("a.csv", "x,y\n111319.5,0\n"), "", "EPSG:3857"};
        const Input degrees{m_scratch->write("b.csv", "xmin,ymin,xmax,ymax\n0,-1,2,1\n"), "",
                            "EPSG:4326"};
        const JoinSettings settings{.inputs = {metres, degrees}, .crs = "EPSG:4326"};
        writeRows(settings, {m_scratch->path("out.parquet")}, {});
        QCOMPARE(rowsOf({m_scratch->path("out.parquet")}, {"geometry"}),
                 QStringList{"POINT (111319.5 0)"});
        QCOMPARE(
            Source::open({m_scratch->path("out.parquet")}, {}).crs().value_or(Crs::wgs84()).name(),
            "EPSG:3857");
    }

    void aFormulaStaysTextInCsv()
    {
        const Input input{
            m_scratch->write("in.csv", "=1+1,n,x,y\n=SUM(A1),-5,-1,2\n@cmd,1,1,2\n\" +1+1\",1,1,2\n"
                                       "-2+3,1,1,2\n\"\tx\",1,1,2\n-7,1,1,2\na=b;-c;=1,1,1,2\n")};
        const Input out = write(input, "out.csv");
        QVERIFY(readFile(out.path).starts_with(
            "\"WKT\",\"'=1+1\",\"n\",\"x\",\"y\"\n\"POINT (-1 2)\",\"'=SUM(A1)\",-5,-1,2\n"));
        QCOMPARE(rowsOf(out, {"'=1+1"}), (QStringList{"'=SUM(A1)", "'@cmd", "' +1+1", "'-2+3",
                                                      "'\tx", "-7", "a=b;-c;'=1"}));
    }

    void anEmptyResultIsAFileWithColumnsAndNoRows()
    {
        const Input far{m_scratch->write("far.csv", "id,x,y\n1,2e7,2e7\n")};
        for (const std::string extension : extensions) {
            const Input out = write(far, "out" + extension);
            VERIFY_CONTAINS(schemaOf(out), "id:");
            QCOMPARE(load(out).size(), 0U);
        }
    }

    void aBadRowOrACancelLeavesTheOldFileAndNothingElse()
    {
        std::string text = "x,y\n";
        for (int row = 0; row < 50'000; ++row) {
            text += "1,2\n";
        }
        const JoinSettings good = copyOf({m_scratch->write("good.csv", text)});
        const JoinSettings bad = copyOf({m_scratch->write("bad.csv", text + "1,north\n")});
        for (const std::string extension : extensions) {
            const Output output{
                m_scratch->write("old" + extension, "old"), {"geometry"}, Existing::Replace};
            const QStringList before = filesLeft();
            VERIFY_CONTAINS(errorOf([&] { writeRows(bad, output, {}); }), "row 50,001");
            for (const std::string last : {"Reading good", "Finishing"}) {
                std::stop_source stop;
                const Progress progress(
                    stop.get_token(), [&](const std::string& step, double share) {
                        if (step.starts_with(last) && (share < 0 || share > 0.5)) {
                            stop.request_stop();
                        }
                    });
                QVERIFY_THROWS_EXCEPTION(Cancelled, writeRows(good, output, progress));
            }
            QCOMPARE(readFile(output.path), "old");
            QCOMPARE(filesLeft(), before);
        }
    }

    void nothingIsReplacedUnaskedAndAnInputNever()
    {
        const Input points{m_scratch->write("points.csv", "x,y\n1,2\n"), "", "EPSG:3857"};
        m_scratch->write("mine.gpkg", "precious");
        VERIFY_CONTAINS(errorOf([&] { write(points, "mine.gpkg"); }), "--force");
        std::filesystem::create_symlink(points.path, m_scratch->path("link.csv"));
        for (const char* name : {"points.csv", "all.csv", "link.csv"}) {
            VERIFY_CONTAINS(errorOf([&] { write(points, name, Existing::Replace); }),
                            "is an input");
        }
        m_scratch->write("roads.shp", "");
        m_scratch->write("roads.prj", "precious");
        VERIFY_CONTAINS(errorOf([&] { write(points, "roads.csv", Existing::Replace); }),
                        "belongs to another file");
        m_scratch->write("raster.prj", "precious");
        VERIFY_CONTAINS(errorOf([&] { write(points, "raster.csv", Existing::Replace); }),
                        "belongs to another file");
        VERIFY_CONTAINS(errorOf([&] { write(points, "out.xlsx"); }), ".parquet, .csv or .gpkg");

        writeCompressed(m_scratch->path("table/dt=1/part-0.csv.gz"), "x,y\n1,2\n");
        VERIFY_CONTAINS(errorOf([&] { write({m_scratch->path("table")}, "table/dt=1/out.csv"); }),
                        "inside an input's folder");
    }

    void aPrivateFileStaysPrivateWhenItIsReplaced()
    {
        using std::filesystem::perms;
        std::filesystem::permissions(m_scratch->write("out.csv", ""),
                                     perms::owner_read | perms::owner_write);
        const Input out =
            write({m_scratch->write("points.csv", "x,y\n1,2\n")}, "out.csv", Existing::Replace);
        QCOMPARE(std::filesystem::status(out.path).permissions(),
                 perms::owner_read | perms::owner_write);
    }
};

} // namespace

QTEST_GUILESS_MAIN(TestWrittenFiles)
#include "test_written_files.moc"
