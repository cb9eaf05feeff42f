#include "core/report/diagnosis.h"
#include "tests/support/previews.h"
#include "tests/ui/screen.h"
#include "ui/tabs/data_tab.h"
#include "ui/verdict/finding_list.h"
#include "ui/verdict/gauge_tile.h"
#include "ui/verdict/verdict_panel.h"
#include "ui/widgets/value_table.h"

#include <QAbstractItemModelTester>
#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPointer>
#include <QPushButton>
#include <QScrollBar>
#include <QSignalSpy>
#include <QToolButton>

using namespace skewscope;
using namespace skewscope::test;

namespace {

/// The verdict and the Data tab, at their least sizes.
struct Panels {
    Panels()
    {
        auto* verdict = new VerdictPanel(model);
        verdict->setFixedSize(330, 630);
        data->setFixedSize(940, 180);
        auto* layout = new QHBoxLayout(&window);
        layout->addWidget(data);
        layout->addWidget(verdict);
        for (const ValueTable* table : window.findChildren<ValueTable*>()) {
            new QAbstractItemModelTester(table->model(), table->model());
        }
        window.show();
    }

    explicit Panels(const Study& study)
        : Panels()
    {
        model.open(study);
    }

    bool settle() const
    {
        return QTest::qWaitFor(
            [this] {
                return !model.isBusy() && !model.isChecking()
                       && std::ranges::none_of(window.findChildren<LatestJob*>(),
                                               &LatestJob::isBusy);
            },
            120'000);
    }

    /// Among those on show.
    template <typename Widget = QWidget>
    Widget* find(const QString& name) const
    {
        const QList<Widget*> all = window.findChildren<Widget*>(name);
        const auto shown = std::ranges::find_if(all, &QWidget::isVisible);
        return shown == all.end() ? nullptr : *shown;
    }

    QString text(const QString& name) const
    {
        const auto* label = find<QLabel>(name);
        return label == nullptr ? "not shown" : label->text();
    }

    /// Each row's values, with "|" between them.
    QStringList rows(const QString& table) const
    {
        const QAbstractItemModel& items = *find<ValueTable>(table)->model();
        QStringList lines;
        for (int row = 0; row < items.rowCount(); ++row) {
            QStringList values;
            for (int column = 0; column < items.columnCount(); ++column) {
                values.append(items.index(row, column).data().toString());
            }
            lines.append(values.join(u'|'));
        }
        return lines;
    }

    StudyModel model;
    QWidget window;
    DataTab* data = new DataTab(model);
};

/// The link at the start of a label.
void clickLink(QLabel* label)
{
    QTest::mouseClick(label, Qt::LeftButton, {}, {5, label->height() / 2});
}

int darkest(const QImage& image)
{
    int least = 255;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            least = std::min(least, qGray(image.pixel(x, y)));
        }
    }
    return least;
}

void clickRow(QAbstractItemView* view, int row)
{
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                      view->visualRect(view->model()->index(row, 0)).center());
}

class TestVerdict : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Demo m_demo;

    /// Four zones near Moscow, and calls of which most are on one spot in the last of them.
    Study stackedStudy() const
    {
        std::string zones = "name;wkt\n";
        for (int i = 0; i < 4; ++i) {
            zones += std::format("<b>zone {0};POLYGON(({1} 55,{2} 55,{2} 56,{1} 56.1,{1} 55))\n", i,
                                 34 + i, 35 + i);
        }
        std::string calls = pointsIn({34, 55, 38, 56}, 400) + "0,0\n";
        for (int i = 0; i < 3000; ++i) {
            calls += "37.62,55.75\n";
        }
        return {.join = {{{m_scratch.write("zones.csv", zones), "", "EPSG:4326"},
                          {m_scratch.write("calls.csv", calls), "", "EPSG:4326"}}},
                .full = {{}, {.rows = 34'010'000}},
                .plan = {.partitions = 16, .gridSide = Side::Right, .broadcast = Broadcast::Off}};
    }

