#include "core/base/random.h"
#include "tests/ui/screen.h"
#include "ui/map/map_view.h"
#include "ui/option_words.h"
#include "ui/tabs/task_table.h"

#include <QAccessible>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>

using namespace skewscope;
using namespace skewscope::test;

namespace {

void click(QWidget* widget)
{
    QVERIFY(widget != nullptr && widget->isVisible() && widget->isEnabled());
    QTest::mouseClick(widget, Qt::LeftButton);
}

/// The window as a whole, and the controls of the join and the plan.
class TestWindow : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Demo m_demo;

private slots:
    void initTestCase() { m_demo = littleDemo(m_scratch); }

    void anAnalystGoesFromSkewToASavedAndExportedPlan()
    {
        Screen screen;
        const auto seconds = [&] { return screen.model.preview()->forecast.seconds; };
        click(screen.find<QAbstractButton>("Open a study card"));
        screen.choose(demoStudyFile(m_scratch.path("demo")));
        QVERIFY(screen.settle() && screen.find<QWidget>("skew")->isVisible());
        const double skewed = seconds();

        const auto* tasks = screen.find<TaskTable>();
        QTest::mouseClick(tasks->viewport(), Qt::LeftButton, {},
                          tasks->visualRect(tasks->model()->index(0, 0)).center());
        QVERIFY(screen.settle());
        QCOMPARE(screen.model.selection().cell(),
                 screen.find<MapView>("Map")->frame()->scene.slowestCell());
        VERIFY_CONTAINS(screen.find<QLabel>("Nearest city")->text(), "St. Petersburg");

        click(screen.find<QPushButton>("Tune button"));
        QVERIFY(screen.settle() && screen.model.isComplete());
        const Study tuned = screen.model.study();
        QCOMPARE_LT(seconds(), skewed / 2);

        screen.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(screen.settle());
        QCOMPARE(seconds(), skewed);
        click(screen.find<QWidget>("grid-side")->findChild<QPushButton*>("Apply"));
        QVERIFY(screen.settle());
        QCOMPARE(screen.model.preview()->plan.gridSide, Side::Right);

        screen.press(Qt::ALT | Qt::Key_4);
        const auto* plans = screen.find<QTableView>("Ranking");
        QTest::mouseClick(plans->viewport(), Qt::LeftButton, {},
                          plans->visualRect(plans->model()->index(0, 0)).center());
        QVERIFY(screen.settle() && screen.model.study() == tuned);

        click(screen.find<QPushButton>("Compare button"));
        QVERIFY(screen.settle());
        std::vector<double> compared;
        for (const MapView* view : screen.window.findChildren<MapView*>()) {
            if (view->isVisible()) {
                compared.push_back(view->frame()->scene.preview->forecast.seconds);
            }
        }
        std::ranges::sort(compared);
        QCOMPARE(compared, std::vector({seconds(), skewed}));

        screen.press(Qt::CTRL | Qt::Key_E);
        QVERIFY(screen.settle());
        click(screen.dialog()->findChild<QPushButton*>("Save…"));
        screen.choose(m_scratch.path("job.py"));
        QVERIFY(screen.settle());
        VERIFY_CONTAINS(QString::fromStdString(readFile(m_scratch.path("job.py"))),
                        "def pinned_grid(");
        QTest::keyClick(screen.dialog(), Qt::Key_Escape);

        screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
        screen.choose(m_scratch.path("tuned.study.json"));
        const double best = seconds();
        screen.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(!screen.model.hasInputs());
        click(screen.find<QAbstractButton>("tuned.study.json card"));
        QVERIFY(screen.settle() && screen.model.study() == tuned);
        QCOMPARE(seconds(), best);
    }

