#include "tests/support/files.h"
#include "tests/support/tables.h"

using namespace skewscope;
using namespace skewscope::test;

namespace {

/// One point, whose x is its id.
void writePart(const std::filesystem::path& path, int id)
{
    const std::string value = std::format("[{}]", id);
    writeParquet(path, {{"id", arrow::int64(), value},
                        {"x", arrow::float64(), value},
                        {"y", arrow::float64(), "[0]"}});
}

class TestFolders : public QObject {
    Q_OBJECT

    std::filesystem::path events() const { return m_scratch->path("events"); }

    QString idsWith(const Names& filters) const
    {
        return rowsOf({.path = events(), .filters = filters}, {"id"}).join(' ');
    }

    std::unique_ptr<Scratch> m_scratch;

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        writePart(events() / "dt=2024-01-01/hour=9/part-00000.snappy.parquet", 1);
        writePart(events() / "dt=2024-01-01/hour=10/part-00000.snappy.parquet", 2);
        writePart(events() / "dt=2024-01-02/hour=9/part-00000.snappy.parquet", 3);
        writePart(events() / "dt=__HIVE_DEFAULT_PARTITION__/hour=9/part-00000.snappy.parquet", 4);
        writePart(events() / "_temporary/0/part-00009.snappy.parquet", 9);
        writeParquet(events() / "dt=2024-01-02/hour=9/part-00001.snappy.parquet",
                     {{"y", arrow::float64(), "[]"},
                      {"x", arrow::float64(), "[]"},
                      {"id", arrow::int64(), "[]"}});
        m_scratch->write("events/dt=2024-01-02/hour=9/part-00002.snappy.parquet", "");
        m_scratch->write("events/dt=2024-01-02/hour=9/.part-00000.snappy.parquet.crc", "crc");
        m_scratch->write("events/_SUCCESS", "");
    }

    void directoriesAreColumns()
    {
        QCOMPARE(rowsOf({events()}, {"id", "dt", "hour"}),
                 (QStringList{"2|2024-01-01|10", "1|2024-01-01|9", "3|2024-01-02|9", "4|null|9"}));
        QCOMPARE(schemaOf({events() / ""}),
                 "id:int64 x:double y:double dt:date32[day] hour:int64 geometry:geometry");
        QCOMPARE(Input{events() / ""}.name(), "events");
    }

    void aValueIsUnescapedAsHiveEscapedIt()
    {
        writePart(m_scratch->path("t/at=10%3A30+03/000000_0"), 1);
        QCOMPARE(rowsOf({m_scratch->path("t")}, {"at"}), QStringList{"10:30+03"});
    }

    void aFilterChoosesDirectories()
    {
        QCOMPARE(idsWith({"dt=2024-01-02"}), "3");
        QCOMPARE(idsWith({"DT = '2024-01-02','2024-01-01'"}), "2 1 3");
        QCOMPARE(idsWith({"dt!=2024-01-02"}), "2 1");
        QCOMPARE(idsWith({"hour>9"}), "2");
        QCOMPARE(idsWith({"hour<=09", "dt>=2024-01-01"}), "1 3");
        VERIFY_CONTAINS(errorOf([&] { idsWith({"dt=01.01.2024"}); }),
                        R"(the values of dt are "2024-01-01")");
        VERIFY_CONTAINS(errorOf([&] { idsWith({"day=1"}); }), R"(it has those of "dt", "hour")");
        VERIFY_CONTAINS(errorOf([&] { idsWith({"dt"}); }), "is not a filter");
    }

    void aBrokenPartFailsByNameEvenWhenBadRowsAreSkipped()
    {
        const std::string name = "events/dt=2024-01-01/hour=9/part-00000.snappy.parquet";
        m_scratch->write(name, readFile(m_scratch->path(name)).substr(0, 100));
        VERIFY_CONTAINS(errorOf([&] { rowsOf({events()}, {}, {.skipBadRows = true}); }),
                        QString::fromStdString(name + ": it is cut short"));
        QCOMPARE(idsWith({"hour=10"}), "2");
    }

    void aDriftingSchemaFailsByName()
    {
        const auto errorWith = [&](const std::vector<Values>& columns) {
            writeParquet(events() / "dt=2024-01-03/hour=0/odd.parquet", columns);
            const QString error = errorOf([&] { load({events()}); });
            return error.contains("odd.parquet") ? error : "it is not named in: " + error.left(20);
        };
        const Values x{"x", arrow::float64(), "[1]"};
        const Values y{"y", arrow::float64(), "[1]"};
        VERIFY_CONTAINS(errorWith({x, y}), R"(only one of them has column "id")");
        VERIFY_CONTAINS(errorWith({x, y, {"id", arrow::utf8(), R"(["1"])"}}), R"(column "id" is )");
        VERIFY_CONTAINS(
            errorWith({x, y, {"id", arrow::int64(), "[1]"}, {"z", arrow::int64(), "[1]"}}),
            R"(only one of them has column "z")");
    }

