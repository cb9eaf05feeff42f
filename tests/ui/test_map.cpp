#include "tests/support/previews.h"
#include "tests/ui/screen.h"
#include "ui/map/caption.h"
#include "ui/map/city_labels.h"
#include "ui/map/legend.h"
#include "ui/map/map_panel.h"
#include "ui/map/scale_bar.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QXmlStreamReader>

using namespace skewscope;
using namespace skewscope::test;

namespace {

/// The panel alone, at the least size that it must suit.
struct Bench {
    Bench()
        : panel(model)
        , map(panel.map())
    {
        panel.resize(700, 400);
        panel.show();
    }

    explicit Bench(const Study& study)
        : Bench()
    {
        model.open(study);
    }

    bool settle() const
    {
        return QTest::qWaitFor(
            [this] {
                return !model.isBusy()
                       && std::ranges::none_of(panel.findChildren<LatestJob*>(),
                                               &LatestJob::isBusy);
            },
            120'000);
    }

    template <typename Widget>
    Widget* find(const QString& name = {}) const
    {
        return panel.findChild<Widget*>(name);
    }

    bool trigger(const QString& action) const
    {
        find<QAction>(action)->trigger();
        return settle();
    }

    MapView& pane(int number) const
    {
        return *find<MapView>(QString("Compared map %1").arg(number));
    }

    CaptionBar& caption(int number) const
    {
        return *find<CaptionBar>(QString("Compared plan %1").arg(number));
    }

    const RampKey& cellKey() const { return find<Legend>("Colour cells by")->key(); }

    bool clickAt(Point place) const
    {
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.viewport().toPixel(place).toPoint());
        return settle();
    }

    StudyModel model;
    MapPanel panel;
    MapView& map;
};

void drag(QWidget& widget, QPoint from, QPoint to)
{
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    QTest::mouseMove(&widget, to);
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
}

bool isAt(const Viewport& viewport, Point point, QPointF pixel)
{
    return (viewport.toPixel(point) - pixel).manhattanLength() < 1e-6;
}

class TestMap : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Demo m_demo;

    /// Two triangles, and 5,000 points round Moscow.
    Study zones() const
    {
        const std::string shapes = "wkt\n"
                                   "\"POLYGON ((37 55, 38 55, 37 56, 37 55))\"\n"
                                   "\"POLYGON ((38 55, 38 56, 37 56, 38 55))\"\n";
        return {.join = {{{m_scratch.write("zones.csv", shapes)},
                          {m_scratch.write("trips.csv", pointsIn({37, 55, 38, 56}, 5000)), "x,y"}}},
                .plan = {.grid = GridType::EqualGrid,
                         .partitions = 16,
                         .gridSide = Side::Right,
                         .broadcast = Broadcast::Off}};
    }

private slots:
    void initTestCase() { m_demo = littleDemo(m_scratch); }

