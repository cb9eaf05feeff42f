#include "core/study/study_file.h"
#include "tests/support/layers.h"
#include "tests/support/tables.h"
#include "tests/ui/screen.h"
#include "ui/dialogs/code_view.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/export_formats.h"
#include "ui/dialogs/settings_dialogs.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTableWidget>
#include <QTreeWidget>

using namespace skewscope;
using namespace skewscope::test;
namespace fs = std::filesystem;

namespace {

/// A screen, and the hands that work the dialog on top of it. Each waits for what it set going.
struct Desk : Screen {
    using Screen::Screen;

    template <typename Widget>
    Widget* in(const QString& name) const
    {
        return dialog()->findChild<Widget*>(name);
    }

    bool isAsking() const { return settle() && QApplication::activeModalWidget() != nullptr; }
    QString label(const QString& name) const { return in<QLabel>(name)->text(); }
    bool offers(const QString& button) const { return in<QPushButton>(button)->isEnabled(); }
    QString exported() const { return in<CodeView>("Exported text")->toPlainText(); }

    void run(const QString& action) const
    {
        QVERIFY(settle());
        trigger(action);
        QVERIFY(settle());
    }

    void type(const QString& field, const QString& text) const
    {
        auto* edit = in<QLineEdit>(field);
        QVERIFY(edit->isVisible());
        edit->clear();
        QTest::keyClicks(edit, text);
        QVERIFY(settle());
    }

    void click(const QString& name) const
    {
        auto* button = in<QAbstractButton>(name);
        QVERIFY(button->isVisible() && button->isEnabled());
        QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
        QVERIFY(settle());
    }

    void pick(const QString& name, const QString& item) const
    {
        auto* combo = in<QComboBox>(name);
        const int wanted = combo->findText(item);
        QVERIFY(combo->isVisible() && wanted >= 0);
        while (combo->currentIndex() != wanted) {
            QTest::keyClick(combo, combo->currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
        }
        QVERIFY(settle());
    }

    void pickFormat(const QString& name) const
    {
        auto* list = in<QListWidget>("Export format");
        const QListWidgetItem* item = list->findItems(name, Qt::MatchExactly).front();
        list->scrollToItem(item);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualItemRect(item).center());
        QVERIFY(settle());
    }

    void chooseAfter(const QString& button, const fs::path& path) const
    {
        click(button);
        choose(path);
        QVERIFY(settle());
    }

    void escape() const
    {
        QTest::keyClick(dialog(), Qt::Key_Escape);
        QVERIFY(settle());
    }
};

class TestDialogs : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Study m_small;

    Study withRight(const fs::path& path) const
    {
        Study study = m_small;
        study.join.inputs.right = {path};
        return study;
    }

    Study withGrid(GridType grid) const
    {
        Study study = m_small;
        study.plan.grid = grid;
        return study;
    }