    void whatIsNotOneWholeTableIsRefused()
    {
        const auto errorWith = [&](const std::string& name) {
            m_scratch->write("events/" + name, "x,y\n1,2\n");
            const QString error = errorOf([&] { load({events()}); });
            std::filesystem::remove(events() / name);
            return error;
        };
        VERIFY_CONTAINS(errorWith("stray.csv"), "not under the same columns' directories");
        VERIFY_CONTAINS(errorWith("dt=2024-01-01/hour=9/stray.csv"), "the one is delimited text");
        VERIFY_CONTAINS(errorWith("dt=2024-01-01/hour=9/part-1._COPYING_"),
                        "not been copied whole");
        VERIFY_CONTAINS(errorWith("_delta_log"), "also hold deleted rows");
        std::filesystem::create_symlink("gone", events() / "dt=2024-01-01/hour=9/part-7");
        VERIFY_CONTAINS(errorOf([&] { load({events()}); }), "part-7");
    }

    void aJobThatDidNotFinishGivesNoCount()
    {
        std::filesystem::remove(events() / "_SUCCESS");
        VERIFY_CONTAINS(errorOf([&] { load({events()}); }), "did not finish");
        std::filesystem::remove(events() / "_temporary/0/part-00009.snappy.parquet");
        QCOMPARE(load({events()}).size(), 4U);
    }

    void textThatHasLostItsEndIsKnownByItsChecksums()
    {
        const std::string block = QByteArray("1.5,2.5\n").repeated(64).toStdString();
        std::filesystem::create_directory(m_scratch->path("c"));
        m_scratch->write("c/.part-0.csv.crc",
                         QByteArray::fromHex("63726300 00000200 d9b0cef1 d9b0cef1").toStdString());
        m_scratch->write("c/part-0.csv", block + block);
        QCOMPARE(load({m_scratch->path("c")}).size(), 128U);
        m_scratch->write("c/part-0.csv", block + block.substr(0, 509));
        VERIFY_CONTAINS(errorOf([&] { load({m_scratch->path("c")}); }),
                        "part-0.csv: it is cut short");
    }

    void onlyWhatAStreamingJobCommittedCounts()
    {
        writePart(m_scratch->path("s/part-a.parquet"), 1);
        writePart(m_scratch->path("s/part-b.parquet"), 2);
        std::filesystem::create_directory(m_scratch->path("s/_spark_metadata"));
        m_scratch->write("s/_spark_metadata/0",
                         "v1\n{\"path\": \"file:/elsewhere/part-b.parquet\"}");
        QCOMPARE(rowsOf({m_scratch->path("s")}, {"id"}), QStringList{"2"});
    }

    void aColumnWithNoValuesInOnePartTakesTheOthersType()
    {
        writeParquet(m_scratch->path("n/0.parquet"), {{"id", arrow::null(), "[null]"},
                                                      {"x", arrow::float64(), "[1]"},
                                                      {"y", arrow::float64(), "[1]"}});
        writePart(m_scratch->path("n/1.parquet"), 7);
        QCOMPARE(rowsOf({m_scratch->path("n")}, {"id"}), (QStringList{"null", "7"}));
    }

    void longIdsAreFilteredByAllTheirDigits()
    {
        writePart(m_scratch->path("l/cell=5095421458937167873/0"), 1);
        writePart(m_scratch->path("l/cell=5095421458937167875/0"), 2);
        QCOMPARE(
            rowsOf({.path = m_scratch->path("l"), .filters = {"cell>5095421458937167874"}}, {"id"}),
            QStringList{"2"});
    }

    void partsOfTextShareOneLayoutAndOneTypeForEachColumn()
    {
        writeCompressed(m_scratch->path("t/part-0.csv.gz"), "code,lon,lat\n1,1.5,2\n2,3,4\n");
        writeCompressed(m_scratch->path("t/part-1.csv.gz"), "");
        m_scratch->write("t/part-2.csv", "code,lon,lat\n");
        m_scratch->write("t/part-3.csv", "lat,lon,code\n6,5,007\n");
        QCOMPARE(rowsOf({m_scratch->path("t")}, {"code", "geometry"}),
                 (QStringList{"1|POINT (1.5 2)", "2|POINT (3 4)", "007|POINT (5 6)"}));
        m_scratch->write("t/part-4.csv", "code,lon,lat\n1,2,north\n");
        VERIFY_CONTAINS(errorOf([&] { load({m_scratch->path("t")}); }), "part-4.csv: row 1: ");
    }

    void hivesTextHasNoHeaderAndNoQuotes()
    {
        std::filesystem::create_directory(m_scratch->path("h"));
        m_scratch->write("h/000000_0", "1\001\"Big Ben\001POINT (1 2)\n2\001\\N\001POINT (3 4)\n");
        m_scratch->write("h/000001_0", "3\001c\001\\N\n");
        QCOMPARE(rowsOf({m_scratch->path("h")}),
                 (QStringList{"1|\"Big Ben|POINT (1 2)", "2|null|POINT (3 4)", "3|c|null"}));
    }

    void partsOfGeoJsonMayEachLeaveOutWhatIsNull()
    {
        std::filesystem::create_directory(m_scratch->path("j"));
        const std::string start =
            R"({"type": "Feature", "geometry": {"type": "Point", "coordinates": [1, 2]}, "properties": )";
        m_scratch->write("j/part-0.json", start + R"({"a": 1}})");
        m_scratch->write("j/part-1.json", start + R"({"a": 2.5, "b": [1, 2]}})");
        QCOMPARE(rowsOf({m_scratch->path("j")}, {"a", "b"}), (QStringList{"1|null", "2.5|[1, 2]"}));
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestFolders)
#include "test_folders.moc"
