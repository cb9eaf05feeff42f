#include "tests/support/files.h"
#include "tests/support/tables.h"

using namespace skewscope;
using namespace skewscope::test;

namespace {

class TestTextSource : public QObject {
    Q_OBJECT

    Dataset read(const QByteArray& text, const QString& geometry = {}) const
    {
        return load({.path = m_scratch.write("rows.csv", text.toStdString()),
                     .geometry = geometry.toStdString()});
    }

    Scratch m_scratch;

private slots:
    void theSamePointsHoweverTheyAreSaved_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("geometry");
        const auto row = [](const char* name, const char* text, const char* geometry = "") {
            QTest::newRow(name) << QByteArray(text) << geometry;
        };
        row("clean", "id,lon,lat\n1,37.5,55.75\n2,-3,4\n");
        row("latitude first, in capitals", "LATITUDE,LONGITUDE\n55.75,37.5\n4,-3");
        row("names with a prefix", "pickupLng,pickupLat,max\n37.5,55.75,1\n-3,4,1\n");
        row("names with a unit", "X (deg),Y (deg)\n37.5,55.75\n-3,4\n");
        row("no header", "37.5,55.75\r\n-3,4\r\n");
        row("no header, trailing separator", "37.5,55.75,\n-3,4,\n");
        row("title and no header", "Sites\n37.5,55.75\n-3,4\n");
        row("tabs", "name\tlon\tlat\na, b\t37.5\t55.75\nc\t-3\t4\n");
        row("semicolons and decimal commas", "lon;lat\n37,500;55,750\n-3;4\n");
        row("quoted decimal commas", "lon,lat\n\"37,5\",\"55,75\"\n-3,4\n");
        row("Hive", "37.5\00155.75\n-3\0014\n");
        row("byte-order mark", "\xef\xbb\xbflon,lat\n37.5,55.75\n-3,4\n");
        row("old Mac lines", "lon,lat\r37.5,55.75\r-3,4\r");
        row("title, empty rows",
            "Sites of 2024,,\n,,\n\nid,lon,lat\n1,37.5,55.75\n,,\n  \n\n2,-3,4\n,,\n");
        row("spaces", " lon , lat \n 37.5 , +55.75 \n-3,4\n");
        row("line break in a field", "note,x,y\n\"a\n\"\"b\"\"\",37.5,55.75\nc,-3,4\n");
        row("an address like a row", "at,x,y\n\"a, b,\n\"\"c\"\" \",37.5,55.75\nd,-3,4\n");
        row("WKT", "id,shape\n1,POINT (37.5 55.75)\n2,point z (-3 4 9)\n");
        row("WKT alone", "POINT (37.5 55.75)\nPOINT (-3 4)\n");
        row("Russian names", "Название;ШИРОТА;Долгота\nа;55,75;37,5\nб;4;-3\n");
        row("Russian names with more words", "Координата Х,координата у\n37.5,55.75\n-3,4\n");
        row("QGIS's names", "xcoord,ycoord\n37.5,55.75\n-3,4\n");
        row("Excel's hint", "sep=;\nx;y\n37,5;55,75\n-3;4\n");
        row("Spark's quotes", "note,x,y\n\"say \\\"hi\\\", then go\",37.5,55.75\nc,-3,4\n");
        row("a backslash before a closing quote", "dir,x,y\n\"C:\\a\\\",37.5,55.75\n\"c\",-3,4\n");
        row("EWKT", "id,geom\n1,SRID=27700;POINT(37.5 55.75)\n2,SRID=27700;POINT(-3 4)\n");
        row("hexadecimal WKB alone", "\\x01010000000000000000c042400000000000e04b40\n"
                                     "010100000000000000000008C00000000000001040\n");
        row("a layer as GDAL saves it", "WKT,lon,lat\nPOINT (37.5 55.75),0,0\nPOINT (-3 4),0,0\n");
        row("a name that ends as WKT does",
            "WKT,name\n\"POINT (37.5 55.75)\",Moscow (centre)\n\"POINT (-3 4)\",b\n");
        row("line breaks in the header",
            "\"Имя\nобъекта\",\"Долгота,\nград\",\"Широта,\nград\"\na,37.5,55.75\nb,-3,4\n");
        row("pandas' suffixes on text", "name_x,name_y,lon,lat\na,b,37.5,55.75\nc,d,-3,4\n");
        row("Spark's quote at the end of a value", "note,x,y\n\"TV 55\\\"\",37.5,55.75\nc,-3,4\n");
        row("named columns", "a,b,lon,lat\n55.75,37.5,0,0\n4,-3,0,0\n", "B,a");
        row("numbered columns", "7,55.75,37.5\n8,4,-3\n", "3,2");
        row("numbered columns under a header", "id,a,b\n7,55.75,37.5\n8,4,-3\n", "3,2");
    }