    QString textOf(const std::string& name) const
    {
        return QString::fromStdString(readFile(m_scratch.path(name)));
    }

private slots:
    void initTestCase()
    {
        m_small = writeDemo(m_scratch.path("demo"), {60'000, 2000}, 1, Existing::Refuse, {}).small;
    }

    void everyFormatShowsWhatItSaves()
    {
        const Desk desk(m_small);
        desk.run("Export…");
        for (int number = 0; const ExportFormat& format : exportFormats()) {
            desk.pickFormat(format.name);
            const std::string name = std::format("{}-{}", number++, format.fileName.toStdString());
            desk.chooseAfter("Save…", m_scratch.path(name));
            VERIFY_CONTAINS(desk.label("Outcome"), "Saved");
            if (format.kind == ExportFormat::Kind::CellsTable) {
                QVERIFY(!desk.offers("Copy") && desk.exported().contains("forecast_seconds"));
                QCOMPARE(load({m_scratch.path(name)}).size(),
                         desk.model.preview()->grid.cells.size());
            } else {
                desk.click("Copy");
                QCOMPARE(QApplication::clipboard()->text(), textOf(name));
                QCOMPARE(desk.exported(), excerptOf(readFile(m_scratch.path(name))));
            }
        }
    }

    void theJobsOptionsReachItsTextAndThenTheStudy()
    {
        const Desk desk(m_small);
        desk.run("Export…");
        desk.pickFormat("SQL");
        desk.type("Right table", "lake.events");
        desk.type("Group by", "region");
        desk.type("Result table", "by_region");
        desk.pick("Sedona", "1.7.2");
        for (const char* part : {"`lake`.`events`", "GROUP BY", "by_region", "Sedona 1.7.2"}) {
            VERIFY_CONTAINS(desk.exported(), part);
        }
        desk.type("Spark", "2.4");
        VERIFY_CONTAINS(desk.label("Problem"), "was built for Spark");
        QVERIFY(!desk.offers("Copy") && !desk.offers("Save…"));
        desk.type("Spark", "3.4");
        desk.escape();
        const Study& study = desk.model.study();
        QCOMPARE(study.full.right.address.table, "lake.events");
        QCOMPARE(study.groupBy, Names{"region"});
        QVERIFY(study.software == (Software{{7, 2}, "3.4"}));

        desk.run("Copy config");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "by_region");
    }

    void aFormatThatCannotHoldThePlanSaysSoAndCanBeTunedFor()
    {
        const Desk desk(withGrid(GridType::Pinned));
        desk.run("Copy config");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "def pinned_grid(");
        desk.run("Export…");
        QCOMPARE(desk.in<QListWidget>("Export format")->currentItem()->text(), "PySpark");
        desk.pickFormat("SQL");
        VERIFY_CONTAINS(desk.label("Problem"), "SQL cannot pin a grid");
        QVERIFY(desk.exported().isEmpty() && !desk.offers("Save…"));
        desk.click("Tune for this format");
        QVERIFY(!desk.model.preview()->plan.isPinned());
        QVERIFY(desk.offers("Save…") && desk.label("Problem").isEmpty());
    }

