#include "core/geometry/lattice.h"
#include "core/workload/cell_run.h"
#include "core/workload/density.h"
#include "tests/support/shapes.h"

#include <QTest>

using namespace skewscope;
using namespace skewscope::test;

namespace {

constexpr Sampling allRows{.allRows = true};

bool isPlaced(Geometry geometry, const Grid& grid, const Cell& cell)
{
    const Box box = grid.isQuad() ? asQuadBox(geometry.box()) : geometry.box();
    return cell.reach.meets(box)
           && (geometry.kind() != Kind::Point || cell.bounds.holdsHalfOpen(box.min()));
}

/// With an rtree on the left, by placing every row and trying every pair.
CellLoad bruteForceLoad(const Workload& workload, const Pairs& matches, const Grid& grid,
                        const Cell& cell)
{
    Sides<std::vector<std::uint32_t>> rows;
    for (const Side side : bothSides) {
        for (std::uint32_t row = 0; row < workload.sides[side].rows->size(); ++row) {
            if (isPlaced((*workload.sides[side].rows)[row], grid, cell)) {
                rows[side].push_back(row);
            }
        }
    }
    CellLoad load{.rows = {rows.left.size(), rows.right.size()}};
    for (const std::uint32_t left : rows.left) {
        for (const std::uint32_t right : rows.right) {
            load.counters.build = rows.left.size();
            load.counters.stream = rows.right.size();
            load.counters.candidates += (*workload.sides.left.rows)[left].box().meets(
                                            (*workload.sides.right.rows)[right].box())
                                            ? 1U
                                            : 0U;
            load.counters.results +=
                std::ranges::binary_search(matches, std::pair(left, right)) ? 1U : 0U;
        }
    }
    return load;
}

Workload workloadOf(const Sides<Wkts>& wkts, const Condition& condition = {},
                    std::size_t mostOverlaps = usualMostOverlaps)
{
    return buildWorkload({datasetOf(wkts.left), datasetOf(wkts.right)}, condition, {},
                         mostOverlaps);
}

std::vector<Grid> everyGrid(const Workload& workload, std::uint32_t partitions)
{
    std::vector<Grid> grids;
    for (const GridType type : {GridType::KdbTree, GridType::QuadTree, GridType::EqualGrid}) {
        for (const Side side : bothSides) {
            grids.push_back(
                buildGrid(workload.gridInput(side, allRows), type, partitions, allRows, {}));
        }
    }
    return grids;
}

void compareWithBruteForce(const Sides<Wkts>& wkts)
{
    const Workload workload = workloadOf(wkts);
    const Pairs matches = bruteForcePairs(wkts, {});
    QCOMPARE(workload.pairs, matches.size());
    for (const Grid& grid : everyGrid(workload, 24)) {
        const auto loads = cellLoads(workload, grid, {}, allRows, {});
        const auto runs =
            runCells(workload, grid, grid.depth % 2 == 0 ? Side::Left : Side::Right, {});
        std::uint64_t pairs = 0;
        for (std::size_t id = 0; id < loads.size(); ++id) {
            const CellLoad expected = bruteForceLoad(workload, matches, grid, grid.cells[id]);
            QVERIFY(loads[id].rows == expected.rows);
            QVERIFY(loads[id].counters == expected.counters);
            QCOMPARE(runs[id].candidates, expected.counters.candidates);
            QCOMPARE(runs[id].results, expected.counters.results);
            pairs += runs[id].pairs;
        }
        // Only a quadtree's rounding can lose or double pairs.
        QVERIFY(grid.isQuad() || pairs == matches.size());
    }
}

CellLoad wholeOf(const Workload& workload)
{
    return Scorer(workload, {}, {}, {}).loadOf({});
}

class TestCellLoads : public QObject {
    Q_OBJECT

private slots:
    // A KDBTREE is cut at the rows' own coordinates, so on a lattice many lie on cell borders.
    void rangeSumsAndRunsEqualBruteForceOnEveryGrid()
    {
        std::uint64_t seed = 0;
        for (const ShapeMaker::Setting& setting : shapeSettings()) {
            ShapeMaker maker(++seed, setting);
            compareWithBruteForce(
                {maker.many(150, &ShapeMaker::any), maker.many(200, &ShapeMaker::any)});
            compareWithBruteForce(
                {maker.many(100, &ShapeMaker::area), maker.many(900, &ShapeMaker::point)});
            compareWithBruteForce(
                {maker.many(400, &ShapeMaker::rectangle), maker.many(100, &ShapeMaker::point)});
            compareWithBruteForce(
                {maker.many(300, &ShapeMaker::point), maker.many(200, &ShapeMaker::point)});
        }
    }

    void anUpperEdgeThatAQuadtreeRoundsDownMissesTheNextCell()
    {
        const Box box{-0.9, 0, 0.1, 1};
        QCOMPARE_LT(asQuadBox(box).maxX, box.maxX);
        const Workload workload =
            workloadOf({{"POLYGON ((-0.9 0, 0.1 0, 0.1 1, -0.9 1, -0.9 0))"},
                        {"POINT (0.1 0.5)", "POLYGON ((0.1 0, 1 0, 1 1, 0.1 1, 0.1 0))"}});
        const Box next{0.1, 0, 2, 2};
        const auto loadIn = [&](GridType type) {
            return cellLoads(workload, {type, {{next, next}}}, {}, allRows, {}).front();
        };
        QCOMPARE(loadIn(GridType::KdbTree).counters.results, 2U);
        QCOMPARE(loadIn(GridType::QuadTree).rows.left, 0U);
    }

