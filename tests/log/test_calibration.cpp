#include "core/base/random.h"
#include "core/study/hindsight.h"
#include "tests/support/files.h"

using namespace skewscope;
using namespace skewscope::test;

namespace {

std::optional<double> factorOf(const Calibration& calibration, CostGroup group)
{
    return calibration.factors.at(std::to_underlying(group));
}

Profile plainProfile()
{
    Profile profile;
    profile.microseconds.values.fill(0.5);
    profile.microseconds[Cost::Task] = 5000;
    return profile;
}

/// A join on a cluster where tasks cost 3 times as much, reading 2 times and joining 5 times. Each
/// candidate takes a further 7 µs, which the profile knows nothing of.
Observations slowRun(bool candidatesFollowRows)
{
    Random random(1);
    const auto observed = [&](Phase phase, const Effort& effort, double candidates) {
        const auto seconds = [&](CostGroup group) { return plainProfile().seconds(effort, group); };
        const double all = 3 * seconds(CostGroup::Tasks) + 2 * seconds(CostGroup::Reading)
                           + 5 * seconds(CostGroup::Joining) + 7e-6 * candidates;
        return Observation{phase, effort, all * random.between(0.97, 1.03), {candidates}};
    };
    Effort reading;
    reading[Cost::Task] = 10;
    reading[Cost::ReadRow] = 1e8;
    Observations observations{observed(Phase::Analyse, reading, 0)};
    for (int task = 0; task < 200; ++task) {
        Effort effort;
        effort[Cost::Task] = 1;
        effort[Cost::FetchRow] = random.between(0, 20'000) * static_cast<double>(task % 2);
        observations.push_back(
            observed(Phase::Join, effort,
                     candidatesFollowRows ? effort[Cost::FetchRow] / 10 : random.between(0, 1000)));
    }
    return observations;
}

class TestCalibration : public QObject {
    Q_OBJECT

private slots:
    void theCostsThatTheLogsShowAreFittedAndTheRestKept()
    {
        const Calibration calibration = calibrate(std::array{slowRun(false)}, plainProfile());
        for (const auto& [group, expected] :
             {std::pair(CostGroup::Tasks, 3.0), std::pair(CostGroup::Reading, 2.0),
              std::pair(CostGroup::Joining, 5.0)}) {
            QCOMPARE_LT(std::abs(factorOf(calibration, group).value_or(0) / expected - 1), 0.05);
        }
        QVERIFY(!factorOf(calibration, CostGroup::Shuffling));
        QCOMPARE(calibration.profile.microseconds[Cost::ShuffleRow],
                 plainProfile().microseconds[Cost::ShuffleRow]);
        QVERIFY(calibration.errorBefore > 0.3 && calibration.error < 0.03);
    }

    void aCostThatUnknownTestsCouldExplainIsKept()
    {
        const Calibration calibration = calibrate(std::array{slowRun(true)}, plainProfile());
        QVERIFY(factorOf(calibration, CostGroup::Tasks)
                && !factorOf(calibration, CostGroup::Joining));
    }

    void withoutAStudyPolygonsLeaveTheCostOfJoiningAlone()
    {
        REQUIRE_PUBLIC_DATA();
        const std::array logs{publicData("sedona/event-logs/range-join-balanced.zstd")};
        const Calibration calibration = calibrateFrom(logs, {}, {}, {}).calibration;
        QVERIFY(!factorOf(calibration, CostGroup::Joining));
        QVERIFY(!factorOf(calibration, CostGroup::Reading)); // a twentieth of a second of it
    }

    void aStudyLetsABroadcastBeLearntFrom()
    {
        REQUIRE_PUBLIC_DATA();
        const std::array logs{publicData("sedona/event-logs/range-join-balanced.zstd"),
                              publicData("sedona/event-logs/broadcast-index-join.zstd")};
        const Calibrated alone = calibrateFrom(logs, {}, {}, {});
        QCOMPARE(alone.calibration.joins, 1U);
        QCOMPARE(alone.findings.at(0).code, "unused-log");

        const Study study{.join = {{{publicData("joins/us-census/arealm.csv")},
                                    {publicData("joins/us-census/counties.shp")}},
                                   {Predicate::Within}}};
        const Calibration studied = calibrateFrom(logs, std::array{study}, {}, {}).calibration;
        QCOMPARE(studied.joins, 2U);
        QVERIFY(factorOf(studied, CostGroup::Joining));
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestCalibration)
#include "test_calibration.moc"
