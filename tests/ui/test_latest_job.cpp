#include "ui/model/latest_job.h"

#include <QSignalSpy>
#include <QTest>

#include <latch>

using namespace skewscope;

namespace {

/// Work that ends only when it is stopped.
auto endless(std::latch& started)
{
    return [&started](const Progress& progress) {
        started.count_down();
        while (!progress.cancelled()) {
            std::this_thread::yield();
        }
        return -1;
    };
}

class TestLatestJob : public QObject {
    Q_OBJECT

private slots:
    void onlyTheLatestRequestIsDelivered()
    {
        std::latch started(1);
        LatestJob job;
        QList<int> delivered;
        const auto deliver = [&](int result) { delivered.append(result); };
        job.start(endless(started), deliver);
        started.wait();
        for (int request = 1; request <= 100; ++request) {
            job.start([request](const Progress& /*progress*/) { return request; }, deliver);
        }
        QTRY_VERIFY(!job.isBusy());
        QCOMPARE(delivered, QList{100});
    }

    void aFailureBecomesAMessage()
    {
        LatestJob job;
        QSignalSpy failures(&job, &LatestJob::failed);
        job.start([](const Progress& /*progress*/) -> int { throw Error("out of luck"); },
                  [](int /*result*/) { QFAIL("delivered"); });
        QVERIFY(failures.wait());
        QCOMPARE(failures.front().front().toString(), "out of luck");
    }

    void closingStopsTheWorkAndDeliversNothing()
    {
        std::latch started(1);
        bool delivered = false;
        {
            LatestJob job;
            job.start(endless(started), [&](int /*result*/) { delivered = true; });
            started.wait();
        }
        QCoreApplication::processEvents();
        QVERIFY(!delivered);
    }
};

} // namespace

QTEST_GUILESS_MAIN(TestLatestJob)
#include "test_latest_job.moc"