    void oneControlRemovesTheSkewAndTheConfigFollows()
    {
        const Screen screen(m_demo.full);
        QVERIFY(screen.settle());
        const QImage skewed = screen.find<MapView>("Map")->grab().toImage();

        QTest::keyClick(screen.find<QComboBox>("Grid from"), Qt::Key_Down);
        QVERIFY(!screen.find<QAction>("Copy config")->isEnabled());
        QVERIFY(screen.settle());
        QVERIFY(!std::ranges::contains(screen.model.preview()->findings, "skew", &Finding::code));
        QVERIFY(screen.find<MapView>("Map")->grab().toImage() != skewed);
        screen.trigger("Copy config");
        QVERIFY(screen.settle());
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "spatitionside");
    }

    void theLastPositionOfTheSliderWins()
    {
        const Screen screen(m_demo.small);
        QVERIFY(screen.settle());
        const auto joined = screen.model.joined();
        for (int step = 0; step < 24; ++step) {
            QTest::keyClick(screen.find<QSlider>("Partition slider"), Qt::Key_Right);
        }
        QVERIFY(screen.settle());
        QCOMPARE(screen.find<QSpinBox>("Partitions")->value(), 1024);
        QCOMPARE(screen.find<MapView>("Map")->frame()->scene.preview->plan.partitions, 1024U);
        QCOMPARE(screen.model.joined(), joined);
    }

    void aTuningLastsUntilWhatItDependsOnChanges()
    {
        Screen screen(m_demo.small);
        QVERIFY(screen.settle());
        screen.trigger("Tune");
        QVERIFY(screen.settle());
        screen.model.edit([](Study& study) { study.full.left.address.table = "cells"; });
        QVERIFY(screen.model.tuning());
        screen.find<QSpinBox>("Executors")->setValue(2);
        QVERIFY(!screen.model.tuning());
    }

    void aSelectedCellStaysWhileTheGridDoes()
    {
        Screen screen(m_demo.small);
        QVERIFY(screen.settle());
        screen.model.selection().select(5);
        screen.trigger("Run here");
        QVERIFY(screen.settle());
        QCOMPARE(screen.model.selection().cell(), 5U);
        QTest::keyClick(screen.find<QComboBox>("Grid"), Qt::Key_Down);
        QVERIFY(screen.settle() && !screen.model.selection().cell());
    }

    void aPlanThatSedonaRefusesLeavesTheMapAndNoConfig()
    {
        Study study = m_demo.small;
        study.plan.partitions = 9000;
        const Screen screen(study);
        QVERIFY(screen.settle());
        VERIFY_CONTAINS(screen.model.error(), "Sedona cannot build");
        QVERIFY(!screen.find<MapView>("Map")->frame()->scene.hasCells());
        QVERIFY(!screen.find<QAction>("Copy config")->isEnabled());
        screen.find<QSpinBox>("Partitions")->setValue(90);
        QVERIFY(screen.settle());
        QVERIFY(screen.find<MapView>("Map")->frame()->scene.hasCells());
    }

    void aClusterThatCannotRunATaskIsExplained()
    {
        const Screen screen(m_demo.small);
        screen.trigger("3 nodes of 8 cores: 7 executors of 2");
        screen.find<QSpinBox>("Cores each")->setValue(9);
        QVERIFY(screen.settle());
        VERIFY_CONTAINS(screen.model.error(), "does not fit a node of 8 cores");
    }

    void cancelledWorkCanBeTakenUpAgain()
    {
        Screen screen(m_demo.small);
        screen.trigger("Cancel");
        QVERIFY(screen.settle() && !screen.model.joined());
        screen.press(Qt::Key_F5);
        QVERIFY(screen.settle() && screen.model.isComplete());

        screen.trigger("Tune");
        screen.trigger("Cancel");
        QVERIFY(screen.settle() && screen.model.isComplete() && !screen.model.tuning());
    }

    void changesWhileTheFilesAreReadAllTakeEffect()
    {
        const Screen screen(m_demo.small);
        QTest::keyClick(screen.find<QComboBox>("Predicate"), Qt::Key_Down);
        screen.find<QSpinBox>("Executors")->setValue(200);
        QVERIFY(screen.settle());
        QCOMPARE(screen.model.joined()->workload.condition.predicate, Predicate::Intersects);
        VERIFY_CONTAINS(screen.find<QLabel>("Job")->text(), "800 cores");
    }

    void anInputSwappedInMidRunLeavesNothingOfTheOldOne()
    {
        Screen screen(m_demo.small);
        QVERIFY(screen.settle());
        screen.model.selection().select(1);
        screen.trigger("Replace right");
        screen.trigger("Tune");
        screen.choose(m_scratch.write("two.csv", "lon,lat\n37.6,55.7\n30.3,59.9\n"));
        QVERIFY(screen.settle());
        QCOMPARE(screen.model.joined()->pairs, 2U);
        QVERIFY(!screen.model.tuning() && !screen.model.selection().cell());
        QCOMPARE(screen.find<MapView>("Map")->frame()->scene.ground.joined, screen.model.joined());
    }

    /// This is for the sanitizers most of all.
    void itTakesAnyActionsInMidRunAndClosesAtOnce()
    {
        const QStringList actions{
            "Tune",         "Run here",  "Cancel",   "Go on",
            "Undo",         "Redo",      "Compare",  "Zoom to the slowest task",
            "Timeline tab", "Tasks tab", "Data tab", "Read the inputs again"};
        for (std::uint64_t seed = 0; seed < 6; ++seed) {
            Random random(seed);
            Screen screen(m_demo.small);
            for (int step = 0; step < 25; ++step) {
                QTest::qWait(static_cast<int>(random.bits() % 30));
                screen.trigger(actions[static_cast<int>(random.bits() % 12)]);
                if (step % 5 == 0) {
                    screen.find<QSpinBox>("Partitions")->setValue(1 + step * 20);
                }
            }
            screen.trigger("Tune");
            if (!screen.window.close()) {
                click(screen.dialog<QMessageBox>()->button(QMessageBox::Discard));
            }
            QTRY_VERIFY(!screen.window.isVisible());
            QVERIFY(!screen.model.isBusy() && screen.model.error().isEmpty());
        }
    }

    void everyViewFitsTheLeastWindowAndNamesWhatTakesTheKeys()
    {
        const Screen screen(m_demo.full);
        for (const char* tab : {"Tasks", "Timeline", "Sweep", "Plans", "Data", "Spark log"}) {
            screen.trigger(QString("%1 tab").arg(tab));
            QVERIFY(screen.settle());
            QCOMPARE(screen.window.size(), QSize(1280, 720));
            for (QWidget* widget : screen.window.findChildren<QWidget*>()) {
                if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0
                    && widget->focusProxy() == nullptr) {
                    QVERIFY2(!QAccessible::queryAccessibleInterface(widget)
                                  ->text(QAccessible::Name)
                                  .isEmpty(),
                             qPrintable(widget->metaObject()->className() + widget->objectName()));
                }
            }
        }
    }

    void theRewriteButtonLooksLikeTheChoicesRoundIt()
    {
        const Screen screen(m_demo.small);
        QVERIFY(screen.settle());
        auto* rewrite = screen.find<QPushButton>("Rewrite");
        QComboBox plain(rewrite->parentWidget());
        plain.addItem(rewrite->text());
        plain.resize(rewrite->size());
        QCOMPARE(rewrite->grab().toImage(), plain.grab().toImage());
    }

    void noTwoActionsShareAShortcut()
    {
        const Screen screen;
        QSet<QKeySequence> taken;
        for (const QAction* action : screen.window.findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
                taken.insert(keys);
            }
        }
    }

    void messagesNameTheWindowsFieldsAndNotOptions()
    {
        QCOMPARE(inWindowWords("take a sample with --right-sample 0.2, or one region with --box"),
                 "take a sample with “Sample” = 0.2 in the right input's settings, or one region "
                 "with “Box” in the join's settings");
    }
};

} // namespace

QTEST_MAIN(TestWindow)
#include "test_window.moc"