    void theSamePointsHoweverTheyAreSaved()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, geometry);
        const Dataset dataset = read(text, geometry);
        QCOMPARE(dataset.size(), 2U);
        QVERIFY(dataset[0].box() == Box::at({37.5, 55.75}));
        QVERIFY(dataset[1].box() == Box::at({-3, 4}));
    }

    void aFaultIsNamed_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const char* text, const char* message) {
            QTest::newRow(name) << QByteArray(text) << message;
        };
        row("two numbers that are not coordinates", "id,price\n1,2\n", "no geometry");
        row("four numbers", "1,2,3,4\n", "no geometry");
        row("two pairs", "a_lon,a_lat,b_lon,b_lat\n1,2,3,4\n", R"(("a_lon,a_lat", "b_lon,b_lat"))");
        row("not a number", "x,y\n1,2\n3,north\n", R"(row 2: "north" is not a coordinate)");
        row("maybe thousands", "x,y\n\"1,234\",\"5,678\"\n", "thousands separator");
        row("cut in a row", "id,x,y\n1,2,3\n4,5", "row 2: it has 2 fields where 3 were expected");
        row("open quote", "x,y,note\n1,2,\"a\n3,4,b\n", "row 1 opens a quote");
        row("bad WKT in the first row", "id,wkt\n1,POIN (1 2)\n2,POINT (1 2)\n", "row 1: ");
        row("the same under an unusual name", "id,at\n1,POIN (1 2)\n2,POINT (1 2)\n",
            "no geometry");
        row("a third column that starts empty", "1,2,\n3,4,5\n", "no geometry");
        row("a stray quote", "name,x,y\n\"Big Ben,1,1\nb,2,2\n12\" pizza,4,4\n",
            "row 1 has a stray quote");
        row("an index and prices", ",price\n0,12.5\n1,13\n", "no geometry");
        row("prices with decimal commas", "price\n12,50\n13,75\n", "no geometry");
        row("a broken first row of WKT", "a,POINT (1 2\nb,POINT (3 4)\n", "no geometry");
        row("numbers named as a point, and a box", "n_x,n_y,xmin,ymin,xmax,ymax\n1,2,3,4,5,6\n",
            R"(("n_x,n_y", "xmin,ymin,xmax,ymax"))");
        row("a stray quote before an empty row", "name;x;y\n\"a;1;1\nb;2;2\n\nc \"d\";3;3\n",
            "row 1 has a stray quote");
        row("cut WKB in the first row",
            "0101000000000000000000F03F00\n0101000000000000000000F03F0000000000000040\n",
            "no geometry");
        row("two SRIDs", "geom\nSRID=27700;POINT(1 2)\nSRID=4326;POINT(1 2)\n",
            "row 2: its SRID is 4326");
        row("the two ends of trips", "1.5,2.5,3.5,4.5\n3.5,2.5,1.5,4.5\n", "no geometry");
        row("boxes by axis", "-80.5,-80.25,40.5,40.75\n", "no geometry");
        row("Russian names in another encoding", "\xe4\xee\xeb\xe3;\xf8\xe8\xf0\n1;2\n",
            "--encoding");
        row("bad WKT", "wkt\nPOINT (1 2)\nPOINT (1)\n", "row 2: ");
    }

    void aFaultIsNamed()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, message);
        const QString error = errorOf([&] { read(text); });
        VERIFY_CONTAINS(error, "rows.csv: ");
        VERIFY_CONTAINS(error, message);
    }

    void aRowWithoutCoordinatesIsNull()
    {
        const RowTotals totals = read("id,x,y\n1,,\n2,NULL,NULL\n3,\\N,5\n4,1,2\n").totals();
        QCOMPARE(totals.rows(), 4U);
        QCOMPARE(totals.count(Kind::Null), 3U);
        QCOMPARE(read("5,\n1,2\n").size(), 2U);
    }

    void aBadFirstRowIsNotTakenForAHeader()
    {
        VERIFY_CONTAINS(errorOf([&] { read("1,abc,55\n2,38,57\n", "2,3"); }), "no geometry");
    }

    void fourColumnsAreABoxByTheirNamesOrTheirValues()
    {
        for (const char* text :
             {"1.5,20.5,3.5,24.5\r\n", "id,YMAX,YMIN,XMAX,XMIN\n7,24.5,20.5,3.5,1.5\n",
              "left,top,right,bottom\n1.5,24.5,3.5,20.5\n",
              "minLon,minLat,maxLon,maxLat\n1.5,20.5,3.5,24.5\n",
              "мин_долгота;мин_широта;макс_долгота;макс_широта\n1,5;20,5;3,5;24,5\n"}) {
            QVERIFY2((read(text)[0].box() == Box{1.5, 20.5, 3.5, 24.5}), text);
        }
    }

    void aColumnGetsATypeOnlyIfThatLosesNothing()
    {
        const Input input{m_scratch.write(
            "types.csv", "n;r;b;d;zip;phone;long;code;maybe;iso;x;y\n"
                         "-5;1,5;TRUE;2024-01-31;007;+7916;12345678901234567890;12E3;1,234;NA;1;2\n"
                         "NA;2;false;\\N;1;1;1;1;1;FR;1;2\n")};
        QCOMPARE(
            schemaOf(input),
            "n:int64 r:double b:bool d:date32[day] zip:string phone:string long:string code:string "
            "maybe:string iso:string x:int64 y:int64 geometry:geometry");
        QCOMPARE(rowsOf(input, {"n", "r", "d", "iso"}),
                 (QStringList{"-5|1.5|2024-01-31|NA", "null|2|null|FR"}));
    }

    void datesAndNumbersAreTheSameHoweverTheyAreSpelt()
    {
        const auto valuesOf = [&](std::string_view first, std::string_view second) {
            return rowsOf({m_scratch.write("spelt.csv", std::format("v;x;y;\n{};1;2;\n{};1;2;\n",
                                                                    first, second))},
                          {"v"})
                .join(' ');
        };
        for (const auto& [first, second] :
             std::map<std::string, std::string>{{"31.01.2024", "01.02.2024"},
                                                {"31/01/2024", "1/2/2024"},
                                                {"1/31/2024", "2/1/2024"},
                                                {"2024/1/31", "2024/02/01"},
                                                {"31-Jan-2024", "1 February 2024"},
                                                {"Jan 31, 2024", "Feb 1, 2024"}}) {
            QCOMPARE(valuesOf(first, second), "2024-01-31 2024-02-01");
        }
        QCOMPARE(valuesOf("01/02/2024", "03/04/2024"), "01/02/2024 03/04/2024");
        QCOMPARE(valuesOf("31/01/2024", "01/31/2024"), "31/01/2024 01/31/2024");
        QCOMPARE(valuesOf("1 234,5", "1.234.567,25"), "1234.5 1234567.25");
        QCOMPARE(valuesOf("-1,234.5", "NaN"), "-1234.5 nan");
        QCOMPARE(valuesOf("10.100.200.1", "1.5"), "10.100.200.1 1.5");
        QCOMPARE(valuesOf("1.234,5", "2.125"), "1.234,5 2.125");
        QCOMPARE(valuesOf("−1.5", "7.125E+00"), "-1.5 7.125");
        QCOMPARE(valuesOf("1.10", "1.1"), "1.10 1.1");
        QCOMPARE(valuesOf("1.10", "2.25"), "1.1 2.25");
        QCOMPARE(valuesOf("2024-01-31T10:00:00.5Z", "2024-01-31 11:00:00+00"),
                 "2024-01-31 10:00:00.500Z 2024-01-31 11:00:00.000Z");
        QCOMPARE(valuesOf("2024-01-31T10:00+03:00", "2024-01-31T10:00Z"),
                 "2024-01-31T10:00+03:00 2024-01-31T10:00Z");
        QVERIFY(read("x,y\n−1.5,\"530,000.5\"\n")[0].box() == Box::at({-1.5, 530'000.5}));
        QCOMPARE(schemaOf({m_scratch.path("spelt.csv")}),
                 "v:string x:int64 y:int64 geometry:geometry");
    }

    void textIsReadInTheEncodingThatIsNamed()
    {
        // Over a block long, so that a character is cut in two somewhere.
        const QString text = "имя\tдолгота\tширота\n" + QString("Тверь😀\t1\t2\n").repeated(60'000);
        const QByteArray utf16 =
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text);
        QCOMPARE(
            rowsOf({m_scratch.write("excel.txt", utf16.toStdString())}, {"имя"}).count("Тверь😀"),
            60'000);

        Input input{m_scratch.write("old.csv", "name,x,y\n\xd2\xe2\xe5\xf0\xfc,1,2\n")};
        QCOMPARE(load(input).size(), 1U);
        VERIFY_CONTAINS(errorOf([&] { rowsOf(input); }),
                        R"(row 1: the text in column "name" is not UTF-8)");
        input.encoding = "windows-1251";
        QCOMPARE(rowsOf(input, {"name"}), QStringList{"Тверь"});
        input.encoding = "klingon";
        VERIFY_CONTAINS(errorOf([&] { load(input); }), "is not an encoding");
    }

    void compressedTextIsReadWholeOrNotAtAll()
    {
        for (const char* codec : {"gzip", "bz2", "zstd"}) {
            writeCompressed(m_scratch.path("packed"), "x,y\n1,2\n3,4\n", codec);
            QCOMPARE(load({m_scratch.path("packed")}).size(), 2U);
            const std::string bytes = readFile(m_scratch.path("packed"));
            VERIFY_CONTAINS(
                errorOf([&] { load({m_scratch.write("cut", bytes.substr(0, bytes.size() - 5))}); }),
                "cut short");
        }
    }

    void deepNestingIsRefusedBeforeItIsParsed()
    {
        const QByteArray deep = QByteArray("GEOMETRYCOLLECTION (").repeated(100'000) + "POINT (1 2)"
                                + QByteArray(100'000, ')');
        VERIFY_CONTAINS(errorOf([&] { read("wkt\n" + deep); }), "nested more than 64 deep");
    }

    void aFirstRowWithoutGeometryIsNoTitle()
    {
        QCOMPARE(read("a,\nb,\nc,POINT (1 2)\n").size(), 3U);
        QCOMPARE(read("a,,\nb,1,2\n", "2,3").size(), 2U);
        QCOMPARE(read("a,mts,\nb,mts,POINT (1 2)\n", "3").size(), 2U);
        QCOMPARE(read("Sites,,\nid,a,b\n7,1,2\n", "2,3").size(), 1U);
    }

    void rowsThatAQuoteSwallowsAreNeverSkippedAsOne()
    {
        const Input input{
            m_scratch.write("lost.csv", "x,y,a,b\n1,1,a,\"b\n2,2,c,d\n3,3,e\",f\n4,4,g,h\n")};
        VERIFY_CONTAINS(errorOf([&] { rowsOf(input, {}, {.skipBadRows = true}); }),
                        "row 1 has a stray quote");
    }

    void textKeepsItsQuotesAndBackslashes()
    {
        const auto firstValue = [&](const char* text) {
            return rowsOf({m_scratch.write("text", text)}).front().section('|', 0, 0);
        };
        QCOMPARE(firstValue("say \\\"hi\\\" ok\001POINT (1 2)\n"), "say \\\"hi\\\" ok");
        QCOMPARE(firstValue("a,x,y\n\"C:\\\\dir \\\"a\\\"\",1,2\n"), "C:\\dir \"a\"");
        QCOMPARE(firstValue("a\tx\ty\n\"Ромашка\" ООО\t1\t2\n"), "\"Ромашка\" ООО");
    }

    void anSridIsFoundBelowManyNulls()
    {
        const auto path =
            m_scratch.write("late.csv", "id,geom\n" + QByteArray("1,\n").repeated(300).toStdString()
                                            + "2,SRID=27700;POINT(1 2)\n");
        QCOMPARE(Source::open({path}, {}).crs().value_or(Crs::wgs84()).name(), "EPSG:27700");
    }

    void aHeaderAloneHasNoRows() { QCOMPARE(read("lon,lat\n").size(), 0U); }

    void rowsKeepTheirOrderAcrossBlocks()
    {
        constexpr std::size_t rows = 200'000;
        std::string text = "x,y,note\r\n";
        for (std::size_t row = 0; row < rows; ++row) {
            text += std::format("{},1,\"a\r\nb\"\r\n", row);
        }
        const Dataset dataset = read(QByteArray::fromStdString(text));
        QCOMPARE(dataset.size(), rows);
        for (std::size_t row = 0; row < rows; ++row) {
            QCOMPARE(dataset[row].box().minX, static_cast<double>(row));
        }
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestTextSource)
#include "test_text_source.moc"
