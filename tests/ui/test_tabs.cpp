#include "core/report/log_report.h"
#include "tests/ui/screen.h"
#include "ui/map/map_panel.h"
#include "ui/tabs/charts/histogram.h"
#include "ui/tabs/charts/line_chart.h"
#include "ui/tabs/charts/timeline.h"
#include "ui/tabs/tabs.h"
#include "ui/tabs/task_table.h"
#include "ui/verdict/verdict_panel.h"
#include "ui/widgets/figures_table.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QSignalSpy>

using namespace skewscope;
using namespace skewscope::test;

namespace {

/// A window whose tabs' item models are all under test.
struct TabScreen : Screen {
    TabScreen()
    {
        for (const DenseTable* table : tabs().findChildren<DenseTable*>()) {
            new QAbstractItemModelTester(table->model(), table->model());
        }
    }

    explicit TabScreen(const Study& study)
        : TabScreen()
    {
        model.open(study);
    }

    Tabs& tabs() const { return *find<Tabs>(); }

    template <typename Widget>
    Widget& get(const QString& name = {}) const
    {
        return *tabs().findChild<Widget*>(name);
    }

    QString text(const QString& label) const { return get<QLabel>(label).text(); }

    void click(const QString& button) const
    {
        // One that has just appeared may not have been laid out.
        auto& target = get<QAbstractButton>(button);
        QTRY_VERIFY2(!target.visibleRegion().isEmpty(), qPrintable(button));
        QTest::mouseClick(&target, Qt::LeftButton);
    }

    bool turnTo(const QString& tab) const
    {
        trigger(tab + " tab");
        return settle();
    }