    void cellsThatAStackCollapsesTakeNoneOfItsPoints()
    {
        const Workload workload =
            workloadOf({Wkts(2000, "POINT (1 2)"), {"POLYGON ((0 0, 9 0, 0 9, 0 0))"}});
        const Grid grid = buildGrid(workload.gridInput(Side::Left, allRows), GridType::QuadTree,
                                    1000, allRows, {});
        int nodesEntered = 0;
        for (const Cell& cell : grid.cells) {
            workload.sides.left.points.walk(
                windowOf(grid, cell), [&](const auto& /*node*/) { return ++nodesEntered > 0; },
                [](const auto& /*item*/) {});
        }
        QCOMPARE_GT(grid.cells.size(), 2000U);
        QCOMPARE_LT(nodesEntered, 1000);
    }

    void pointsKeepTheirWeightsHoweverManyDiffer()
    {
        Random random(1);
        for (const std::uint64_t kinds : {1U, 5U, 1'000'000U}) {
            std::vector<Weight> weights(1000);
            for (Weight& weight : weights) {
                weight.candidates = static_cast<std::uint32_t>(random.below(kinds));
            }
            WeightedPoints points(BulkVector<Point>(weights.size(), Point{}));
            points.setWeights(0, weights);
            for (std::size_t i = 0; i < weights.size(); ++i) {
                QVERIFY(points[i].weight == weights[i]);
            }
        }
    }

    void withNoIndexEveryLeftRowMeetsEveryRightRow()
    {
        ShapeMaker maker(1, {});
        const Workload workload =
            workloadOf({maker.many(30, &ShapeMaker::area), maker.many(50, &ShapeMaker::point)});
        const Grid one{.cells = {{wholePlane, wholePlane}}};
        const Counters expected{0, 30, 1500, workload.pairs};
        QVERIFY(
            cellLoads(workload, one, {IndexType::None, Side::Left}, allRows, {}).front().counters
            == expected);
    }

    void onlyTestsThatJtsCannotShortCutCountTheirVertices()
    {
        const Sides<Wkts> wkts{
            {"POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))", "POLYGON ((0 0, 4 0, 0 4, 0 0))"},
            {"POINT (1 1)"}};
        const auto contains = wholeOf(workloadOf(wkts, {Predicate::Contains}));
        QCOMPARE(contains.shapeTests, 1U);
        QCOMPARE(contains.testedVertices, 5.0);
        QCOMPARE(wholeOf(workloadOf(wkts, {Predicate::Touches})).shapeTests, 2U);
        QCOMPARE(wholeOf(workloadOf(wkts, {Predicate::Within})).shapeTests, 0U);
    }

    void pairsPastTheBudgetAreEstimatedWithoutBias()
    {
        ShapeMaker maker(1, {.onLattice = false});
        const Sides<Wkts> wkts{maker.many(1200, &ShapeMaker::rectangle),
                               maker.many(1200, &ShapeMaker::rectangle)};
        const Workload exact = workloadOf(wkts);
        const Workload sampled = workloadOf(wkts, {}, 10'000);
        QVERIFY(exact.exact);
        QVERIFY(!sampled.exact);
        QCOMPARE_LE(sampled.overlaps.total().boxes, 10'000U);
        QCOMPARE(sampled.pairs, exact.pairs);
        QCOMPARE_LT(std::abs(static_cast<double>(wholeOf(sampled).counters.results)
                                 / static_cast<double>(exact.pairs)
                             - 1),
                    0.05);
        QCOMPARE(wholeOf(workloadOf(wkts, {}, 10'000)).counters.results,
                 wholeOf(sampled).counters.results);
    }

    void aSideWithNoRowsGivesNoGridOrIdleCells()
    {
        const Workload workload = workloadOf({{}, {"POINT (1 1)", "POINT (2 2)"}});
        QCOMPARE(workload.pairs, 0U);
        for (const Grid& grid : everyGrid(workload, 1)) {
            QVERIFY(
                std::ranges::all_of(cellLoads(workload, grid, {}, allRows, {}), &CellLoad::isIdle));
            QCOMPARE(runCells(workload, grid, Side::Left, {}).size(), grid.cells.size());
        }
    }

    void densityEqualsCountingRowByRow()
    {
        ShapeMaker maker(1, {});
        const Workload workload = workloadOf(
            {maker.many(500, &ShapeMaker::rectangle), maker.many(20'000, &ShapeMaker::point)});
        const Box view{2, 1, 14, 9};
        for (const Side side : bothSides) {
            for (const std::uint32_t bins : {3U, 64U, 100U}) {
                const Lattice lattice(view, bins, bins);
                std::vector<std::uint32_t> expected(lattice.tiles());
                const Dataset& rows = *workload.sides[side].rows;
                for (std::size_t row = 0; row < rows.size(); ++row) {
                    expected[lattice.tile(rows[row].box().centre())] +=
                        view.holds(rows[row].box().centre()) ? 1U : 0U;
                }
                QVERIFY(binRows(workload.sides[side], view, bins, bins, {}) == expected);
            }
        }
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestCellLoads)
#include "test_cell_loads.moc"
