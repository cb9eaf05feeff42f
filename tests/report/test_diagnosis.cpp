#include "core/advice/heavy_rows.h"
#include "core/report/diagnosis.h"
#include "core/report/gauges.h"
#include "tests/support/files.h"
#include "tests/support/previews.h"
#include "tests/support/shapes.h"

#include <map>
#include <numbers>

using namespace skewscope;
using namespace skewscope::test;

namespace {

constexpr Point spot{7.5, 7.5};

std::vector<std::uint32_t> placedIn(const Dataset& rows, const Grid& grid, const Cell& cell)
{
    std::vector<std::uint32_t> placed;
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        const Box box = grid.isQuad() ? asQuadBox(rows[row].box()) : rows[row].box();
        if (cell.reach.meets(box)
            && (rows[row].kind() != Kind::Point || cell.bounds.holdsHalfOpen(box.min()))) {
            placed.push_back(row);
        }
    }
    return placed;
}

/// Vertices times candidates, of each left row that has any, by trying every pair.
std::map<std::uint32_t, std::uint64_t> bruteForceWeights(const Workload& workload, const Grid& grid,
                                                         const Cell& cell)
{
    const auto& [left, right] = workload.sides;
    std::map<std::uint32_t, std::uint64_t> weights;
    for (const std::uint32_t a : placedIn(*left.placed, grid, cell)) {
        for (const std::uint32_t b : placedIn(*right.placed, grid, cell)) {
            if ((*left.placed)[a].box().meets((*right.placed)[b].box())
                && (*left.rows)[a].vertexCount() > 1) {
                weights[a] += (*left.rows)[a].vertexCount();
            }
        }
    }
    return weights;
}

/// The rows in each stack, the most first.
std::vector<std::uint64_t> bruteForceStacks(const WeightedRows& rows, const Grid& grid,
                                            const Cell& cell)
{
    std::map<std::pair<double, double>, std::uint64_t> counts;
    for (const std::uint32_t row : placedIn(*rows.placed, grid, cell)) {
        if (const Geometry own = (*rows.rows)[row]; own.kind() == Kind::Point) {
            ++counts[{own.box().minX, own.box().minY}];
        }
    }
    auto heights = counts | std::views::values | std::ranges::to<std::vector>();
    std::erase(heights, 1U);
    std::ranges::sort(heights, std::greater());
    heights.resize(std::min(heights.size(), Tally::mostExamples));
    return heights;
}

std::string circleWkt(Point centre, double radius, int vertices)
{
    Names points;
    for (int i = 0; i <= vertices; ++i) {
        const double angle = 2 * std::numbers::pi * (i % vertices) / vertices;
        points.push_back(std::format("{} {}", centre.x + radius * std::cos(angle),
                                     centre.y + radius * std::sin(angle)));
    }
    return "POLYGON((" + joinWords(points) + "))";
}

std::size_t slowestOf(const Preview& preview)
{
    return skewscope::slowestOf(preview.forecast.taskSeconds());
}

Preview previewOf(const Study& study)
{
    return makePreview(study, joinInputs(study.join, {}), {}, Care::Sketch);
}

std::size_t cellAt(const Preview& preview, Point point)
{
    const std::vector<Cell>& cells = preview.grid.cells;
    return static_cast<std::size_t>(
        std::ranges::find_if(cells,
                             [&](const Cell& cell) { return cell.bounds.holdsHalfOpen(point); })
        - cells.begin());
}

QString reasonAt(const Preview& preview, std::size_t cell)
{
    Diagnosis diagnosis = diagnose(preview, cell);
    diagnosis.culprits = culpritsOf(preview, cell, {});
    return QString::fromStdString(reasonFor(diagnosis, preview));
}

class TestDiagnosis : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    /// A null row and a hundred small zones, of which row 78 is round the spot with so many
    /// vertices; against even points, and then a stack on the spot.
    Study studyOf(int vertices, int stacked) const
    {
        std::string zones = "id;wkt\n0;\n";
        for (int i = 0; i < 100; ++i) {
            const Point centre{std::floor(i / 10.0) + 0.5, i % 10 + 0.5};
            zones += std::format("{};{}\n", i + 1,
                                 circleWkt(centre, 0.4, centre == spot ? vertices : 6));
        }
        std::string points = pointsIn({0, 0, 10, 10}, 5000);
        for (int i = 0; i < stacked; ++i) {
            points += std::format("{},{}\n", spot.x, spot.y);
        }
        return {.join = {{{m_scratch.write("zones.csv", zones)},
                          {m_scratch.write("points.csv", points)}}},
                .plan = {.partitions = 16, .broadcast = Broadcast::Off}};
    }

