#include "core/forecast/forecast.h"
#include "tests/support/files.h"

using namespace skewscope;
using namespace skewscope::test;

namespace {

class TestForecast : public QObject {
    Q_OBJECT

private slots:
    void aTaskIsPricedFromItsCounts()
    {
        const std::vector<CellLoad> loads{
            {.rows = {1000, 10'000}, .counters = {1000, 10'000, 5000, 2000}},
            {.rows = {1, 1}, .counters = {1, 1, 1, 0}, .shapeTests = 1, .vertices = 1000},
            {.rows = {0, 1'000'000}}};
        const Forecast forecast = forecastCells(loads, {}, {});
        QCOMPARE(forecast.taskSeconds[0], (3600 + 900 + 4300 + 250 + 260) * 1e-6);
        QCOMPARE(forecast.taskSeconds[1], (3600 + 0.9 + 0.43 + 3.3 + 20) * 1e-6);
        QCOMPARE(forecast.taskSeconds[2], 3600e-6);
        QCOMPARE(forecast.seconds, forecast.taskSeconds[0]);
        QCOMPARE(forecastCells(loads, {}, {1, 1}).seconds, forecast.cpuSeconds);
    }

    void tasksGoInOrderToTheFirstFreeCore()
    {
        QCOMPARE(stageSeconds(std::array{1.0, 1.0, 5.0}, 2), 6.0);
        QCOMPARE(stageSeconds(std::array{5.0, 1.0, 1.0}, 2), 5.0);
        QCOMPARE(stageSeconds({}, 2), 0.0);
    }

    void percentilesAreValuesOfTheTasks()
    {
        QVERIFY((Percentiles::of(std::array{40.0, 10.0, 30.0, 20.0}).values
                 == std::array{10.0, 20.0, 30.0, 40.0, 40.0}));
    }

    void sedonaBroadcastsTheSmallerSideUpToTenMebibytes()
    {
        const auto broadcast = [](const PlanSettings& settings, std::uint64_t left,
                                  std::uint64_t right) {
            return resolvePlan(settings, {{1000, left}, {1000, right}}, {}).broadcast;
        };
        QCOMPARE(broadcast({}, 5, 5), Side::Left);
        QCOMPARE(broadcast({}, 1U << 30U, broadcastThresholdBytes), Side::Right);
        QVERIFY(!broadcast({}, 1U << 30U, broadcastThresholdBytes + 1));
        QVERIFY(!broadcast({.index = {IndexType::None}}, 5, 5));
        VERIFY_CONTAINS(errorOf([&] {
                            broadcast({.index = {IndexType::None}, .broadcast = Broadcast::Left}, 5,
                                      5);
                        }),
                        "only with an index");
    }

    void theDefaultNIsTheGridSidesPartitions()
    {
        constexpr std::uint64_t mebibyte = 1 << 20;
        const Sides<InputSize> inputs{{1'000'000, 12'800 * mebibyte},
                                      {.rows = 1'000'000, .partitions = 7}};
        QCOMPARE(resolvePlan({}, inputs, {}).partitions, 100U);
        QCOMPARE(resolvePlan({.gridSide = Side::Right}, inputs, {}).partitions, 7U);
        QCOMPARE(estimatedPartitions({.bytes = 10 * mebibyte}, {}), 3U);
        // With 4 MiB to open each, 26 small files fill a partition of 128 MiB.
        QCOMPARE(estimatedPartitions({.bytes = 2600 * mebibyte, .files = 2600}, {}), 100U);
        QCOMPARE(estimatedPartitions({.bytes = 10 * mebibyte, .splittable = false}, {}), 1U);
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestForecast)
#include "test_forecast.moc"