    /// As a user does, so that the window leaves its start page.
    bool openLog(const std::filesystem::path& path)
    {
        press(Qt::CTRL | Qt::Key_L);
        choose(path);
        return settle();
    }
};

QString textAt(const QTableView& table, int row, int column)
{
    return table.model()->index(row, column).data().toString();
}

QPoint centreOf(const QTableView& table, int row)
{
    return table.visualRect(table.model()->index(row, 0)).center();
}

Study censusStudy()
{
    return {.join = {{{publicData("joins/us-census/arealm.csv")},
                      {publicData("joins/us-census/counties.shp")}},
                     {Predicate::Within}}};
}

/// Of a join of two cells, which took 1 s and 9 s.
std::string logWithCells()
{
    const auto stage = [](std::string_view event) {
        return std::format(
            "{{'Event': 'SparkListenerStage{}', 'Stage Info': {{'Stage ID': 1, 'Stage Name': "
            "'<b>count', 'Number of Tasks': 2, 'Submission Time': 1000, 'Completion Time': 10000, "
            "'RDD Info': [{{'Name': 'ZippedPartitionsRDD2', 'Callsite': 'JoinQuery', 'Number of "
            "Partitions': 2}}]}}}}\n",
            event);
    };
    const auto task = [](int id, int end) {
        return std::format("{{'Event': 'SparkListenerTaskEnd', 'Stage ID': 1, 'Task Info': {{'Task "
                           "ID': {0}, 'Index': {0}, 'Launch Time': 1000, 'Finish Time': {1}}}, "
                           "'Task End Reason': {{'Reason': 'Success'}}}}\n",
                           id, end);
    };
    return asJson("{'Event': 'SparkListenerJobStart', 'Stage IDs': [0], 'Properties': "
                  "{'skewscope.cells': '[Env[30 : 40, 50 : 60], Env[40 : 50, 50 : 60]]'}}\n"
                  + stage("Submitted") + task(0, 2000) + task(1, 10'000) + stage("Completed"));
}

class TestTabs : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Demo m_demo;

private slots:
    void initTestCase() { m_demo = littleDemo(m_scratch); }

    void aCellPickedAnywhereLightsUpEverywhere()
    {
        TabScreen screen(m_demo.full);
        QVERIFY(screen.settle());
        StudySelection& selection = screen.model.selection();
        const std::size_t slowest = slowestOf(screen.model.preview()->forecast.taskSeconds());
        const auto& table = screen.get<TaskTable>();
        auto& histogram = screen.get<Histogram>("Tasks by time");
        const TimeBins& bins = histogram.bins();
        QCOMPARE(screen.text("Tasks caption"), "Forecast from a sample");

        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, centreOf(table, 0));
        QCOMPARE(selection.cell(), slowest);
        QCOMPARE(histogram.litBin(), bins.binOf(bins.percentiles().max()));

        const std::size_t usual = bins.binOf(bins.percentiles().median());
        for (const std::size_t turn : {0U, 1U}) {
            QTest::mouseClick(&histogram, Qt::LeftButton, {},
                              histogram.barOf(usual).center().toPoint());
            QCOMPARE(selection.cell(), bins.tasksIn(usual)[turn].id);
        }
        QCOMPARE(textAt(table, table.currentIndex().row(), 0).toULong(), selection.cell());
        QVERIFY(table.viewport()->rect().contains(centreOf(table, table.currentIndex().row())));
        QTest::keyClick(&histogram, Qt::Key_Right);
        QCOMPARE_GT(histogram.litBin(), usual);

        QVERIFY(screen.turnTo("Timeline"));
        auto& timeline = screen.get<Timeline>();
        const QRectF bar = timeline.barOf(slowest);
        const QPoint end(qRound(bar.right()) - 2, static_cast<int>(bar.center().y()));
        VERIFY_CONTAINS(timeline.tipAt(end), QString("Join, task %1").arg(slowest));
        QTest::mouseMove(&timeline, end);
        QTRY_COMPARE(selection.hoveredCell(), slowest);
        QCOMPARE(table.hoveredRow(), 0);
        QTest::mouseClick(&timeline, Qt::LeftButton, {}, end);
        QCOMPARE(table.currentIndex().row(), 0);
        QTest::keyClick(&timeline, Qt::Key_Down);
        QCOMPARE(table.currentIndex().row(), 1);

        selection.clear();
        QVERIFY(!table.selectionModel()->hasSelection() && !histogram.litBin());
    }

    void enterRevealsACellAndSortingKeepsIt()
    {
        TabScreen screen(m_demo.full);
        QVERIFY(screen.settle());
        auto& table = screen.get<TaskTable>();
        const QSignalSpy revealed(&screen.model.selection(), &StudySelection::revealed);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, centreOf(table, 1));
        QTest::keyClick(&table, Qt::Key_Up);
        QTest::keyClick(&table, Qt::Key_Return);
        const std::size_t slowest = slowestOf(screen.model.preview()->forecast.taskSeconds());
        QCOMPARE(revealed.size(), 1);
        QCOMPARE(revealed[0][0].value<Box>(), screen.model.preview()->grid.cells[slowest].bounds);

        QTest::mouseClick(table.horizontalHeader()->viewport(), Qt::LeftButton, {}, {10, 5});
        QVERIFY(screen.settle());
        QCOMPARE(textAt(table, 2, 0), "2");
        QCOMPARE(screen.model.selection().cell(), slowest);
        QCOMPARE(table.currentIndex().row(), static_cast<int>(slowest));

        table.setFocus();
        screen.press(Qt::Key_BracketRight);
        QVERIFY(screen.settle());
        QCOMPARE(table.currentIndex().row(), 0);
    }

    void measuredTimesShowUntilThePlanChanges()
    {
        TabScreen screen(m_demo.small);
        screen.model.runHere();
        QVERIFY(screen.settle());
        auto& table = screen.get<TaskTable>();
        const auto& histogram = screen.get<Histogram>("Tasks by time");
        constexpr int measured = std::to_underlying(TaskFigure::Measured);
        QVERIFY(!table.isColumnHidden(measured));
        QCOMPARE(textAt(screen.get<FiguresTable>("Percentiles"), 1, 0), "Measured here");
        const Preview preview = *screen.model.preview();
        QCOMPARE(histogram.bins().percentiles().max(),
                 preview.measurement.value_or(Measurement()).percentiles.max());
        screen.click("Show Forecast");
        QCOMPARE(histogram.bins().percentiles().max(), preview.forecast.percentiles.max());

        table.sortByColumn(measured, Qt::AscendingOrder);
        screen.model.edit([](Study& study) { study.plan.partitions = 40; });
        QCOMPARE(screen.text("Tasks caption"), "Out of date");
        QVERIFY(screen.settle());
        QVERIFY(table.isColumnHidden(measured));
        QCOMPARE(textAt(table, 0, 0).toULong(),
                 slowestOf(screen.model.preview()->forecast.taskSeconds()));
    }

