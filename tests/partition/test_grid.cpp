#include "core/partition/grid.h"
#include "tests/support/files.h"
#include "tests/support/shapes.h"

using namespace skewscope;
using namespace skewscope::test;

namespace {

constexpr Sampling allRows{.allRows = true};

template <typename PointAt>
Dataset pointsOf(std::size_t count, const PointAt& pointAt)
{
    std::vector<Batch> batches(1);
    for (std::size_t i = 0; i < count; ++i) {
        batches.front().addPoint(pointAt(static_cast<double>(i)));
    }
    return Dataset(std::move(batches));
}

std::vector<Box> boundsOf(const Grid& grid)
{
    std::vector<Box> bounds(grid.cells.size());
    std::ranges::transform(grid.cells, bounds.begin(), &Cell::bounds);
    return bounds;
}

/// KDBTREE's rules taken literally: recursive, and sorting at every try.
// NOLINTBEGIN(misc-no-recursion)
struct PlainKdb {
    Box extent;
    std::size_t capacity;
    std::uint32_t levelsLeft;
    std::vector<Point> corners;
    std::vector<PlainKdb> children;

    void insert(Point corner)
    {
        const bool xFirst = extent.width() > extent.height();
        if (children.empty()
            && (corners.size() < capacity || levelsLeft == 0 || !(cut(xFirst) || cut(!xFirst)))) {
            corners.push_back(corner);
        } else if (const auto child = std::ranges::find_if(
                       children, [&](const PlainKdb& each) { return each.extent.holds(corner); });
                   child != children.end()) {
            child->insert(corner);
        }
    }

    bool cut(bool onX)
    {
        const auto key = [&](Point point) {
            return onX ? std::pair(point.x, point.y) : std::pair(point.y, point.x);
        };
        std::ranges::sort(corners, {}, key);
        const double at = key(corners[corners.size() / 2]).first;
        if (at <= key(extent.min()).first || at >= key(extent.max()).first) {
            return false;
        }
        children.assign(2, {extent, capacity, levelsLeft - 1});
        (onX ? children[0].extent.maxX : children[0].extent.maxY) = at;
        (onX ? children[1].extent.minX : children[1].extent.minY) = at;
        for (const Point corner : corners) {
            children[key(corner).first <= at ? 0 : 1].insert(corner);
        }
        return true;
    }

    std::vector<Box> leaves() const
    {
        std::vector<Box> all(children.empty() ? 1 : 0, extent);
        for (const PlainKdb& child : children) {
            all.append_range(child.leaves());
        }
        return all;
    }
};
// NOLINTEND(misc-no-recursion)

class TestGrid : public QObject {
    Q_OBJECT

private slots:
    void aKdbCutIsTheMedianOfTheFirstArrivals()
    {
        const auto points = datasetOf({"POINT (0 0)", "POINT (8 4)", "POINT (2 3)", "POINT (6 1)",
                                       "POINT (1 1)", "POINT (3 2)", "POINT (7 3)", "POINT (1 3)"});
        const std::vector<Box> expected{{0, 0, 2, 4.01}, {2, 0, 6, 4.01}, {6, 0, 8.01, 4.01}};
        QVERIFY(boundsOf(buildGrid({*points, false}, GridType::KdbTree, 2, {}, {})) == expected);
    }

    void theKdbTreeEqualsAPlainOneOnStackedPointsAndBlanks()
    {
        for (std::uint64_t seed = 0; seed < 200; ++seed) {
            ShapeMaker maker(seed, {.origin = {-20 + static_cast<double>(seed % 3) * 12, -20}});
            Wkts wkts = maker.many(300, &ShapeMaker::point);
            Random random(seed);
            for (std::uint64_t copies = random.below(400); copies > 0; --copies) {
                wkts[random.below(wkts.size())] = seed % 5 == 0 ? "" : wkts[random.below(3)];
            }
            const auto dataset = datasetOf(wkts);
            const GridInput input{*dataset, true};
            const auto partitions = static_cast<std::uint32_t>(1 + random.below(300));
            PlainKdb plain{rootBox(input), wkts.size() / partitions, partitions};
            for (const Box& box : drawSample(input, 1, 0, {})) {
                plain.insert(box.min());
            }
            QVERIFY2(boundsOf(buildGrid(input, GridType::KdbTree, partitions, allRows, {}))
                         == plain.leaves(),
                     qPrintable(QString::number(seed)));
        }
    }