    void aStalePlanIsNeverOffered()
    {
        Desk desk(m_small);
        desk.run("Export…");
        desk.model.edit([](Study& study) { study.plan.gridSide = Side::Right; });
        QVERIFY(!desk.offers("Copy") && !desk.offers("Save…"));
        QVERIFY(!desk.find<QAction>("Copy config")->isEnabled());
        QVERIFY(desk.settle());
        VERIFY_CONTAINS(desk.exported(), "spark.sedona.join.spatitionside right\n");

        desk.model.edit([](Study& study) { study.plan.partitions = 900'000; });
        QVERIFY(desk.settle());
        VERIFY_CONTAINS(desk.label("Problem"), "There is no plan to export");
        QVERIFY(!desk.offers("Copy"));
    }

    void theReportOfATunedStudyHasBeforeAndAfter()
    {
        Study study = m_small;
        study.full.right.rows = 5'000'000'000;
        const Desk desk(study);
        desk.run("Tune");
        desk.run("Export…");
        desk.pickFormat("Report");
        desk.click("Copy");
        const QString hidden = QApplication::clipboard()->text();
        QVERIFY(hidden.contains(">Before <") && hidden.contains(">After <"));
        desk.click("Show places");
        desk.click("Copy");
        QVERIFY(QApplication::clipboard()->text() != hidden);
    }

    void anExportNeverReplacesAnInput()
    {
        const std::string rows = "lon,lat\n37.6,55.7\n";
        const fs::path input = m_scratch.write("precious.csv", rows);
        const Desk desk(withRight(input));
        desk.run("Export…");
        for (const char* format : {"spark-submit", "Cells as GeoParquet", "Sampler"}) {
            desk.pickFormat(format);
            desk.click("Save…");
            desk.dialog<QFileDialog>()->setOption(QFileDialog::DontConfirmOverwrite);
            desk.choose(input);
            QVERIFY(desk.settle());
            VERIFY_CONTAINS(desk.label("Problem"), "it is an input");
            QCOMPARE(readFile(input), rows);
        }
    }

    void anExportNeverReplacesTheStudysFile()
    {
        const fs::path file =
            m_scratch.write("own.study.json", studyText(m_small, m_scratch.path("")));
        const std::string text = readFile(file);
        Desk desk;
        desk.model.open([&](const Progress& /*progress*/) { return Opened{m_small, file}; });
        desk.run("Export…");
        for (const char* format : {"spark-submit", "Sampler"}) {
            desk.pickFormat(format);
            desk.click("Save…");
            desk.dialog<QFileDialog>()->setOption(QFileDialog::DontConfirmOverwrite);
            desk.choose(file);
            QVERIFY(desk.settle());
            VERIFY_CONTAINS(desk.label("Problem"), "it is an input");
            QCOMPARE(readFile(file), text);
        }
    }

    void theSamplerNeedsNoStudy()
    {
        const Desk desk;
        desk.run("Export…");
        desk.type("Sampled left table", "geo.zones");
        desk.pick("Sampled predicate", "dwithin");
        QVERIFY(!desk.offers("Copy"));
        desk.type("Sampled distance", "500m");
        VERIFY_CONTAINS(desk.exported(), "geo.zones");
        desk.pickFormat("PySpark");
        VERIFY_CONTAINS(desk.label("Problem"), "Open a study");
    }

    void anExcerptKeepsTheStartAndTheEndOfALargeText()
    {
        std::string text = std::string(100'000, 'x') + "\n";
        for (int line = 0; line < 50'000; ++line) {
            text += std::format("line {}\n", line);
        }
        const QString excerpt = excerptOf(text);
        QCOMPARE_LT(excerpt.size(), 10'000);
        QVERIFY(excerpt.contains("x…\nline 0\n") && excerpt.endsWith("line 49999\n"));
        VERIFY_CONTAINS(excerpt, "49,502 lines left out");
    }

    void aConfigIsCheckedByLineWithNoStudy()
    {
        Desk desk;
        const std::string filler(60'000, '\n');
        pasteConfig(desk.model, desk.window,
                    m_scratch.write("job.conf", filler + "spark.sedona.join.gridtype zorder\n"));
        QTRY_COMPARE(desk.label("Tally"), "1 error.");
        auto* findings = desk.in<QListWidget>("Findings by line");
        QTest::mouseClick(findings->viewport(), Qt::LeftButton, {},
                          findings->visualItemRect(findings->item(0)).center());
        auto* text = desk.in<CodeView>("Pasted text");
        QCOMPARE(text->textCursor().blockNumber(), 60'000);
        QTest::keyClicks(text, "spark.sedona.join.gridtype quadtree");
        QVERIFY(desk.settle());
        QCOMPARE(desk.label("Tally"), "Nothing is amiss.");
        QVERIFY(!desk.offers("Adopt"));

        desk.chooseAfter("Load a file…", m_small.join.inputs.left.path);
        VERIFY_CONTAINS(desk.label("Problem"), "it is not text");
        VERIFY_CONTAINS(text->toPlainText(), "quadtree");
    }

    void adoptingAConfigMakesTheChangesThatWereShown()
    {
        Desk desk(m_small);
        pasteConfig(desk.model, desk.window);
        QApplication::clipboard()->setText(
            "spark-submit --num-executors 9 --conf spark.sedona.join.gridtype=quadtree");
        QTest::keySequence(desk.in<CodeView>("Pasted text"), QKeySequence::Paste);
        QVERIFY(desk.settle());
        const auto* changes = desk.in<QTreeWidget>("Changes");
        QCOMPARE(changes->topLevelItemCount(), 2);
        QCOMPARE(changes->topLevelItem(0)->text(1), "kdbtree");
        QCOMPARE(changes->topLevelItem(1)->text(2), "9");

        desk.click("Adopt");
        Study expected = withGrid(GridType::QuadTree);
        expected.cluster.executors = 9;
        QVERIFY(!desk.isAsking() && desk.model.study() == expected);
    }

    void aFileWithNoKnownGeometryShowsItsRowsAndAsksOnce()
    {
        Desk desk(withRight(m_scratch.write("<b>odd.csv", "a,\"b,1\",c\n1,37.6,55.7\n")));
        QVERIFY(desk.isAsking());
        VERIFY_CONTAINS(desk.label("Question"), "geometry of <b>odd.csv");
        desk.escape();
        desk.model.edit([](Study& study) { study.cluster.executors = 3; });
        QVERIFY(!desk.isAsking());
        VERIFY_CONTAINS(desk.model.error(), "it has no geometry");

        desk.model.resume();
        QVERIFY(desk.isAsking());
        QAbstractItemModel* rows = desk.in<QTableView>("First rows")->model();
        const QAbstractItemModelTester tester(rows);
        QCOMPARE(rows->index(0, 1).data().toString(), "37.6");
        QVERIFY(!desk.offers("OK"));
        desk.pick("X", "b,1");
        desk.pick("Y", "c");
        QCOMPARE(rows->headerData(2, Qt::Horizontal).toString(), "Y: c");
        VERIFY_CONTAINS(desk.label("Problem"), "(37.6, 55.7)");
        desk.click("OK");
        QVERIFY(!desk.isAsking());
        QCOMPARE(desk.model.joined()->pairs, 1U);
    }

    void eachAmbiguousInputIsAskedAboutInTurn()
    {
        Study study =
            withRight(m_scratch.write("trips.csv", "from_lon,from_lat,to_lon,to_lat\n5,6,1,50\n"));
        writeLayers(m_scratch.path("two.gpkg"), {"roads", "stops"});
        study.join.inputs.left = {m_scratch.path("two.gpkg")};
        const Desk desk(study);
        QVERIFY(desk.isAsking());
        desk.pick("Layer", "stops");
        desk.click("OK");
        QVERIFY(desk.isAsking());
        desk.pick("Geometry", "to_lon, to_lat");
        desk.click("OK");
        QCOMPARE(desk.model.joined()->pairs, 1U);
    }

    void aCrsIsTriedAsItIsTyped()
    {
        const Desk desk(withRight(m_scratch.write("utm.csv", "x,y\n413000,6179000\n")));
        QVERIFY(desk.isAsking());
        VERIFY_CONTAINS(desk.label("Question"), "Which CRS");
        QVERIFY(!desk.offers("OK"));
        desk.type("CRS", "EPSG:326");
        VERIFY_CONTAINS(desk.label("Problem"), "is not a CRS");
        QVERIFY(!desk.offers("OK"));

        // Enter waits for the last keystroke to be tried.
        QTest::keyClicks(desk.in<QLineEdit>("CRS"), "37");
        QTest::keyClick(desk.in<QLineEdit>("CRS"), Qt::Key_Return);
        QVERIFY(!desk.isAsking());
        QCOMPARE(desk.model.joined()->pairs, 1U);
    }

    void movedInputsAreFoundFromOne()
    {
        Study study = m_small;
        study.join.inputs = {{m_scratch.path("old/rectangles.parquet")},
                             {m_scratch.path("old/events.parquet")}};
        study.profile = m_scratch.path("old/costs.json");
        const Desk desk(study);
        QVERIFY(desk.isAsking());
        VERIFY_CONTAINS(desk.label("Question"), "rectangles.parquet");
        desk.chooseAfter("Locate the file…", m_small.join.inputs.left.path);
        QVERIFY(desk.isAsking());
        VERIFY_CONTAINS(desk.label("Question"), "costs.json");
        desk.click("Use the shipped costs");
        QVERIFY(desk.model.isComplete() && desk.model.study() == m_small);
    }

    void anInputsSettingsChangeOnlyWhatIsTyped()
    {
        Desk desk(m_small);
        QVERIFY(desk.settle());
        const auto joined = desk.model.joined();
        editInput(desk.model, Side::Right, &desk.window);
        desk.type("Full rows", "1e9");
        VERIFY_CONTAINS(desk.label("Problem"), "WGS 84");
        desk.model.edit([](Study& study) { study.plan.grid = GridType::QuadTree; });
        desk.click("OK");
        Study expected = withGrid(GridType::QuadTree);
        expected.full.right.rows = 1'000'000'000;
        QVERIFY(desk.model.study() == expected && desk.model.joined() == joined);
    }

    void theJoinsSettingsRefuseNonsenseAndTakeEffect()
    {
        Desk desk(m_small);
        editJoin(desk.model, &desk.window);
        desk.type("Box", "37,55,38");
        desk.click("OK");
        VERIFY_CONTAINS(desk.label("Problem"), "is not a box");
        desk.type("Box", "37,55,38,56");
        desk.type("Grid seed", "7");
        desk.type("Memory limit", "2g");
        desk.type("Threads", "1");
        desk.click("Build the grid from every row");
        desk.click("OK");
        Study expected = m_small;
        expected.join.reading = {.box = Box{37, 55, 38, 56}, .memoryBytes = 2 * gibibyte};
        expected.sampling = {7, true};
        QVERIFY(desk.model.study() == expected);

        editJoin(desk.model, &desk.window);
        QCOMPARE(desk.in<QLineEdit>("Threads")->text(), "1");
    }

    void theClusterIsSummedUpAsItIsDescribed()
    {
        Desk desk(m_small);
        editCluster(desk.model, &desk.window);
        desk.type("Nodes", "3");
        desk.type("Executor memory", "40g");
        desk.click("OK");
        VERIFY_CONTAINS(desk.label("Problem"), "does not fit a node");
        desk.type("Executor memory", "10g");
        VERIFY_CONTAINS(desk.label("Problem"), "6 executors of 4 slots and 10g");
        VERIFY_CONTAINS(desk.in<QLineEdit>("Executor memory")->toolTip(), "spark.executor.memory");
        desk.click("OK");
        QCOMPARE(desk.model.preview()->study.cluster.layout().executors, 6U);
    }

    void theResultIsSavedAndCounted()
    {
        const Desk desk(m_small);
        desk.run("Save the result…");
        desk.in<QListWidget>("Result columns")->item(0)->setCheckState(Qt::Unchecked);
        desk.chooseAfter("Start", m_scratch.path("out"));
        QCOMPARE(schemaOf({m_scratch.path("out.parquet")}),
                 "region:string district:string subscriber:int64 time:timestamp[ms, tz=UTC] "
                 "geometry:geometry");
        desk.escape();

        desk.run("Count by columns…");
        desk.click("Start");
        QCOMPARE(desk.label("Outcome").toStdString(),
                 formatCount(desk.model.joined()->rows, "row") + " in all.");
        desk.in<QListWidget>("Result columns")->item(1)->setCheckState(Qt::Checked);
        desk.click("Start");
        const QString heaviest = desk.in<QTableWidget>("Groups")->item(0, 0)->text();
        QVERIFY(heaviest.endsWith(" region"));
        VERIFY_CONTAINS(desk.label("Problem"), heaviest);
    }

    void theDemoIsWrittenAndOpenedButNotOverAnother()
    {
        Desk desk;
        writeDemoTo(desk.model, desk.window);
        desk.type("Folder", QString::fromStdString(m_scratch.path("demo")));
        desk.type("Events", "3000");
        desk.type("Rectangles", "1000");
        desk.pick("Then open", "The small copy");
        desk.click("Write and open");
        VERIFY_CONTAINS(desk.label("Problem"), "Replace files");
        desk.type("Folder", QString::fromStdString(m_scratch.path("tiny")));
        desk.click("Write and open");
        QVERIFY(desk.model.study() == readStudy(smallDemoStudyFile(m_scratch.path("tiny"))));
        QCOMPARE(desk.model.joined()->data.rows.right->size(), 3000U);
    }
};

} // namespace

QTEST_MAIN(TestDialogs)
#include "test_dialogs.moc"
