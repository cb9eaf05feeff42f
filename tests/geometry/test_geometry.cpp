#include "core/base/text.h"
#include "core/geometry/crs.h"
#include "core/geometry/notation.h"
#include "core/geometry/plain_wkt.h"
#include "core/geometry/sphere.h"
#include "core/geometry/wkb.h"
#include "tests/support/files.h"
#include "tests/support/shapes.h"

using namespace skewscope;
using namespace skewscope::test;

namespace {

Batch fromHex(const QByteArray& hex)
{
    const QByteArray bytes = QByteArray::fromHex(hex);
    Batch batch;
    addWkb(batch, std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
    return batch;
}

std::vector<Point> verticesOf(const Batch& batch, std::size_t row)
{
    std::vector<Point> all;
    batch.forEachPath(row, [&](Role /*role*/, Vertices vertices) { all.append_range(vertices); });
    return all;
}

const char* const openTriangle =
    "01 03000000 01000000 03000000"
    "0000000000000000 0000000000000000 000000000000f03f 0000000000000000"
    "0000000000000000 000000000000f03f";

class TestGeometry : public QObject {
    Q_OBJECT

private slots:
    void everyDialectOfWkbReadsLikeItsWkt()
    {
        REQUIRE_PUBLIC_DATA();
        const auto column = [](const std::string& dialect) {
            const auto file = publicData("formats/wkt-wkb/example-" + dialect + ".tsv");
            QByteArrayList values =
                QByteArray::fromStdString(readFile(file)).chopped(1).split('\n').mid(1);
            for (QByteArray& value : values) {
                value = value.split('\t').last().trimmed();
            }
            return values;
        };
        const QByteArrayList wkts = column("wkt");
        QCOMPARE(wkts.size(), 136);
        for (const char* dialect : {"wkb-le", "wkb-be", "ewkb-le"}) {
            const QByteArrayList hexes = column(dialect);
            QCOMPARE(hexes.size(), wkts.size());
            for (qsizetype row = 0; row < wkts.size(); ++row) {
                if (!wkts[row].isEmpty()) {
                    const Batch expected = batchOf({wkts[row].toStdString()});
                    QCOMPARE(fromHex(hexes[row]).kind(0), expected.kind(0));
                    QVERIFY2(verticesOf(fromHex(hexes[row]), 0) == verticesOf(expected, 0),
                             wkts[row].data());
                }
            }
        }
    }

    void plainWktGivesTheBytesThatGeosGives()
    {
        Random random(1);
        Translator translator;
        WkbWriter plain;
        int translated = 0;
        for (const std::string& whole : ShapeMaker(1, {false, 0.1}).many(400, &ShapeMaker::any)) {
            for (int slips = 0; slips < 20; ++slips) {
                std::string wkt = whole;
                if (slips > 0) {
                    wkt.replace(random.below(wkt.size()), random.below(2), random.below(2),
                                std::string_view(" ,()-+.e1").at(random.below(9)));
                }
                if (translatePlainWkt(wkt, plain)) {
                    // Small letters leave it to GEOS.
                    QVERIFY2(
                        std::ranges::equal(plain.bytes(), translator.toWkb(lowerCase(wkt)).bytes),
                        wkt.c_str());
                    ++translated;
                }
            }
        }
        QCOMPARE_GT(translated, 1000);
    }

    void mergedBatchesKeepEveryRow()
    {
        Wkts all{"POINT (1 2)", "", "POINT EMPTY"};
        std::vector batches{batchOf(all), Batch()};
        QVERIFY(!Batch::merged(batches, {}).hasShapes());
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            const Wkts some =
                ShapeMaker(seed, {}).many(30, seed == 1 ? &ShapeMaker::point : &ShapeMaker::any);
            all.append_range(some);
            batches.push_back(batchOf(some));
        }
        const Batch merged = Batch::merged(batches, {});
        const Batch expected = batchOf(all);
        QVERIFY(std::ranges::equal(merged.kinds(), expected.kinds()));
        for (std::size_t row = 0; row < all.size(); ++row) {
            QVERIFY(verticesOf(merged, row) == verticesOf(expected, row));
        }
    }

    void pointsAddedTogetherMayBeBlank()
    {
        const double none = std::nan("");
        Batch batch;
        batch.addPoints(std::array{Point{1e308, -1e308}});
        batch.addPoints(std::array{Point{1, 2}, Point{none, none}});
        batch.addPoints(std::array{Point{1, -infinity}});
        QVERIFY(std::ranges::equal(
            batch.kinds(), std::array{Kind::Point, Kind::Point, Kind::Empty, Kind::NotFinite}));
    }

    void anOpenRingIsClosed()
    {
        QVERIFY((verticesOf(fromHex(openTriangle), 0)
                 == std::vector<Point>{{0, 0}, {1, 0}, {0, 1}, {0, 0}}));
    }

    void wkbCutAnywhereIsRefused()
    {
        const QByteArray hex = QByteArray::fromHex(openTriangle).toHex();
        for (qsizetype length = 0; length < hex.size(); length += 2) {
            VERIFY_CONTAINS(errorOf([&] { fromHex(hex.first(length)); }), "cut short");
        }
    }

    void absurdWkbIsRefused()
    {
        VERIFY_CONTAINS(errorOf([] { fromHex("01 02000000 ffffffff"); }), "cut short");
        VERIFY_CONTAINS(errorOf([] { fromHex("01 08000000 00000000"); }), "type 8");
        VERIFY_CONTAINS(
            errorOf([] { fromHex(QByteArray("01 07000000 01000000").repeated(100'000)); }),
            "nested");
        VERIFY_CONTAINS(errorOf([] { fromHex(QByteArray("01 04000000 01000000") + openTriangle); }),
                        "another type");
    }

    void onlyAPolygonThatEqualsItsBoxIsARectangle()
    {
        const Batch batch =
            batchOf({"POLYGON ((2 1, 0 1, 0 0, 2 0, 2 1))", "POLYGON ((0 0, 0 1, 2 1, 2 0, 0 0))",
                     "POLYGON ((0 0, 2 1, 2 0, 0 1, 0 0))", "POLYGON ((0 0, 2 0, 2 1, 2 0, 0 0))",
                     "POLYGON ((0 0, 2 0, 2 0, 0 0, 0 0))"});
        QVERIFY(std::ranges::equal(batch.kinds(),
                                   std::array{Kind::Rectangle, Kind::Rectangle, Kind::Polygon,
                                              Kind::Polygon, Kind::Polygon}));
    }

    void rowsSurviveTheFirstShapeInABatchOfPoints()
    {
        const Batch batch = batchOf({"POINT (1 2)", "", "POINT EMPTY", "LINESTRING (0 0, nan 1)",
                                     "LINESTRING (0 0, 3 4)", "POINT (5 6)"});
        QVERIFY(std::ranges::equal(batch.kinds(),
                                   std::array{Kind::Point, Kind::Null, Kind::Empty, Kind::NotFinite,
                                              Kind::LineString, Kind::Point}));
        QVERIFY(batch.box(0) == Box::at({1, 2}));
        QVERIFY(batch.box(1).isEmpty());
        QVERIFY((verticesOf(batch, 4) == std::vector<Point>{{0, 0}, {3, 4}}));
        QVERIFY(batch.box(5) == Box::at({5, 6}));
    }

    void longitudeComesFirstWhateverTheAuthoritySays()
    {
        QVERIFY(Crs("epsg:4326").matches(Crs::wgs84()));
        QVERIFY(!Crs("EPSG:4267").matches(Crs::wgs84()));
        std::array points{Point{180, 0}};
        CrsTransform(Crs("EPSG:4326"), Crs("EPSG:3857")).apply(points);
        QCOMPARE(points[0].x, 20037508.342789244);
        QCOMPARE(points[0].y, 0.0);
    }

    void aProjectedRectangleBecomesAPolygon()
    {
        const CrsTransform transform(Crs::wgs84(), Crs("EPSG:32637"));
        QCOMPARE(
            transform.apply(batchOf({"POLYGON ((37 55, 38 55, 38 56, 37 56, 37 55))"})).kind(0),
            Kind::Polygon);
        VERIFY_CONTAINS(errorOf([&] { transform.apply(batchOf({"POINT (37 95)"})); }),
                        "has no place in EPSG:32637");
    }

    void aQuarterOfTheEquatorIsAQuarterOfSedonasSphere()
    {
        QCOMPARE(sphereMetres({135, 0}, {-135, 0}), 6'371'008 * M_PI / 2);
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestGeometry)
#include "test_geometry.moc"