    void aBroadcastSaysThatItHasNoCells()
    {
        Study study = m_demo.small;
        study.plan.broadcast = Broadcast::Left;
        TabScreen screen(study);
        QVERIFY(screen.settle());
        VERIFY_CONTAINS(screen.text("No cells"), "Every executor holds all of rectangles");
        QTest::keyClick(&screen.get<Histogram>("Tasks by time"), Qt::Key_Down);
        QTest::keyClick(&screen.get<Histogram>("Tasks by time"), Qt::Key_Return);
        QCOMPARE(screen.model.selection().cell(), std::nullopt);

        screen.click("Use a grid instead");
        QVERIFY(screen.settle());
        QVERIFY(screen.get<TaskTable>().isVisible());
        QCOMPARE_GE(screen.model.preview()->plan.partitions, study.cluster.layout().slotCount());
    }

    void aClickAdoptsACountOfExecutors()
    {
        const TabScreen screen(m_demo.full);
        QVERIFY(screen.turnTo("Timeline"));
        auto& chart = screen.get<LineChart>("Job time by executors");
        QTest::mouseClick(&chart, Qt::LeftButton, {},
                          chart.placeOf(chart.curves().lines.at(0).dots.at(4)).toPoint());
        QCOMPARE(screen.model.study().cluster.executors, 400U);
        QVERIFY(screen.settle());
        QTest::keyClick(&chart, Qt::Key_Left);
        QTest::keyClick(&chart, Qt::Key_Return);
        QCOMPARE(screen.model.study().cluster.executors, 200U);

        screen.click("Show Stages");
        QVERIFY(screen.get<FiguresTable>("Stages").isVisible());
        QCOMPARE(textAt(screen.get<FiguresTable>("Stages"), 5, 0), "Shuffle events");
        screen.click("Show Memory");
        QCOMPARE(textAt(screen.get<FiguresTable>("Memory"), 0, 0), "Executor's heap");
    }

    void aPlanIsAdoptedFromTheRankingOrTheSweep()
    {
        TabScreen screen(m_demo.small);
        QVERIFY(screen.turnTo("Plans"));
        screen.click("Tune from Plans");
        QCOMPARE(screen.text("Plans notice"), "Tuning…");
        screen.trigger("Tasks tab");
        QVERIFY(screen.settle());
        auto& ranking = screen.get<FiguresTable>("Ranking");
        QVERIFY(ranking.isVisible());
        QCOMPARE(ranking.currentIndex().row(), 0);

        QTest::mouseClick(ranking.viewport(), Qt::LeftButton, {}, centreOf(ranking, 1));
        QVERIFY(screen.model.study().plan == screen.model.tuning()->plans.at(1).study.plan);
        QTest::keyClick(&ranking, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClick(&ranking, Qt::Key_Return);
        QVERIFY(screen.model.study() == m_demo.small);

        QVERIFY(screen.turnTo("Sweep"));
        screen.click("Show Slowest task");
        auto& chart = screen.get<LineChart>("Plans by N");
        const Trial trial = screen.model.tuning()->sweep.at(2).at(1);
        const Curves::Dot dot = chart.curves().lines.at(2).dots.at(1);
        QCOMPARE(dot.value, trial.slowestSeconds);
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.placeOf(dot).toPoint());
        QVERIFY(screen.model.study().plan == trial.settings);
        QCOMPARE(chart.curves().current.value_or(Curves::Current()).value, dot.value);

        screen.model.edit([](Study& study) { study.cluster.executors = 3; });
        QVERIFY(screen.get<QAbstractButton>("Tune from Sweep").isVisible());
    }

