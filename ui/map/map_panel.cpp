#include "ui/map/map_panel.h"

#include "ui/map/compare_panel.h"
#include "ui/map/glyph_button.h"
#include "ui/map/legend.h"
#include "ui/map/map_choices.h"
#include "ui/map/map_notice.h"
#include "ui/map/map_picture.h"
#include "ui/map/scale_bar.h"
#include "ui/text.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/parts.h"

#include <QBoxLayout>
#include <QMessageBox>
#include <QStackedLayout>

namespace skewscope {
namespace {

std::shared_ptr<const Joined> shownJoinOf(const StudyModel& model)
{
    return !model.joined() && model.isBusy() ? model.glimpse() : model.joined();
}

/// Null if it was left from other rows, which may lie anywhere.
std::shared_ptr<const Preview> shownPreviewOf(const StudyModel& model)
{
    const std::shared_ptr<const Preview>& preview = model.preview();
    return preview && model.joined() && preview->joined->data.rows == model.joined()->data.rows
               ? preview
               : nullptr;
}

MapStatus statusOf(const StudyModel& model, const MapScene& scene)
{
    if (scene.ground.joined && !model.joined()) {
        return {MapPanel::tr("A first few rows only, while the rest are read…")};
    }
    if (scene.preview) {
        return statusOf(*scene.preview, model.isCurrent(), model.isBusy());
    }
    if (scene.logged || scene.isEmpty()) {
        return {};
    }
    return {model.isBusy() ? MapPanel::tr("Drawing the grid…") : MapPanel::tr("No forecast")};
}

} // namespace

MapPanel::MapPanel(StudyModel& model)
    : m_model(model)
    , m_map(new MapView(model, tr("Map")))
    , m_choices(new MapChoices(model, *this))
    , m_pages(new QStackedLayout)
    , m_notice(makeMapNotice(model))
    , m_heatLegend(new Legend(tr("Heatmap"), m_choices->heatMenu()))
    , m_cellLegend(new Legend(tr("Colour cells by"), m_choices->cellMenu()))
    , m_readout(new MapReadout)
{
    makeActions();
    QAction* close = namedAction(this,
                                 {.text = tr("Close"),
                                  .tip = tr("Go back to the one map."),
                                  .name = tr("Close the comparison")},
                                 [this] { m_actions.compare->toggle(); });
    m_comparison = new ComparePanel(model, m_actions.keep, close);
    m_footer = makeFooter();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(m_pages, 1);
    layout->addWidget(m_footer);
    m_pages->addWidget(m_map);
    m_pages->addWidget(m_comparison);
    m_pages->addWidget(m_notice);

    connect(&model, &StudyModel::changed, this, &MapPanel::followModel);
    connect(m_choices, &MapChoices::changed, this, &MapPanel::showScene);
    connect(m_map, &MapView::frameChanged, this, &MapPanel::explainFrames);
    connect(m_map, &MapView::positionChanged, m_readout, &MapReadout::setPosition);
    connect(m_comparison, &ComparePanel::frameChanged, this, &MapPanel::explainFrames);
    connect(m_comparison, &ComparePanel::positionChanged, m_readout, &MapReadout::setPosition);
    connect(&m_saveJob, &LatestJob::failed, this, [this](const QString& message) {
        auto* box = new QMessageBox(QMessageBox::Warning, tr("The map was not saved"), message,
                                    QMessageBox::Ok, this);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
    followModel();
}

void MapPanel::addViewActions(QMenu& menu)
{
    menu.addActions({m_actions.zoomIn, m_actions.zoomOut, m_actions.fit, m_actions.slowest});
    menu.addSeparator();
    menu.addMenu(m_choices->heatMenu());
    menu.addMenu(m_choices->cellMenu());
    menu.addSeparator();
    menu.addActions({m_actions.compare, m_actions.keep});
    menu.addSeparator();
    menu.addActions({m_actions.onlyHere, m_actions.everywhere});
}

void MapPanel::addExportActions(QMenu& menu) const
{
    menu.addAction(m_actions.save);
}

void MapPanel::savePicture(const std::filesystem::path& path, Existing existing)
{
    m_saveJob.start(
        [picture = picture(), path, existing,
         precious = m_model.precious()](const Progress& progress) {
            picture.save(path, existing, precious, progress);
            return true;
        },
        [](bool /*isSaved*/) {});
}

void MapPanel::makeActions()
{
    const auto make = [this](const QString& text, const QKeySequence& key,
                             const std::function<void()>& act) {
        QAction* action = namedAction(this, {text, key}, act);
        if (!key.isEmpty()) {
            action->setToolTip(tr("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText)));
        }
        return action;
    };
    const auto restrictTo = [this](std::optional<Box> box) {
        m_model.edit([&](Study& study) { study.join.reading.box = box; });
    };
    m_actions = {
        make(tr("Zoom in"), Qt::CTRL | Qt::Key_Plus, [this] { views().front()->zoom(2); }),
        make(tr("Zoom out"), Qt::CTRL | Qt::Key_Minus, [this] { views().front()->zoom(0.5); }),
        make(tr("Zoom to fit"), Qt::CTRL | Qt::Key_0, [this] { views().front()->zoomToFit(); }),
        make(tr("Zoom to the slowest task"), Qt::CTRL | Qt::Key_1,
             [this] {
                 (m_actions.compare->isChecked() ? m_comparison->worstView() : *m_map)
                     .zoomToSlowest();
             }),
        make(tr("Compare"), Qt::CTRL | Qt::Key_D, {}),
        make(tr("Keep this plan to compare"), {}, [this] { m_comparison->keepPlan(); }),
        make(tr("Study only this view"), {},
             [this, restrictTo] { restrictTo(views().front()->viewport().box()); }),
        make(tr("Study everywhere"), {}, [restrictTo] { restrictTo(std::nullopt); }),
        make(tr("Save the map…"), Qt::CTRL | Qt::SHIFT | Qt::Key_M, [this] { askWhereToSave(); })};
    m_actions.zoomIn->setShortcuts({m_actions.zoomIn->shortcut(), Qt::CTRL | Qt::Key_Equal});
    m_actions.compare->setCheckable(true);
    m_actions.compare->setToolTip(tr("Show two plans, or all three grid types, side by side."));
    connect(m_actions.compare, &QAction::toggled, this, &MapPanel::switchPage);
    m_actions.keep->setIconText(tr("Keep this plan"));
    m_actions.keep->setToolTip(tr("Remember the current plan, to see it beside later ones."));
}

QWidget* MapPanel::makeFooter()
{
    m_heatLegend->setToolTip(
        tr("The rows in each dot of %1 × %1 pixels. Click to choose the input and the scale.")
            .arg(binPixels));
    m_cellLegend->setToolTip(tr("Each cell is one task. Click to choose what colours them."));

    auto* footer = new QWidget;
    auto* layout = new QHBoxLayout(footer);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    const int gap = fontMetrics().averageCharWidth();
    for (QWidget* widget : std::initializer_list<QWidget*>{m_heatLegend, m_cellLegend, m_readout}) {
        layout->addWidget(widget);
        layout->addSpacing(gap);
    }
    layout->addWidget(new GlyphButton(m_actions.zoomOut, GlyphButton::Glyph::Minus));
    layout->addWidget(new GlyphButton(m_actions.zoomIn, GlyphButton::Glyph::Plus));
    layout->addWidget(new GlyphButton(m_actions.fit, GlyphButton::Glyph::Corners));
    layout->addWidget(new GlyphButton(m_actions.slowest, GlyphButton::Glyph::Target));

    QSizePolicy policy = footer->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    footer->setSizePolicy(policy);
    return footer;
}

void MapPanel::followModel()
{
    const bool isJoined = m_model.joined() != nullptr;
    for (QAction* action : {m_actions.compare, m_actions.keep, m_actions.onlyHere}) {
        action->setEnabled(isJoined);
    }
    m_actions.everywhere->setEnabled(m_model.study().join.reading.box.has_value());
    if (!isJoined) {
        m_actions.compare->setChecked(false);
    }
    showScene();
}

void MapPanel::showScene()
{
    const bool isComparing = m_actions.compare->isChecked();
    const std::shared_ptr<const Joined> joined = shownJoinOf(m_model);
    m_choices->follow(joined.get(), isComparing);
    MapScene scene = m_choices->sceneOf(joined);
    const MapScene common = isComparing ? scene : MapScene();
    if (scene.colouring != CellColouring::Logged) {
        scene.preview = shownPreviewOf(m_model);
    } else if (joined || !m_model.hasInputs()) {
        scene.logged = m_model.loggedCells();
    }

    if (scene.isEmpty()) {
        m_pages->setCurrentWidget(m_notice);
    } else {
        m_pages->setCurrentWidget(isComparing ? static_cast<QWidget*>(m_comparison) : m_map);
    }
    m_map->setScene(scene);
    m_map->setStatus(statusOf(m_model, scene));
    m_comparison->setScene(common);
    for (QAction* action : {m_actions.zoomIn, m_actions.zoomOut, m_actions.fit}) {
        action->setEnabled(!scene.isEmpty());
    }
    m_actions.slowest->setEnabled(scene.hasCells() || isComparing);
    explainFrames();
}

void MapPanel::switchPage()
{
    if (m_actions.compare->isChecked()) {
        showScene();
        m_comparison->followView(*m_map);
    } else {
        m_map->follow(*m_comparison->panes().front().view);
        showScene();
    }
}

void MapPanel::explainFrames()
{
    const MapFrame* best = nullptr;
    bool areAllDrawn = true;
    for (const MapView* view : views()) {
        areAllDrawn = areAllDrawn && view->frame() != nullptr;
        if (view->frame() != nullptr && (best == nullptr || !best->cells)) {
            best = view->frame();
        }
    }
    m_actions.save->setEnabled(areAllDrawn);
    m_footer->setVisible(m_pages->currentWidget() != m_notice);
    if (best != nullptr) {
        m_heatLegend->setVisible(best->heatmap != nullptr);
        m_heatLegend->explain(RampKey::ofHeatmap(*best));
        m_cellLegend->explain(RampKey::ofCells(*best));
        m_readout->explain(*best);
    }
}

std::vector<MapView*> MapPanel::views() const
{
    if (!m_actions.compare->isChecked()) {
        return {m_map};
    }
    std::vector<MapView*> shown;
    for (const ComparePanel::Pane& pane : m_comparison->panes()) {
        shown.push_back(pane.view);
    }
    return shown;
}

MapPicture MapPanel::picture() const
{
    MapPicture picture{.palette = palette(), .font = font()};
    const auto add = [&](const MapView& view, PlanCaption caption) {
        if (view.frame() == nullptr) {
            return;
        }
        if (!caption.times.isEmpty()) {
            caption.plan = tr("Forecast for: %1").arg(caption.plan);
        }
        if (!view.status().note.isEmpty()) {
            caption.title = tr("%1 (%2)").arg(caption.title, view.status().note);
        }
        MapMarks marks = view.allMarks();
        marks.hovered.reset();
        picture.parts.push_back({*view.frame(), marks, caption});
    };
    if (m_actions.compare->isChecked()) {
        for (const ComparePanel::Pane& pane : m_comparison->panes()) {
            add(*pane.view, pane.caption->caption());
        }
    } else if (const MapFrame* frame = m_map->frame()) {
        add(*m_map, captionOf(frame->scene));
    }
    return picture;
}

void MapPanel::askWhereToSave()
{
    chooseNewFile(*this,
                  {.title = tr("Save the map"),
                   .filter = tr("PNG image (*.png);;SVG drawing (*.svg)"),
                   .start = "map"},
                  std::bind_front(&MapPanel::savePicture, this));
}

} // namespace skewscope