private slots:
    void initTestCase() { m_demo = littleDemo(m_scratch); }

    void itLeadsWithTheRangeAndSaysWhatIsSampledTunedAndMeasured()
    {
        Panels panels;
        QCOMPARE(panels.text("Likely"), "Nothing yet");
        panels.model.open(m_demo.full);
        QCOMPARE(panels.text("Likely"), "Reading…");
        QVERIFY(panels.settle());
        VERIFY_CONTAINS(panels.text("Likely"), " to ");
        VERIFY_CONTAINS(panels.text("Job"), "on 800 cores");
        QCOMPARE(panels.text("Standing"), "from a sample");
        VERIFY_CONTAINS(panels.find<GaugeTile>("Skew")->accessibleDescription(), "straggler");
        QCOMPARE(panels.find<GaugeTile>("Cores busy")->gauge().remark, "mostly idle");
        QVERIFY(!panels.find("Since tuning") && !panels.find("Run here"));

        panels.model.tune();
        QVERIFY(panels.settle());
        VERIFY_CONTAINS(panels.text("Since tuning"), "× faster, from ");
        QVERIFY(!panels.find("skew") && panels.find("needs-job"));
        panels.model.runHere();
        QVERIFY(panels.settle());
        VERIFY_CONTAINS(panels.text("Run here"), "measured on the sample");
    }

    void aRemedyIsAppliedAndABroadcastIsOneClickFromTheCells()
    {
        Panels panels(m_demo.full);
        QVERIFY(panels.settle());
        QTest::keyClick(panels.find("grid-side")->findChild<QPushButton*>("Apply"), Qt::Key_Space);
        QVERIFY(panels.settle());
        QCOMPARE(panels.model.preview()->plan.gridSide, Side::Right);
        QVERIFY(!panels.find("grid-side") && !panels.find("Show the cells"));

        panels.model.open(Study{.join = m_demo.small.join});
        QVERIFY(panels.settle());
        QVERIFY(panels.find("broadcast"));
        QTest::mouseClick(panels.find("Show the cells"), Qt::LeftButton);
        QVERIFY(panels.settle());
        QVERIFY(!panels.model.preview()->grid.cells.empty());
    }

    void cardsThatStayKeepTheFocusAndTheScrollPosition()
    {
        StudyModel model;
        FindingList list(model, "List");
        Findings findings;
        for (const char* code : {"a", "b", "c", "d", "e", "f"}) {
            findings.push_back({code, Severity::Warning, "First", "Mend it.", {}, PlanSettings()});
        }
        list.setFindings(findings, {});
        list.resize(300, 150);
        list.show();
        QVERIFY(QTest::qWaitForWindowActive(&list));
        const QPointer<QPushButton> apply =
            list.findChild<QWidget*>("c")->findChild<QPushButton*>();
        apply->setFocus();
        list.verticalScrollBar()->setValue(120);

        std::swap(findings[0], findings[1]);
        findings[2].message = "Second";
        findings[2].remedy = PlanSettings{.partitions = 7};
        findings.back().code = "g";
        list.setFindings(findings, {});
        QCoreApplication::processEvents();
        QVERIFY(apply && apply->hasFocus());
        QCOMPARE(list.verticalScrollBar()->value(), 120);
        QVERIFY(!list.findChild<QWidget*>("f"));
        QCOMPARE_LT(list.findChild<QWidget*>("b")->y(), list.findChild<QWidget*>("a")->y());
        QTest::keyClick(apply, Qt::Key_Space);
        QCOMPARE(model.study().plan.partitions, 7U);
    }

    void aSketchLeavesTheRangeAndTheRemediesUntilItHasStoodAWhile()
    {
        Panels panels(m_demo.full);
        QVERIFY(panels.settle());
        const QString range = panels.text("Likely");
        QString rangeAtSketch;
        bool hadRemedy = false;
        connect(&panels.model, &StudyModel::changed, &panels.window, [&] {
            if (panels.model.isCurrent() && !panels.model.isComplete() && rangeAtSketch.isEmpty()) {
                rangeAtSketch = panels.text("Likely");
                hadRemedy = panels.find("grid-side") != nullptr;
                panels.model.cancel();
            }
        });
        panels.model.edit([](Study& study) { study.plan.partitions = 300; });
        QTRY_VERIFY_WITH_TIMEOUT(panels.text("Likely").startsWith("about "), 60'000);
        QVERIFY(rangeAtSketch == range && hadRemedy);
        QVERIFY(!panels.find("grid-side"));

        const auto cards = [&] {
            const QWidget* list = panels.find("Findings");
            return panels.window.grab({list->mapTo(&panels.window, QPoint()), list->size()})
                .toImage();
        };
        QCoreApplication::processEvents();
        const QImage fresh = cards();
        panels.model.edit([](Study& study) { study.plan.partitions = 400; });
        panels.model.cancel();
        QTRY_COMPARE(panels.text("Standing"), "out of date");
        QCOMPARE_GT(darkest(cards()), darkest(fresh) + 50);
        panels.model.resume();
        QVERIFY(panels.settle());
        QCOMPARE(panels.text("Standing"), "from a sample");
    }

    void findingsOfEverySourceComeTheMostSevereFirst()
    {
        Panels panels;
        panels.model.open([study = stackedStudy()](const Progress& /*progress*/) {
            return Opened{study, {}, {{"from-config", Severity::Error, "A key is misspelt."}}};
        });
        QVERIFY(panels.settle());
        const QWidget* list = panels.find("Findings");
        const auto top = [&](const QString& code) {
            const auto* card = list->findChild<QWidget*>(code);
            return card == nullptr ? -1 : card->y();
        };
        QTRY_VERIFY(0 <= top("from-config") && top("from-config") < top("zero-points")
                    && top("zero-points") < top("task-floor"));
    }

    void aPlanThatCannotRunIsTheFirstFinding()
    {
        Study study = m_demo.small;
        study.plan.partitions = 9000;
        const Panels panels(study);
        QVERIFY(panels.settle());
        QCOMPARE(panels.text("Likely"), "No forecast");
        VERIFY_CONTAINS(panels.find("failure")->findChild<QLabel*>()->text(),
                        "Sedona cannot build");
    }

    void theSlowestCellIsExplainedAndItsCulpritsLeadToTheirRows()
    {
        Panels panels(stackedStudy());
        QVERIFY(panels.settle());
        StudySelection& selection = panels.model.selection();
        const QSignalSpy revealed(&selection, &StudySelection::revealed);
        clickLink(panels.find<QLabel>("Why the slowest task is slow"));
        QVERIFY(panels.settle());
        const Forecast& forecast = panels.model.preview()->forecast;
        QCOMPARE(forecast.taskSeconds().at(selection.cell().value_or(0)),
                 forecast.percentiles.max());
        QCOMPARE(panels.text("Nearest city"), "Moscow");
        VERIFY_CONTAINS(panels.text("Reason"), "of calls on one spot");
        VERIFY_CONTAINS(panels.text("Cell's forecast"), "× median");
        VERIFY_CONTAINS(panels.text("Cell's right rows"), "about 30,000,000");
        VERIFY_CONTAINS(panels.find("Where the time goes")->toolTip(), "testing the candidates");
        QVERIFY((selection.culprits() == Culprits{{{Side::Left, 3}}, {{37.62, 55.75}}}));

        auto* heaviest = panels.find<ValueTable>("Heaviest rows");
        QCOMPARE(heaviest->visibleRegion().boundingRect(), heaviest->rect());
        QCOMPARE(panels.rows("Heaviest rows").front(), "Row 4 of zones|5 vertices|100%");
        clickRow(heaviest, 0);
        QVERIFY(panels.settle());
        QCOMPARE(panels.text("Picked row"), "Row 4 of zones");
        QCOMPARE(panels.rows("Attributes"),
                 QStringList({"name|<b>zone 3", "wkt|Polygon, 5 vertices"}));
        QTest::keyClick(heaviest, Qt::Key_Down);
        QTest::keyClick(heaviest, Qt::Key_Return);
        QVERIFY(panels.settle());
        QCOMPARE(panels.text("Picked row"), "Row 402 of calls");
        QVERIFY(revealed.back().front().value<Box>() == Box::at({37.62, 55.75}));

        QTest::mouseClick(panels.find("Close the row"), Qt::LeftButton);
        QVERIFY(!selection.row() && !panels.find("Attributes"));
        panels.model.runHere();
        QVERIFY(panels.settle());
        VERIFY_CONTAINS(panels.text("Cell's measured time"), "s");
        selection.clear();
        QVERIFY(panels.find("Findings") && !panels.find("Reason"));
    }

    void shapesWithATrifleOfTheWorkAreNotBlamed()
    {
        Panels panels(m_demo.full);
        QVERIFY(panels.settle());
        clickLink(panels.find<QLabel>("Why the slowest task is slow"));
        QVERIFY(panels.settle());
        const StudySelection& selection = panels.model.selection();
        QVERIFY(panels.model.preview()->loads.at(selection.cell().value_or(0)).counters.candidates
                > 0);
        QVERIFY(selection.culprits() == Culprits() && !panels.find("Heaviest rows"));
        VERIFY_CONTAINS(panels.text("Remark"), "No shape");
    }

    void aCulpritDropsItsInputsNameBeforeItIsCutShort()
    {
        Study study = stackedStudy();
        std::filesystem::path& zones = study.join.inputs.left.path;
        zones = m_scratch.write("zones_of_the_whole_moscow_region.csv", readFile(zones));
        const Panels panels(study);
        QVERIFY(panels.settle());
        clickLink(panels.find<QLabel>("Why the slowest task is slow"));
        QVERIFY(panels.settle());
        QCOMPARE(panels.rows("Heaviest rows").front(), "Row 4|5 vertices|100%");
    }

    void theDrawerGrowsIntoTheRoomThatThePageLeaves()
    {
        Study study = stackedStudy();
        study.join.inputs.right.path =
            m_scratch.write("wide.csv", "lon,lat,a,b,c,d,e,f,g,h\n37.6,55.7,1,2,3,4,5,6,7,8\n");
        study.full = {};
        study.plan = {};
        Panels panels(study);
        panels.window.findChild<VerdictPanel*>()->setFixedHeight(900);
        QVERIFY(panels.settle());
        panels.model.selection().pick(HeldRow{Side::Right, 0});
        QVERIFY(panels.settle());
        QCOMPARE_GE(panels.rows("Attributes").size(), 8);
        const auto* table = panels.find<ValueTable>("Attributes");
        QTRY_COMPARE(table->height(), table->fullHeight());
    }

    void withNoCellSelectedItOffersTheSlowest()
    {
        Panels panels(stackedStudy());
        QVERIFY(panels.settle());
        auto* bar = panels.window.findChild<QTabBar*>();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(1).center());
        QTest::mouseClick(panels.find("Show the slowest cell"), Qt::LeftButton);
        QVERIFY(panels.settle());
        QVERIFY(panels.model.selection().cell() && panels.find("Reason"));

        panels.model.selection().select(0);
        panels.model.selection().pick(HeldRow{Side::Right, 7});
        panels.model.open(m_demo.small);
        QVERIFY(panels.settle());
        QVERIFY(panels.model.selection().culprits() == Culprits() && !panels.find("Attributes"));
    }

    void aRowWhoseFileIsGoneSaysSo()
    {
        Panels panels(stackedStudy());
        QVERIFY(panels.settle());
        std::filesystem::remove(m_scratch.path("calls.csv"));
        panels.model.selection().pick(HeldRow{Side::Right, 7});
        QVERIFY(panels.settle());
        VERIFY_CONTAINS(panels.find<ValueTable>("Attributes")->message(), "calls.csv");
    }

    void theDataTabDescribesEachInputAndListsAllTheChecks()
    {
        const Panels panels(stackedStudy());
        QVERIFY(panels.settle());
        QCOMPARE(panels.rows("Schema"), QStringList({"name|string", "wkt|geometry"}));
        VERIFY_CONTAINS(panels.rows("Facts").join(u' '), "Bounds|34, 55 to|38, 56.1");
        QCOMPARE(panels.rows("First rows").size(), 4);

        auto* choice = panels.find<QListWidget>("Input or checks");
        QCOMPARE(choice->item(1)->text(), "calls");
        clickRow(choice, 1);
        QVERIFY(panels.settle());
        QVERIFY(panels.rows("Facts").contains("Rows|3,401 (0 null, 0 empty)"));
        QCOMPARE(panels.rows("Schema").front(), "x|double");
        QCOMPARE(panels.rows("First rows").size(), 100);

        QTest::keyClick(choice, Qt::Key_Down);
        const QWidget* checks = panels.find("Data checks");
        QCOMPARE(checks->findChildren<FindingCard*>().size(), std::ssize(*panels.model.checks()));
        const QSignalSpy pointed(&panels.model, &StudyModel::pointedAt);
        clickLink(checks->findChild<QWidget*>("zero-points")->findChild<QLabel*>("Places"));
        QCOMPARE(pointed.size(), 1);
        QVERIFY(pointed.front().back().value<Box>() == Box::at({0, 0}));
    }

    void aHiddenDataTabReadsNothing()
    {
        Panels panels;
        panels.data->hide();
        panels.model.open(stackedStudy());
        QVERIFY(panels.settle());
        QCOMPARE(panels.data->findChild<ValueTable*>("Schema")->model()->rowCount(), 0);
        panels.data->show();
        QVERIFY(panels.settle());
        QCOMPARE(panels.rows("Schema").size(), 2);
    }
};

} // namespace

QTEST_MAIN(TestVerdict)
#include "test_verdict.moc"