    void onlyATuningMakesThePlansWait()
    {
        TabScreen screen(m_demo.full);
        QVERIFY(screen.turnTo("Plans"));
        screen.model.runHere();
        QVERIFY(screen.model.isBusy() && !screen.model.isTuning());
        QVERIFY(screen.get<QAbstractButton>("Tune from Plans").isVisible());
        screen.model.tune();
        QCOMPARE(screen.text("Plans notice"), "Tuning…");
        screen.model.cancel();
        QVERIFY(screen.get<QAbstractButton>("Tune from Plans").isVisible());
    }

    void theRankingSaysThatItsTimesAreMeans()
    {
        TabScreen screen(m_demo.small);
        QVERIFY(screen.settle());
        const double before = screen.model.preview()->forecast.seconds;
        screen.model.tune();
        QVERIFY(screen.settle());
        const QAbstractItemModel& plans = *screen.get<FiguresTable>("Ranking").model();
        QCOMPARE(plans.headerData(1, Qt::Horizontal).toString(), "Mean job");
        VERIFY_CONTAINS(plans.index(plans.rowCount() - 1, 1).data(Qt::ToolTipRole).toString(),
                        ("which takes " + formatSeconds(before)).c_str());
    }

    void hiddenTabsKeepNoRowsAlive()
    {
        TabScreen screen(m_demo.small);
        QVERIFY(screen.settle() && screen.turnTo("Timeline") && screen.turnTo("Plans"));
        const std::weak_ptr<const Preview> preview = screen.model.preview();
        screen.model.open(m_demo.full);
        QTRY_VERIFY_WITH_TIMEOUT(preview.expired(), 60'000);
    }

    void aLogOpensWithNoStudyAndGivesTheMapItsCells()
    {
        TabScreen screen;
        QVERIFY(screen.openLog(m_scratch.write("cells.log", logWithCells())));
        const auto& stages = screen.get<FiguresTable>("Logged stages");
        QVERIFY(stages.isVisible());
        QCOMPARE(textAt(stages, 0, 0), "1 <b>count");
        QVERIFY(screen.model.loggedCells());
        QCOMPARE(screen.model.loggedCells()->seconds, (std::vector{1.0, 9.0}));

        screen.click("Show Joins");
        QVERIFY(screen.get<QLabel>("No forecast").isVisible());
        VERIFY_CONTAINS(screen.text("No forecast"), "Open this job's study");
        const QSignalSpy revealed(&screen.model.selection(), &StudySelection::revealed);
        QTest::keyClick(&screen.get<Histogram>("Tasks by actual time"), Qt::Key_Down);
        QTest::keyClick(&screen.get<Histogram>("Tasks by actual time"), Qt::Key_Return);
        QCOMPARE(revealed.at(0).at(0).value<Box>(), Box(40, 50, 50, 60));

        screen.tabs().openLog(m_scratch.write("notes.txt", "no events\n"));
        QVERIFY(screen.settle());
        VERIFY_CONTAINS(screen.text("Spark log notice"), "notes.txt");
        screen.click("Back to the open log");
        VERIFY_CONTAINS(screen.text("Log summary"), "cells.log");

        const QSignalSpy closed(&screen.tabs(), &Tabs::logClosed);
        screen.trigger("Close the log");
        QVERIFY(!screen.model.loggedCells() && closed.size() == 1);
    }

    void aLogAloneTakesTheRoomOfWhatItLacksAndAStudyGetsItBack()
    {
        TabScreen screen(m_demo.small);
        QVERIFY(screen.settle());
        const auto& map = *screen.find<MapPanel>();
        const auto& verdict = *screen.find<VerdictPanel>();
        const QSize usual = map.size();
        screen.model.open(Study());

        const std::string log = logWithCells();
        const std::string withoutCells = log.substr(log.find('\n') + 1);
        QVERIFY(screen.openLog(m_scratch.write("plain.log", withoutCells)));
        QVERIFY(!map.isVisible() && !verdict.isVisible());
        QTRY_COMPARE_GT(screen.tabs().height(), 3 * screen.window.height() / 4);
        QVERIFY(screen.openLog(m_scratch.write("cells.log", logWithCells())));
        QVERIFY(map.isVisible() && !verdict.isVisible());
        QTRY_COMPARE(map.width(), screen.window.width());

        screen.model.open(m_demo.small);
        QVERIFY(screen.settle() && verdict.isVisible());
        QTRY_COMPARE(map.size(), usual);
    }

    void closingTakesTheLogAwayToo()
    {
        TabScreen screen;
        QVERIFY(screen.openLog(m_scratch.write("cells.log", logWithCells())));
        QVERIFY(screen.model.loggedCells());
        screen.press(Qt::CTRL | Qt::Key_W);
        QTRY_VERIFY(!screen.tabs().isVisible());
        QVERIFY(!screen.model.loggedCells());
    }

    void aLogIsSetBesideTheStudyAsOnTheCommandLine()
    {
        REQUIRE_PUBLIC_DATA();
        const std::filesystem::path log = publicData("sedona/event-logs/range-join-skewed.zstd");
        TabScreen screen(censusStudy());
        QVERIFY(screen.turnTo("Spark log"));
        screen.click("Open a log file");
        screen.choose(log);
        QVERIFY(screen.settle());
        const auto& comparison = screen.get<FiguresTable>("Forecast and actual");
        QVERIFY(comparison.isVisible());
        QCOMPARE(textAt(comparison, 0, 0), "Job");
        VERIFY_CONTAINS(screen.text("Logged join: Plan"), "arealm");

        screen.trigger("Copy the report");
        QVERIFY(screen.settle());
        QCOMPARE(QApplication::clipboard()->text().toStdString(),
                 textReport(lookBack(log, censusStudy(), {})));

        screen.model.edit(
            [](Study& study) { std::swap(study.join.inputs.left, study.join.inputs.right); });
        QVERIFY(screen.settle());
        screen.click("Show Findings");
        QTRY_VERIFY(screen.get<QWidget>("The log's findings").findChild<QWidget*>("other-data"));
    }

    void aProfileIsFittedSavedAndUsed()
    {
        REQUIRE_PUBLIC_DATA();
        const std::array logs{publicData("sedona/event-logs/range-join-balanced.zstd"),
                              publicData("sedona/event-logs/broadcast-index-join.zstd")};
        const TabScreen screen(censusStudy());
        screen.tabs().openLog(logs[0]);
        QVERIFY(screen.settle());
        screen.click("Show Calibrate");
        screen.trigger("Add a log file…");
        screen.choose(logs[1]);
        screen.trigger("It has no study");
        screen.click("Fit");
        QVERIFY(screen.settle());
        VERIFY_CONTAINS(screen.text("Fit: Fitted to"), "of 1 join");
        QVERIFY(screen.get<QWidget>("unused-log").isVisible());

        screen.trigger("It ran the open study");
        screen.click("Fit");
        QVERIFY(screen.settle());
        screen.click("Use the profile");
        screen.choose(m_scratch.path("cluster.json"));
        QVERIFY(screen.settle());
        QCOMPARE(screen.model.preview()->study.profile, m_scratch.path("cluster.json"));
        QCOMPARE(readFile(m_scratch.path("cluster.json")),
                 calibrateFrom(logs, std::array{censusStudy()}, {}, {}).calibration.profile.text());
    }

    void aLogWithNothingToLearnSaysSo()
    {
        REQUIRE_PUBLIC_DATA();
        TabScreen screen;
        QVERIFY(screen.openLog(publicData("spark-logs/eventlog_v2_local-1623876083964/"
                                          "events_2_local-1623876083964.zstd")));
        VERIFY_CONTAINS(screen.text("Log summary"), "eventlog_v2_local");
        screen.click("Show Calibrate");
        screen.click("Fit");
        QVERIFY(screen.settle());
        VERIFY_CONTAINS(screen.text("Calibration notice"), "no log has a Sedona join");
    }
};

} // namespace

QTEST_MAIN(TestTabs)
#include "test_tabs.moc"