private slots:
    void heavyShapesAndStacksAreThoseOfBruteForce()
    {
        std::size_t shapesSeen = 0;
        std::size_t stacksSeen = 0;
        for (const Condition& condition : {Condition(), Condition{Predicate::DWithin, {0.5}}}) {
            ShapeMaker maker(3, {});
            Wkts left = maker.many(150, &ShapeMaker::any);
            left.append_range(maker.many(200, &ShapeMaker::point));
            Wkts right = maker.many(900, &ShapeMaker::point);
            right.append_range(maker.many(condition.hasDistance() ? 0 : 50, &ShapeMaker::any));
            const Workload workload =
                buildWorkload({datasetOf(left), datasetOf(right)}, condition, {});
            for (const GridType type : {GridType::KdbTree, GridType::QuadTree}) {
                constexpr Sampling all{.allRows = true};
                const Grid grid = buildGrid(workload.gridInput(Side::Right, all), type, 9, all, {});
                for (const Cell& cell : grid.cells) {
                    const Window window = windowOf(grid, cell);
                    auto weights = bruteForceWeights(workload, grid, cell);
                    const auto total = static_cast<double>(std::ranges::fold_left(
                        weights | std::views::values, std::uint64_t{0}, std::plus()));
                    const auto shapes = heaviestShapes(workload, Side::Left, window, 4, {});
                    QCOMPARE(shapes.size(), std::min<std::size_t>(4, weights.size()));
                    for (const HeavyShape& shape : shapes) {
                        const std::uint64_t most = std::ranges::max(weights | std::views::values);
                        QCOMPARE(std::exchange(weights.at(shape.row), 0U), most);
                        QCOMPARE(shape.vertices * shape.candidates, most);
                        QCOMPARE(shape.share, static_cast<double>(most) / total);
                    }
                    shapesSeen += shapes.size();
                    for (const Side side : bothSides) {
                        const auto stacks = tallestStacks(workload.sides[side], window, {});
                        QCOMPARE(stacks | std::views::transform(&Stacks::Stack::rows)
                                     | std::ranges::to<std::vector>(),
                                 bruteForceStacks(workload.sides[side], grid, cell));
                        stacksSeen += stacks.size();
                    }
                }
            }
        }
        QVERIFY(shapesSeen > 100 && stacksSeen > 100);
    }

    void theChoresAddUpToTheForecastEvenWithASamplesNoise()
    {
        Study study = studyOf(300, 0);
        study.plan.gridSide = Side::Right;
        for (const std::uint64_t rows : {5000U, 500'000'000U}) {
            study.full.right.rows = rows;
            const Preview preview = previewOf(study);
            QCOMPARE(preview.basis().noiseSeed.has_value(), rows > 5000);
            for (std::size_t cell = 0; cell < preview.loads.size(); ++cell) {
                const std::vector<ChoreTime> chores = diagnose(preview, cell).chores;
                QVERIFY(std::ranges::is_sorted(chores, std::greater(), &ChoreTime::seconds));
                QCOMPARE(std::ranges::fold_left(chores | std::views::transform(&ChoreTime::seconds),
                                                0.0, std::plus()),
                         preview.forecast.taskSeconds()[cell]);
            }
        }
    }

    void aHeavyPolygonIsBlamedByItsOwnRowWhateverTheRewrite()
    {
        Study study = studyOf(20'000, 0);
        for (const Rewrite& rewrite :
             {Rewrite(), Rewrite{.distinct = Side::Left}, Rewrite{.distinct = Side::Right}}) {
            study.plan.rewrite = rewrite;
            const Preview preview = previewOf(study);
            const std::size_t cell = slowestOf(preview);
            const Culprit chief = culpritsOf(preview, cell, {}).at(0);
            QVERIFY(!chief.isStack && chief.side == Side::Left && chief.share > 0.9);
            QCOMPARE(chief.row, 78U);
            QCOMPARE(chief.size, 20'001U);
            QCOMPARE(diagnose(preview, cell).chores.front().chore, Chore::Testing);
            VERIFY_CONTAINS(reasonAt(preview, cell), "mostly of one shape of zones");
        }
        study.plan.rewrite = {.pieces = Subdivision{Side::Left}};
        const Preview preview = previewOf(study);
        QVERIFY(culpritsOf(preview, slowestOf(preview), {}).empty());
        QCOMPARE(countsOf(preview, 0).front().label, "Pieces of zones");
    }

    void aStackIsWeighedForTheFullDataAndGoesOnceItIsDistinct()
    {
        Study study = studyOf(6, 5000);
        study.full.right.rows = 10'000'000;
        const Preview preview = previewOf(study);
        const std::size_t cell = cellAt(preview, spot);
        const std::vector<Culprit> culprits = culpritsOf(preview, cell, {});
        const auto stack = std::ranges::find(culprits, true, &Culprit::isStack);
        QVERIFY(stack != culprits.end() && stack->place == Box::at(spot));
        QCOMPARE(stack->row, 5000U);
        QCOMPARE(stack->size, 5'000'000U);
        VERIFY_CONTAINS(reasonAt(preview, cell), "of its rows of points on one spot");
        VERIFY_CONTAINS(QString::fromStdString(countsOf(preview, cell).at(1).value), "about 5,");

        study.plan.rewrite.distinct = Side::Right;
        const Preview distinct = previewOf(study);
        QVERIFY(std::ranges::none_of(culpritsOf(distinct, cellAt(distinct, spot), {}),
                                     &Culprit::isStack));
    }

    void aPinnedGridsCellsHaveAFinitePlaceWhereTheirRowsAre()
    {
        Study study = studyOf(6, 5000);
        study.plan.grid = GridType::Pinned;
        const Preview preview = previewOf(study);
        for (std::size_t cell = 0; cell < preview.loads.size(); ++cell) {
            const Diagnosis diagnosis = diagnose(preview, cell);
            QVERIFY((Box{0, 0, 10, 10}.covers(diagnosis.extent)));
            QVERIFY(diagnosis.extent.holds(diagnosis.crowd.value_or(diagnosis.extent.min())));
        }
        const Point crowd = diagnose(preview, cellAt(preview, spot)).crowd.value_or(Point{});
        QVERIFY(Box::at(spot).expanded(1e-3).holds(crowd));
    }

    void theReasonTellsOrdinaryCrowdedIdleAndUnindexedCellsApart()
    {
        Study study = studyOf(6, 0);
        VERIFY_CONTAINS(reasonAt(previewOf(study), 0), "not much slower than most");

        study.join.inputs.right = {m_scratch.write("town.csv", pointsIn({0, 0, 1, 1}, 5000))};
        const Preview few = previewOf(study);
        VERIFY_CONTAINS(reasonAt(few, cellAt(few, spot)), "It has no rows of town");

        study.full.right.rows = 500'000'000;
        const Preview many = previewOf(study);
        VERIFY_CONTAINS(reasonAt(many, slowestOf(many)), "times an even share");

        study.plan = {.partitions = 1, .index = {IndexType::None}, .broadcast = Broadcast::Off};
        VERIFY_CONTAINS(reasonAt(previewOf(study), 0), "With no index");
    }

    void theGaugesSayInWordsWhatTheirColoursSay()
    {
        Forecast forecast{.seconds = 10, .percentiles = {{1, 1, 2, 3, 200}}, .stragglers = {4, 5}};
        QCOMPARE(skewGauge(forecast).value + ", " + skewGauge(forecast).remark,
                 "100 ×, 2 stragglers");
        QCOMPARE(skewGauge({}).remark, "balanced");
        forecast.coresBusy = 0.9;
        QCOMPARE(coresGauge(forecast).remark, "well used");
        QCOMPARE(memoryGauge({.executor = {1, 4}, .driver = {1, 2}}).remark, "driver 50%");
        QCOMPARE(memoryGauge({.executor = {6, 4}}).value, "At risk");
        QCOMPARE(memoryGauge({.driver = {5, 2}}).remark, "driver 2.5 ×");
        QCOMPARE(gainText({.seconds = 120}, forecast), "12 × faster, from 2.0 min");
        QCOMPARE(gainText({.seconds = 5}, forecast), "2.0 × slower, from 5.0 s");
    }
};

} // namespace

QTEST_GUILESS_MAIN(TestDiagnosis)
#include "test_diagnosis.moc"