    void risingPointsMakeAChainAsDeepAsN()
    {
        const Dataset rising = pointsOf(1'000'000, [](double i) { return Point{i, i * 1e-9}; });
        const Grid grid = buildGrid({rising, false}, GridType::KdbTree, 200'000, allRows, {});
        QCOMPARE(grid.depth, 200'000U);
        QCOMPARE(grid.cells.size(), 200'001U);
    }

    void aStackAtTheOriginSplitsAsDeepAsN()
    {
        const Dataset stack =
            pointsOf(1'000'000, [](double i) { return i == 0 ? Point{1, 1} : Point{0, 0}; });
        QCOMPARE(buildGrid({stack, false}, GridType::QuadTree, 200'000, allRows, {}).depth,
                 200'000U);
        QCOMPARE(buildGrid({stack, false}, GridType::KdbTree, 200'000, allRows, {}).cells.size(),
                 1U);
    }

    void anEqualGridIsTheLargestPowerOfFour()
    {
        const Dataset points = pointsOf(1000, [](double i) { return Point{i, -i}; });
        for (const auto& [partitions, cells] : std::map<std::uint32_t, std::size_t>{
                 {1, 1}, {3, 1}, {4, 4}, {63, 16}, {64, 64}, {256, 256}}) {
            QCOMPARE(
                buildGrid({points, false}, GridType::EqualGrid, partitions, {}, {}).cells.size(),
                cells);
        }
    }

    void theSampleIsAsLargeAsSparks()
    {
        QCOMPARE(samplingRate(999, 5), 1.0);
        QCOMPARE(std::round(samplingRate(1000, 5) * 1e4), 356.0);
        QCOMPARE(std::round(samplingRate(10'000, 50) * 1e5), 1531.0);
        QCOMPARE(std::round(samplingRate(1'000'000, 5000) * 1e7), 104'385.0);
        QCOMPARE(samplingRate(1000, 500), 1.0);
    }

    void aSeedGivesOneSampleInFileOrder()
    {
        const Dataset points = pointsOf(1'000'000, [](double i) { return Point{i, 0}; });
        const auto draw = [&](std::uint64_t seed) {
            return drawSample({points, false}, 0.01, seed, {});
        };
        QVERIFY(draw(1) == draw(1));
        QVERIFY(draw(1) != draw(2));
        QVERIFY(std::ranges::is_sorted(draw(1), {}, &Box::minX));
        QCOMPARE_LT(std::abs(std::ssize(draw(1)) - 10'000), 400); // four standard deviations
    }

    void theDefaultNFallsBackAsSedonasDoes()
    {
        QCOMPARE(defaultPartitions(100, 50, 7), 50U);
        QCOMPARE(defaultPartitions(99, 50, 7), 7U);
        QCOMPARE(defaultPartitions(9, 50, 7), 4U);
        QCOMPARE(defaultPartitions(1, 50, 7), 1U);
    }

    void nPastHalfTheRowsFailsAsInSedona()
    {
        const Dataset points = pointsOf(9, [](double i) { return Point{i, i}; });
        const auto build = [&](std::uint32_t partitions, Sampling sampling) {
            return errorOf(
                [&] { buildGrid({points, false}, GridType::EqualGrid, partitions, sampling, {}); });
        };
        QCOMPARE(build(5, {}), "no error");
        VERIFY_CONTAINS(build(6, {}), "use 1 to 5");
        QCOMPARE(build(9, allRows), "no error");
    }

    void aNullStretchesTheRootOnlyWhereSedonaSeesIt()
    {
        const auto rows = datasetOf({"POINT (5 -7)", ""});
        QVERIFY((rootBox({*rows, false}) == Box{5, -7, 5 + 0.01, -7 + 0.01}));
        QVERIFY((rootBox({*rows, true}) == Box{0, -7, 5 + 0.01, -1 + 0.01}));
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestGrid)
#include "test_grid.moc"