    void aDragAndTheWheelHoldThePlaceUnderThePointerAsTheStretchFollows()
    {
        const Bench bench(m_demo.small);
        QVERIFY(bench.settle());
        MapView& map = bench.map;
        const Viewport before = map.viewport();
        const Point held = before.toData({100, 200});
        drag(map, {100, 200}, {160, 100});
        QVERIFY(isAt(map.viewport(), held, {160, 100}));
        QVERIFY(!bench.find<MapReadout>()->accessibleDescription().isEmpty());

        QWheelEvent wheel({160, 100}, {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&map, &wheel);
        const Viewport after = map.viewport();
        QVERIFY(isAt(after, held, {160, 100}));
        QCOMPARE(after.unitsPerPixel.y, before.unitsPerPixel.y / 2);
        QCOMPARE_LT(after.centre.y, before.centre.y - 5);
        QCOMPARE(after.unitsPerPixel.y / after.unitsPerPixel.x, squashAt(after.centre.y));
        QVERIFY(bench.settle());
        QVERIFY(map.frame()->scene.ground.viewport == after);
        QVERIFY(!map.allMarks().selected);

        QTest::mouseClick(bench.find<QToolButton>("Zoom to fit"), Qt::LeftButton);
        QVERIFY(map.viewport() == before);
    }

    void thePanelFitsItsPlaceEvenWithThreePlans()
    {
        const Bench bench(m_demo.full);
        QVERIFY(bench.settle());
        QVERIFY(bench.trigger("Compare"));
        QCOMPARE(bench.panel.size(), QSize(700, 400));
        QCOMPARE_GT(bench.pane(3).height(), 200);
    }

    void theLegendsOfferEitherSideBothScalesAndEachColouring()
    {
        Bench bench(m_demo.small);
        bench.model.edit([](Study& study) { study.plan.partitions = 64; });
        QVERIFY(bench.settle());
        const Legend& heat = *bench.find<Legend>("Heatmap");
        QCOMPARE(heat.key().title, "events per dot");
        QList<QImage> pictures{bench.map.frame()->image};
        for (const char* choice : {"Equalised scale", "Heatmap of the left input", "Rows in a cell",
                                   "Candidate pairs", "Copied rows", "Forecast index memory"}) {
            QVERIFY(bench.trigger(choice));
            QVERIFY2(pictures.back() != bench.map.frame()->image, choice);
            pictures.append(bench.map.frame()->image);
        }
        QCOMPARE(heat.key().title + ", " + heat.key().note, "rectangles per dot, equalised");
        VERIFY_CONTAINS(bench.cellKey().high, "B");
        QVERIFY(bench.trigger("Show cells"));
        QCOMPARE(bench.cellKey().title, "Cells hidden");
    }

    void aRunHereColoursTheCellsUntilThePlanChangesWhenTheyLookStale()
    {
        Bench bench(zones());
        QVERIFY(bench.settle());
        QVERIFY(!bench.find<QAction>("Measured task time")->isEnabled());
        bench.model.runHere();
        QVERIFY(bench.settle());
        QCOMPARE(bench.cellKey().title, "Measured task time");
        const QImage current = bench.map.grab().toImage();

        bench.model.edit([](Study& study) { study.plan.partitions = 4; });
        bench.model.cancel();
        QCOMPARE(bench.map.status().note, "Out of date");
        QTRY_VERIFY(bench.map.grab().toImage() != current);
        bench.model.resume();
        QVERIFY(bench.settle());
        QCOMPARE(bench.cellKey().title, "Forecast task time");
        QVERIFY(bench.map.status() == MapStatus());
    }

    void aClickSelectsTheCellAndPicksWhatIsDrawnThere()
    {
        Bench bench(zones());
        QVERIFY(bench.settle());
        const StudySelection& selection = bench.model.selection();
        const auto boundsOf = [&](std::optional<std::size_t> cell) {
            return cell ? bench.model.preview()->grid.cells.at(*cell).bounds : Box();
        };
        QVERIFY(bench.map.frame()->visible->right.isEmpty());
        QVERIFY(bench.clickAt({37.9, 55.9}));
        QVERIFY(boundsOf(selection.cell()).holds({37.9, 55.9}));
        QVERIFY((selection.row() == HeldRow{Side::Left, 1}));
        QVERIFY(bench.map.frame()->scene.picked == selection.row());

        QTest::mouseMove(&bench.map, bench.map.viewport().toPixel({37.1, 55.1}).toPoint());
        QTRY_VERIFY(boundsOf(selection.hoveredCell()).holds({37.1, 55.1}));

        const Point point = (*bench.model.joined()->data.rows.right)[1234].box().min();
        Q_EMIT bench.model.selection().revealed(Box::at(point).expanded(0.02));
        QVERIFY(bench.settle());
        QVERIFY(bench.clickAt(point));
        QVERIFY((selection.row() == HeldRow{Side::Right, 1234}));

        QVERIFY(bench.trigger("Zoom to fit"));
        QVERIFY(bench.clickAt({36.5, 55.5}));
        QVERIFY(!selection.cell() && !selection.row());
    }

    void theKeyboardSelectsAndStepsFromCellToCell()
    {
        Bench bench(zones());
        QVERIFY(bench.settle());
        QTest::keyClick(&bench.map, Qt::Key_Left);
        QTest::keyClick(&bench.map, Qt::Key_Down);
        QTest::keyClick(&bench.map, Qt::Key_Return);
        const Box first = bench.map.allMarks().selected.value_or(Box());
        QVERIFY(first.holds(bench.map.viewport().centre));
        QTest::keyClick(&bench.map, Qt::Key_Up, Qt::ShiftModifier);
        const Box above = bench.map.allMarks().selected.value_or(Box());
        QCOMPARE(above.minY, first.maxY);
        QCOMPARE(above.minX, first.minX);
    }

    void zoomingToTheSlowestTaskSelectsItAndItsCulpritsShow()
    {
        Bench bench(m_demo.full);
        QVERIFY(bench.settle());
        QTest::mouseClick(bench.find<QToolButton>("Zoom to the slowest task"), Qt::LeftButton);
        QVERIFY(bench.settle());
        const Preview& preview = *bench.model.preview();
        const std::size_t cell = bench.model.selection().cell().value_or(0);
        QCOMPARE(preview.forecast.taskSeconds()[cell], preview.forecast.percentiles.max());
        const Box view = bench.map.viewport().box();
        QVERIFY(view.covers(preview.grid.cells[cell].bounds));

        const QImage plain = bench.map.frame()->image;
        Culprits culprits{.stacks = {view.centre()}};
        preview.joined->workload.sides.left.boxes.walk(
            Window().meeting(view), [&](const auto&) { return culprits.shapes.empty(); },
            [&](const WeightedBox& item) { culprits.shapes.push_back({Side::Left, item.row}); });
        bench.model.selection().blame(culprits);
        QVERIFY(bench.settle());
        QVERIFY(bench.map.frame()->image != plain);
        QCOMPARE(bench.map.allMarks().stacks.size(), 1U);
    }

    void aFindingsRowsAreMarked()
    {
        Bench bench(zones());
        QVERIFY(bench.settle());
        const Box origin = Box::at({0, 0});
        Q_EMIT bench.model.pointedAt({.examples = {{.place = origin}}}, origin);
        QVERIFY(bench.map.viewport().box().covers(origin));
        QVERIFY(bench.map.marks().front() == origin);
    }

    void aLogsCellsShowWithOrWithoutAStudy()
    {
        Bench bench;
        QVERIFY(bench.find<QLabel>("Notice")->isVisible());
        bench.model.setLoggedCells(std::make_shared<LoggedCells>(LoggedCells{
            {{-1e300, -1e300, 37, 1e300}, {37, 55, 38, 56}, {38, 55, 1e300, 1e300}}, {1, 90, 2}}));
        QVERIFY(bench.settle());
        QVERIFY(!bench.find<QLabel>("Notice")->isVisible());
        QCOMPARE(bench.cellKey().title, "Task time in the log");
        QCOMPARE(bench.cellKey().high, "1.5 min");
        QCOMPARE(bench.cellKey().note, "log scale");
        QVERIFY(!bench.find<Legend>("Heatmap")->isVisible());
        QVERIFY(bench.map.frame()->baseMap->reference);
        QCOMPARE_LT(bench.map.viewport().box().height(), 2);
        QVERIFY(bench.trigger("Zoom to the slowest task"));
        QVERIFY((bench.map.allMarks().selected == Box{37, 55, 38, 56}));
        QVERIFY(!bench.model.selection().cell());

        const auto logged = bench.model.loggedCells();
        bench.model.open(zones());
        bench.model.setLoggedCells(logged);
        QVERIFY(bench.settle());
        QVERIFY(bench.map.frame()->heatmap && bench.map.frame()->scene.logged);
        QVERIFY(bench.find<Legend>("Heatmap")->isVisible());
        QVERIFY(bench.trigger("Forecast task time"));
        QCOMPARE(bench.map.frame()->cells->bounds().size(), 16U);
    }

    void aChangeOfPlanPutsItsCellsInPlaceOfALogs()
    {
        Bench bench(zones());
        bench.model.setLoggedCells(
            std::make_shared<LoggedCells>(LoggedCells{{{37, 55, 38, 56}}, {90}}));
        bench.model.edit([](Study& study) { study.cluster.executors = 3; });
        QVERIFY(bench.settle());
        QCOMPARE(bench.cellKey().title, "Task time in the log");
        bench.model.edit([](Study& study) { study.plan.partitions = 4; });
        QVERIFY(bench.settle());
        QCOMPARE(bench.map.frame()->cells->bounds().size(), 4U);
    }

    void aGlimpseCannotBePickedAndTheViewOfItIsKeptOnlyIfMoved()
    {
        for (const bool isMoved : {false, true}) {
            Bench bench(zones());
            QVERIFY(bench.settle());
            const Viewport home = bench.map.viewport();
            bench.map.setScene({.ground = {joinInputs(m_demo.small.join, {})}});
            QVERIFY(bench.settle());
            QVERIFY(bench.map.viewport() != home);
            if (isMoved) {
                const Box shape =
                    (*bench.map.frame()->scene.ground.joined->data.rows.left)[0].box();
                Q_EMIT bench.model.selection().revealed(shape);
                QVERIFY(bench.settle() && !bench.map.frame()->visible->left.isEmpty());
                QVERIFY(bench.clickAt(shape.centre()) && !bench.model.selection().row());
            }
            const Viewport last = bench.map.viewport();
            Q_EMIT bench.model.changed();
            QVERIFY(bench.map.viewport() == (isMoved ? last : home));
        }
    }

    void aCancelledReadSaysSoAndCanBeTriedAgain()
    {
        Bench bench(zones());
        QCOMPARE(bench.find<QLabel>("Notice")->text(), "Reading and joining…");
        bench.model.cancel();
        QCOMPARE(bench.find<QLabel>("Notice")->text(), "Cancelled.");
        QTest::mouseClick(bench.find<QPushButton>("Try again"), Qt::LeftButton);
        QVERIFY(bench.settle());
        QVERIFY(bench.map.isVisible() && bench.map.frame()->cells);
    }

    void cityLabelsNeverOverlapAndLesserOnesComeWithZoom()
    {
        const std::vector<City> cities = BaseMap::of(Crs::wgs84()).cities;
        const auto namesIn = [&](const Box& box) {
            const std::vector<CityLabel> labels = placeCityLabels(
                cities, Viewport::fitting(box, {700, 360}, true), QFontMetricsF(QFont()));
            QStringList names;
            for (const CityLabel& label : labels) {
                const auto meets = [&](const CityLabel& each) {
                    return each.text.intersects(label.text);
                };
                names.append(std::ranges::count_if(labels, meets) == 1 ? label.name : "overlap");
            }
            return names;
        };
        const QStringList far = namesIn({20, 40, 180, 75});
        const QStringList near = namesIn({34, 54.5, 41, 57.5});
        QVERIFY(far.contains("Moscow") && !far.contains("Tver") && !far.contains("overlap"));
        QVERIFY(near.contains("Moscow") && near.contains("Tver") && !near.contains("overlap"));
    }

    void theScaleBarAndThePositionSuitTheUnits()
    {
        MapFrame frame{.metresPerPixel = 300};
        QCOMPARE(ScaleBar::of(frame, 100).text, "20 km");
        QCOMPARE(ScaleBar::of(frame, 100).pixels, 20'000.0 / 300);
        frame.metresPerPixel.reset();
        QCOMPARE(ScaleBar::of(frame, 70).text, "50 units");

        Viewport viewport{{-73.985, 40.751}, {0.002, 0.002}, {100, 100}, true};
        QCOMPARE(describePosition(viewport, {50, 50}), "40.751°N 73.985°W");
        viewport = {{331'000, 436'000}, {20, 20}, {100, 100}};
        QCOMPARE(describePosition(viewport, {51, 50}), "x 331020, y 436000");
    }

    void theThreeGridsMoveTogetherShareARangeAndCanBeAdopted()
    {
        Bench bench(zones());
        QVERIFY(bench.settle());
        QVERIFY(bench.trigger("Compare"));
        QVERIFY(!bench.map.isVisible());
        drag(bench.pane(2), {50, 50}, {90, 70});
        QVERIFY(bench.settle());
        for (const int number : {1, 2, 3}) {
            const MapFrame& frame = *bench.pane(number).frame();
            QCOMPARE(std::to_underlying(frame.scene.preview->plan.grid), number - 1);
            QVERIFY(frame.scene.ground.viewport.centre == bench.pane(2).viewport().centre);
            QVERIFY(frame.cellScale() == bench.pane(2).frame()->cellScale());
            VERIFY_CONTAINS(bench.caption(number).caption().times, "slowest task");
        }
        QCOMPARE(bench.caption(3).caption().title, "equalgrid (current)");
        QVERIFY(!bench.caption(3).findChild<QToolButton*>()->isVisible());

        QTest::mouseClick(&bench.pane(1), Qt::LeftButton);
        QVERIFY(!bench.model.selection().cell());
        QTest::mouseClick(&bench.pane(3), Qt::LeftButton);
        QVERIFY(bench.model.selection().cell());

        QTest::mouseClick(bench.caption(2).findChild<QToolButton*>(), Qt::LeftButton);
        QVERIFY(bench.settle());
        QCOMPARE(bench.model.study().plan.grid, GridType::QuadTree);
        QCOMPARE(bench.pane(2).frame()->scene.preview, bench.model.preview());

        const Point centre = bench.pane(1).viewport().centre;
        QVERIFY(bench.trigger("Close the comparison"));
        QVERIFY(bench.map.isVisible() && bench.map.viewport().centre == centre);
        QCOMPARE(bench.map.frame()->scene.preview, bench.model.preview());
    }

    void aCaptionBreaksAtACommaUnlessThatCutsItShort()
    {
        const QFontMetrics metrics(QApplication::font());
        const auto linesOf = [&](const QString& plan, const QString& widest) {
            return PlanCaption{.plan = plan}.planIn(metrics, metrics.horizontalAdvance(widest) + 2);
        };
        QCOMPARE(linesOf("16 cells from zones, with a skew of 27", "16 cells from zones, with a"),
                 QStringList({"16 cells from zones,", "with a skew of 27"}));
        QCOMPARE(linesOf("grid, index on many more zones", "grid, index on many"),
                 QStringList({"grid, index on many", "more zones"}));
        QCOMPARE(linesOf("grid, index", "grid, index"), QStringList({"grid, index", ""}));
    }

    void theLegendEndsAtTheSlowestTaskAsTheVerdictGivesIt()
    {
        const Bench bench(m_demo.full);
        QVERIFY(bench.settle());
        MapFrame frame = *bench.map.frame();
        frame.ownCellScale = {1, 1130};
        QCOMPARE(RampKey::ofCells(frame).high, "19 min");
    }

    void aKeptPlanStandsBesideLaterOnesUntilTheInputsChange()
    {
        Bench bench(zones());
        QVERIFY(bench.settle());
        QVERIFY(bench.trigger("Keep this plan to compare"));
        QVERIFY(bench.trigger("Compare"));
        bench.model.edit([](Study& study) { study.plan.partitions = 4; });
        QVERIFY(bench.pane(2).status().isStale && !bench.pane(1).status().isStale);
        QVERIFY(bench.settle());
        QCOMPARE(bench.pane(1).frame()->cells->bounds().size(), 16U);
        QCOMPARE(bench.pane(2).frame()->cells->bounds().size(), 4U);
        QVERIFY(!bench.pane(3).isVisible());

        bench.model.edit([](Study& study) { study.plan.partitions = 100'000; });
        QVERIFY(bench.settle());
        QCOMPARE(bench.pane(2).status().note, "No forecast");

        bench.model.open(m_demo.small);
        QVERIFY(bench.settle());
        QVERIFY(bench.map.isVisible());
        QCOMPARE(bench.find<QComboBox>("Plans to compare")->count(), 1);
    }

    void aTunedPlanStandsBesideTheOneBeforeOrAnyOfTheTuners()
    {
        Bench bench(m_demo.full);
        QVERIFY(bench.settle());
        const PlanSettings before = bench.model.study().plan;
        bench.model.tune();
        QVERIFY(bench.settle());
        const PlanSettings tuned = bench.model.study().plan;
        QVERIFY(bench.trigger("Compare"));
        QCOMPARE(bench.caption(1).caption().title, "Before tuning");
        QVERIFY(bench.pane(1).frame()->scene.preview->study.plan == before);
        QCOMPARE(bench.pane(2).frame()->scene.preview, bench.model.preview());

        QTest::keyClick(bench.find<QComboBox>("Plans to compare"), Qt::Key_End);
        QVERIFY(bench.settle());
        const PlanSettings last = bench.model.tuning()->plans.back().study.plan;
        QTest::mouseClick(bench.caption(1).findChild<QToolButton*>(), Qt::LeftButton);
        QVERIFY(bench.settle());
        QVERIFY(bench.model.study().plan == last);
        QVERIFY(bench.pane(1).frame()->scene.preview->study.plan == tuned);
    }

    void theMapIsSavedAsPngOrSvgAndNeverOverAnInput()
    {
        Bench bench(zones());
        QVERIFY(bench.settle());
        bench.find<QAction>("Save the map…")->trigger();
        auto* dialog = bench.find<QFileDialog>();
        Q_EMIT dialog->fileSelected(QString::fromStdString(m_scratch.path("map")));
        dialog->reject();
        QCoreApplication::processEvents();
        QVERIFY(bench.settle());
        const QImage png(QString::fromStdString(m_scratch.path("map.png")));
        QCOMPARE_GT(png.width(), 2 * bench.map.width());
        QCOMPARE_GT(png.height(), 2 * bench.map.height());

        QVERIFY(bench.trigger("Compare"));
        bench.panel.savePicture(m_scratch.path("grids.svg"), Existing::Refuse);
        QVERIFY(bench.settle());
        QXmlStreamReader svg(QByteArray::fromStdString(readFile(m_scratch.path("grids.svg"))));
        QVERIFY(svg.readNextStartElement());
        const QString words = svg.readElementText(QXmlStreamReader::IncludeChildElements);
        QVERIFY(!svg.hasError());
        for (const char* word :
             {"Moscow", "quadtree", "trips per dot", "Forecast task time", "km"}) {
            QVERIFY2(words.contains(word), word);
        }

        const std::filesystem::path input = bench.model.study().join.inputs.left.path;
        bench.panel.savePicture(input, Existing::Replace);
        QVERIFY(bench.settle());
        VERIFY_CONTAINS(bench.find<QMessageBox>()->text(), "zones.csv");
        QVERIFY(readFile(input).starts_with("wkt"));
    }
};

} // namespace

QTEST_MAIN(TestMap)
#include "test_map.moc"
