#include "core/base/text.h"
#include "core/geometry/sphere.h"
#include "core/join/interior_map.h"
#include "core/join/neighbours.h"
#include "tests/support/files.h"
#include "tests/support/shapes.h"

#include <ranges>
#include <set>

using namespace skewscope;
using namespace skewscope::test;

namespace {

/// Empty if the kernel agrees with plain GEOS whichever side it indexes; else the first difference.
QString differenceFromGeos(const Sides<Wkts>& wkts, const Condition& condition)
{
    const Pairs expected = bruteForcePairs(wkts, condition);
    const Sides<Batch> batches{batchOf(wkts.left), batchOf(wkts.right)};
    for (const auto [indexSide, wanted] : std::views::cartesian_product(
             bothSides, std::array{Index::Wanted::Candidates, Index::Wanted::Matches})) {
        Pairs wrong;
        std::ranges::set_symmetric_difference(kernelPairs(batches, condition, indexSide, wanted),
                                              expected, std::back_inserter(wrong));
        if (!wrong.empty()) {
            const auto [left, right] = wrong.front();
            return QString::fromStdString(
                std::format("{} wrong; GEOS has {}({:.900}, {:.900}) = {}", wrong.size(),
                            wordFor(condition.predicate), wkts.left[left], wkts.right[right],
                            std::ranges::contains(expected, wrong.front())));
        }
    }
    return {};
}

#define VERIFY_LIKE_GEOS(...)                                                                      \
    do {                                                                                           \
        const QString difference = differenceFromGeos(__VA_ARGS__);                                \
        QVERIFY2(difference.isEmpty(), qPrintable(difference));                                    \
    } while (false)

constexpr std::array<Condition, 9> ninePredicates{{{Predicate::Contains},
                                                   {Predicate::Intersects},
                                                   {Predicate::Within},
                                                   {Predicate::Covers},
                                                   {Predicate::CoveredBy},
                                                   {Predicate::Touches},
                                                   {Predicate::Overlaps},
                                                   {Predicate::Crosses},
                                                   {Predicate::Equals}}};

/// Each vertex and each edge's middle, and their neighbours among the doubles.
std::vector<Point> pointsAlongEdges(const Batch& batch)
{
    std::vector<Point> points;
    for (std::uint32_t row = 0; row < batch.size(); ++row) {
        forEachEdge({&batch, row}, [&](const Edge& edge) {
            for (const Point point : {edge.from, edge.box().centre()}) {
                points.insert(points.end(), {point,
                                             {std::nextafter(point.x, infinity), point.y},
                                             {point.x, std::nextafter(point.y, -infinity)}});
            }
        });
    }
    std::erase_if(points, [](Point point) {
        return std::fpclassify(point.x) == FP_SUBNORMAL || std::fpclassify(point.y) == FP_SUBNORMAL;
    });
    return points;
}

/// How many points in the area's box `locate` leaves to GEOS; nothing if it gets one wrong.
std::optional<int> undecided(Geometry area, std::span<const Point> points,
                             const std::function<Location(Point)>& locate)
{
    const Geos geos;
    const Geos::GeometryPtr plain = geos.convert(area);
    const Geos::PreparedPtr prepared = geos.prepare(plain.get());
    int count = 0;
    for (const Point point : points) {
        if (!area.box().holds(point)) {
            continue;
        }
        const bool inside =
            geos.answer(GEOSPreparedContainsXY_r(geos.context(), prepared.get(), point.x, point.y));
        const bool outside = !geos.answer(
            GEOSPreparedIntersectsXY_r(geos.context(), prepared.get(), point.x, point.y));
        const Location location = locate(point);
        if (location == Location::NearEdge) {
            ++count;
        } else if (location == Location::Inside ? !inside
                                                : location != Location::Outside || !outside) {
            return std::nullopt;
        }
    }
    return count;
}

/// With as many probes expected as in kernelPairs().
double shareSettledByMap(const Batch& rows, const Batch& probes)
{
    const BoxIndex boxes(rows.boxes(), 1, {});
    const Areas areas(rows);
    const auto map = InteriorMap::ifWorthwhile({rows, boxes, areas}, 400'000, probes, {});
    std::vector<std::uint32_t> found(probes.size(), InteriorMap::mixed);
    if (map && probes.hasShapes()) {
        map->lookUp(probes.boxes(), found);
    } else if (map) {
        map->lookUp(probes.points(), found);
    }
    return 1
           - static_cast<double>(std::ranges::count(found, InteriorMap::mixed))
                 / static_cast<double>(found.size());
}

/// Valid ones on so few vertices that they share many.
Wkts crowdedPolygons(std::uint64_t seed, const ShapeMaker::Setting& setting)
{
    Random random(seed);
    const Geos geos;
    Wkts polygons;
    while (polygons.size() < 120) {
        Names ring(3 + random.below(4));
        for (std::string& vertex : ring) {
            const auto step = [&] { return setting.step * static_cast<double>(random.below(3)); };
            vertex = std::format("{} ", setting.origin.x + step());
            vertex += std::format("{}", setting.origin.y + step());
        }
        const std::string wkt = std::format("POLYGON (({}, {}))", joinWords(ring), ring.front());
        if (const Batch batch = batchOf({wkt}); !geos.flawOf({&batch, 0})) {
            polygons.push_back(wkt);
        }
    }
    return polygons;
}

class TestFastPaths : public QObject {
    Q_OBJECT

    /// Set SEEDS for a longer hunt. In time it meets pairs on which GEOS differs from itself: see
    /// aVertexPastAnEdgeByARoundingIsNotContained().
    static std::vector<std::pair<std::uint64_t, ShapeMaker::Setting>> trials()
    {
        std::vector<std::pair<std::uint64_t, ShapeMaker::Setting>> all;
        for (int seed = 0; seed < std::max(1, qEnvironmentVariableIntValue("SEEDS")); ++seed) {
            for (const ShapeMaker::Setting& setting : shapeSettings()) {
                all.emplace_back(all.size(), setting);
            }
        }
        return all;
    }

private slots:
    void everyTypeAgainstEveryTypeAgreesWithGeos()
    {
        for (const auto& [seed, setting] : trials()) {
            ShapeMaker maker(seed, setting);
            Sides<Wkts> wkts{maker.many(110, &ShapeMaker::any), maker.many(100, &ShapeMaker::any)};
            wkts.right.insert(wkts.right.end(), wkts.left.begin(), wkts.left.begin() + 20);
            wkts.left.insert(wkts.left.end(), {"", "POLYGON EMPTY"});
            for (const Condition& condition : ninePredicates) {
                VERIFY_LIKE_GEOS(wkts, condition);
            }
        }
    }

    void rectanglesAndPointsAgreeWithGeos()
    {
        for (const auto& [seed, setting] : trials()) {
            ShapeMaker maker(seed, setting);
            const Wkts rectangles = maker.many(150, &ShapeMaker::rectangle);
            Wkts points = maker.many(300, &ShapeMaker::point);
            points.emplace_back("POINT EMPTY");
            for (const Condition& condition : ninePredicates) {
                VERIFY_LIKE_GEOS({rectangles, rectangles}, condition);
                VERIFY_LIKE_GEOS({rectangles, points}, condition);
                VERIFY_LIKE_GEOS({points, points}, condition);
            }
        }
    }

    void linesAgreeWithGeos()
    {
        for (const auto& [seed, setting] : trials()) {
            ShapeMaker maker(seed, setting);
            const Sides<Wkts> lines{maker.many(150, &ShapeMaker::line),
                                    maker.many(150, &ShapeMaker::line)};
            for (const Condition& condition : ninePredicates) {
                VERIFY_LIKE_GEOS(lines, condition);
            }
        }
    }

    void pointsOnEdgesAndVerticesAgreeWithGeos()
    {
        for (const auto& [seed, setting] : trials()) {
            ShapeMaker maker(seed, setting);
            Wkts areas = maker.many(6, &ShapeMaker::area);
            areas.push_back(maker.star(60));
            QVERIFY(shareSettledByMap(batchOf(areas), batchOf(maker.many(99, &ShapeMaker::point)))
                    > 0);
            // The free points come first, so that the rasters exist by the time of the hard ones.
            Wkts points = ShapeMaker(seed, {false, setting.step, setting.origin})
                              .many(3000, &ShapeMaker::point);
            std::ranges::transform(pointsAlongEdges(batchOf(areas)), std::back_inserter(points),
                                   pointWkt);
            for (const Predicate predicate :
                 {Predicate::Contains, Predicate::Covers, Predicate::Touches}) {
                VERIFY_LIKE_GEOS({areas, points}, {predicate});
            }
        }
    }

    void smallShapesAgainstDetailedAreasAgreeWithGeos()
    {
        for (const auto& [seed, setting] : trials()) {
            const Wkts stars{ShapeMaker(seed, setting).star(120), ShapeMaker(seed, setting).area()};
            Wkts shapes;
            ShapeMaker places(seed, setting);
            for (std::uint64_t i = 0; i < 500; ++i) {
                shapes.push_back(ShapeMaker(i, {setting.onLattice,
                                                setting.step / static_cast<double>(1U << (i % 6)),
                                                places.position()})
                                     .any());
            }
            QVERIFY(shareSettledByMap(batchOf(stars), batchOf(shapes)) > 0);
            for (const Condition& condition : ninePredicates) {
                VERIFY_LIKE_GEOS({stars, shapes}, condition);
            }
        }
    }

    void polygonsThatShareVerticesAgreeWithGeos()
    {
        std::set<AreaRelation> seen;
        for (const auto& [seed, setting] : trials()) {
            const Wkts polygons = crowdedPolygons(seed, setting);
            for (const Condition& condition : ninePredicates) {
                VERIFY_LIKE_GEOS({polygons, polygons}, condition);
            }
            const Batch batch = batchOf(polygons);
            const auto rows = std::views::iota(0U, static_cast<std::uint32_t>(batch.size()));
            for (const auto [a, b] : std::views::cartesian_product(rows, rows)) {
                seen.insert(relateNeighbours({&batch, a}, {&batch, b}));
            }
        }
        using enum AreaRelation;
        QVERIFY((seen == std::set{Inside, Straddling, Touching, Equal, Around, Unsure}));
    }

    void anIndexBuiltInPartsFindsEachMeetingBoxOnce()
    {
        Random random(1);
        Sides<Batch> sides;
        for (int i = 0; i < 400'100; ++i) {
            const Point at{random.between(0, 100), random.between(0, 100)};
            (i < 100 ? sides.right : sides.left)
                .addBox(Box::at(at).expanded(random.between(0.1, 0.4)));
        }
        Pairs expected;
        for (std::uint32_t i = 0; i < sides.left.size(); ++i) {
            for (std::uint32_t j = 0; j < sides.right.size(); ++j) {
                if (sides.left.box(i).meets(sides.right.box(j))) {
                    expected.emplace_back(i, j);
                }
            }
        }
        QVERIFY(kernelPairs(sides, {}, Side::Left) == expected);
    }

    void rastersOfAnyFinenessAndScansAgreeWithGeos()
    {
        for (const auto& [seed, setting] : trials()) {
            ShapeMaker maker(seed, setting);
            Wkts wkts = maker.many(12, &ShapeMaker::area);
            wkts.push_back(maker.star(300));
            const Batch areas = batchOf(wkts);
            const std::vector<Point> hard = pointsAlongEdges(areas);
            ShapeMaker free(seed, {false, setting.step, setting.origin});
            std::vector<Point> plain(5000);
            std::ranges::generate(plain, [&] { return free.position(); });
            for (std::uint32_t row = 0; row < areas.size(); ++row) {
                const Geometry area{&areas, row};
                const auto scan = [&](Point point) { return locateByScan(area, point); };
                QCOMPARE(undecided(area, plain, scan), 0);
                QVERIFY(undecided(area, hard, scan).has_value());
                for (const double tiles : {1, 16, 256, 5000, 300'000}) {
                    const AreaRaster raster(area, Lattice::square(area.box(), tiles));
                    const auto locate = [&](Point point) {
                        return raster.locate(point).value_or(scan(point));
                    };
                    QCOMPARE(undecided(area, plain, locate), 0);
                    QVERIFY(undecided(area, hard, locate).has_value());
                }
            }
        }
    }

    // In exact arithmetic the third vertex is inside the hole. JTS and GEOS's prepared test see
    // that. GEOS's plain one, which rounds the crossings, does not.
    void aVertexPastAnEdgeByARoundingIsNotContained()
    {
        const Sides<Batch> sides{
            batchOf({"POLYGON ((37 56, 39 56, 39 58, 37 58, 37 56), (38.3 57, 38.099999999999994 "
                     "57.2, 37.9 57, 38.3 57))"}),
            batchOf(
                {"POLYGON ((37.8 57.1, 37.9 57.1, 38 57.1, 37.9 57.2, 37.8 57.2, 37.8 57.1))"})};
        QVERIFY(kernelPairs(sides, {Predicate::Contains}, Side::Left).empty());
    }

    // The same at (38.2, 56.6), where the inner one has as many vertices as the outer.
    void whichSideIsIndexedDoesNotDecideARounding()
    {
        const Sides<Batch> sides{
            batchOf({"POLYGON ((38.099999999999994 56.7, 38.199999999999996 56.7, "
                     "38.199999999999996 56.6, 38 56.5, 38.099999999999994 56.7))"}),
            batchOf({"POLYGON ((37.3 56.5, 38.099999999999994 56.300000000000004, 38.5 57.5, 37.3 "
                     "57, 37.3 56.5))"})};
        for (const Side side : bothSides) {
            QVERIFY(kernelPairs(sides, {Predicate::Within}, side).empty());
        }
    }

    void overlappingPartsReadAsTheirUnion()
    {
        const Wkts invalid{"MULTIPOLYGON (((0 0, 12 1, 11 12, 0 0)), ((4 -1, 17 0, 15 16, 4 -1)))",
                           "POLYGON ((0 0, 16 15, 16 0, 0 16, 0 0))"};
        VERIFY_LIKE_GEOS(
            {invalid, ShapeMaker(1, {.onLattice = false}).many(5000, &ShapeMaker::point)},
            {Predicate::Intersects});
    }

    void distancesInThePlaneAgreeWithGeos()
    {
        for (const auto& [seed, setting] : trials()) {
            ShapeMaker maker(seed, setting);
            const Wkts shapes = maker.many(90, &ShapeMaker::any);
            const Wkts points = maker.many(200, &ShapeMaker::point);
            for (const double steps : {0, 1, 5}) {
                const Condition near{Predicate::DWithin, {steps * setting.step}};
                VERIFY_LIKE_GEOS({points, points}, near);
                VERIFY_LIKE_GEOS({shapes, points}, near);
                VERIFY_LIKE_GEOS({shapes, shapes}, near);
                VERIFY_LIKE_GEOS({{maker.star(200)}, maker.many(1000, &ShapeMaker::point)}, near);
            }
        }
    }

    void distancesOnTheSphereReachAcrossThePolesAndTheAntimeridian()
    {
        Random random(1);
        Batch points;
        for (int i = 0; i < 600; ++i) {
            points.addPoint({std::clamp(random.between(-190, 190), -180.0, 180.0),
                             std::clamp(random.between(-95, 95), -90.0, 90.0)});
        }
        for (const double metres : {0.0, 3e5, 4e6, 3e7}) {
            Pairs expected;
            for (std::uint32_t i = 0; i < points.size(); ++i) {
                for (std::uint32_t j = 0; j < points.size(); ++j) {
                    if (sphereMetres(points.points()[i], points.points()[j]) <= metres) {
                        expected.emplace_back(i, j);
                    }
                }
            }
            QVERIFY(kernelPairs({points, points}, {Predicate::DWithin, {metres, Surface::Sphere}},
                                Side::Left)
                    == expected);
        }
    }

    void shapesOnTheSphereAreMeasuredFromTheirCentroids()
    {
        const Sides<Batch> sides{batchOf({"POLYGON ((0 0, 3 0, 0 3, 0 0))"}),
                                 batchOf({"POINT (0.1 0.1)", "POINT (1.001 1)"})};
        QVERIFY((kernelPairs(sides, {Predicate::DWithin, Distance::parse("0.2 km")}, Side::Left)
                 == Pairs{{0, 1}}));
    }

    void theFilterFindsEachMeetingBoxOnce()
    {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            Random random(seed);
            // Sizes and places over many magnitudes, with stacks, make the index nest deeply.
            const auto scale = [&] {
                return std::exp2(-static_cast<double>(random.below(4 * seed + 1)));
            };
            const auto batch = [&](bool points) {
                Batch made;
                for (int i = 0; i < 1500; ++i) {
                    const double spread = i % 7 == 0 ? 0 : scale();
                    const Point at{spread * std::round(random.between(-40, 40)),
                                   spread * std::round(random.between(-40, 40))};
                    made.addBox(points
                                    ? Box::at(at)
                                    : Box{at.x, at.y, at.x + spread * scale(), at.y + 4 * scale()});
                }
                return made;
            };
            const Batch indexed = batch(seed % 3 == 0);
            const Batch probes = batch(seed % 2 == 0);
            Pairs expected;
            for (std::uint32_t i = 0; i < indexed.size(); ++i) {
                for (std::uint32_t j = 0; j < probes.size(); ++j) {
                    if (indexed.box(i).meets(probes.box(j))) {
                        expected.emplace_back(i, j);
                    }
                }
            }
            // Points, rectangles and axis-parallel lines intersect if their boxes meet.
            QVERIFY(kernelPairs({indexed, probes}, {}, Side::Left) == expected);
        }
    }

    void hugeAndTinyCoordinatesStillJoin()
    {
        for (const double step : {1e-60, 1e60}) {
            ShapeMaker maker(3, {true, step, {0, 0}});
            VERIFY_LIKE_GEOS(
                {maker.many(20, &ShapeMaker::area), maker.many(1000, &ShapeMaker::point)},
                {Predicate::Covers});
        }
        Wkts points = ShapeMaker(3, {}).many(100, &ShapeMaker::point);
        points.insert(points.end(), {"POINT (1.7e308 1.7e308)", "POINT (-1.7e308 -1.7e308)"});
        VERIFY_LIKE_GEOS({points, points}, {Predicate::Intersects});
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestFastPaths)
#include "test_fast_paths.moc"
