#include "core/workload/cell_run.h"
#include "tests/support/files.h"

#include <nlohmann/json.hpp>

using namespace skewscope;
using namespace skewscope::test;
using Json = nlohmann::json;

namespace {

/// Rows of bare numbers: a box, or the vertices of a line.
Batch readNumbers(const std::filesystem::path& path, bool areBoxes)
{
    Batch batch;
    for (const QByteArray& line : QByteArray::fromStdString(readFile(path)).trimmed().split('\n')) {
        const QByteArrayList fields = line.trimmed().split(',');
        std::vector<Point> points;
        for (qsizetype i = 0; i < fields.size(); i += 2) {
            points.push_back({fields[i].toDouble(), fields[i + 1].toDouble()});
        }
        if (areBoxes) {
            batch.addBox(Box::spanning(points[0], points[1]));
        } else {
            batch.addPath(Role::Line, points);
            batch.finishRow(Kind::LineString);
        }
    }
    return batch;
}

std::shared_ptr<const Dataset> readInput(const Json& input)
{
    const std::filesystem::path path = publicData("sedona") / input["path"].get<std::string>();
    const std::string format = input["format"];
    const std::string columns =
        format == "columns" ? input.value("x", "") + "," + input.value("y", "") : "";
    const Batch all = format == "box-csv" || format == "line-csv"
                          ? readNumbers(path, format == "box-csv")
                          : load({path, columns}).merged({});
    std::vector<Batch> kept(1);
    for (std::size_t row = 0; row < all.size(); row += input.value("step", 1U)) {
        kept.front().addRow(all, row);
    }
    return std::make_shared<Dataset>(std::move(kept));
}

Condition conditionOf(const Json& recorded)
{
    std::string predicate = recorded["predicate"];
    if (recorded.contains("distance")) {
        return {Predicate::DWithin,
                {recorded["distance"],
                 predicate == "distance_sphere" ? Surface::Sphere : Surface::Plane}};
    }
    std::ranges::replace(predicate, '_', '-');
    return {parseWord<Predicate>(predicate)};
}

Json toJson(const Counters& counters)
{
    return {{"build", counters.build},
            {"stream", counters.stream},
            {"candidates", counters.candidates},
            {"results", counters.results}};
}

class TestSedonaGrids : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_PUBLIC_DATA(); }

    void cellsAndCountersEqualRealSedonas_data()
    {
        QTest::addColumn<QString>("file");
        int cases = 0;
        for (const auto& file : std::filesystem::directory_iterator(publicData("sedona/grids"))) {
            QTest::newRow(file.path().stem().c_str()) << file.path().c_str();
            ++cases;
        }
        QCOMPARE(cases, 33);
    }

    void cellsAndCountersEqualRealSedonas()
    {
        QFETCH(const QString, file);
        const Json recorded = Json::parse(readFile(file.toStdString()));
        const auto word = [&](const char* key) { return recorded[key].get<std::string>(); };
        const Workload workload = buildWorkload(
            {readInput(recorded["left"]), readInput(recorded["right"])}, conditionOf(recorded), {});
        QCOMPARE(workload.pairs, recorded["true_pairs"].get<std::uint64_t>());

        const Sampling allRows{.allRows = true};
        const Side indexSide = parseWord<Side>(word("index_side"));
        const Grid grid = buildGrid(workload.gridInput(parseWord<Side>(word("grid_side")), allRows),
                                    parseWord<GridType>(word("grid")), recorded["n"], allRows, {});
        const auto rtree = cellLoads(workload, grid, {IndexType::RTree, indexSide}, allRows, {});
        const auto quadtree =
            cellLoads(workload, grid, {IndexType::QuadTree, indexSide}, allRows, {});
        const auto runs = runCells(workload, grid, indexSide, {});
        QCOMPARE(grid.cells.size(), recorded["cells"].size());

        std::uint64_t pairs = 0;
        for (std::size_t id = 0; id < grid.cells.size(); ++id) {
            const Box& box = grid.cells[id].bounds;
            const Json ours{{"id", id},
                            {"bounds", {box.minX, box.minY, box.maxX, box.maxY}},
                            {"left_rows", rtree[id].rows.left},
                            {"right_rows", rtree[id].rows.right},
                            {"rtree", toJson(rtree[id].counters)},
                            {"quadtree", toJson(quadtree[id].counters)}};
            QCOMPARE(ours.dump(), recorded["cells"][id].dump());
            QCOMPARE(runs[id].candidates, rtree[id].counters.candidates);
            QCOMPARE(runs[id].results, rtree[id].counters.results);
            pairs += runs[id].pairs;
        }
        QCOMPARE(pairs, recorded["pairs"].get<std::uint64_t>());
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestSedonaGrids)
#include "test_sedona_grids.moc"
