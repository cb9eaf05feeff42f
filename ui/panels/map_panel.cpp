#include "ui/panels/map_panel.h"

#include "ui/map/legend.h"
#include "ui/option_words.h"
#include "ui/text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QStackedLayout>

namespace skewscope {

MapPanel::MapPanel(StudyModel& model)
    : m_model(model)
    , m_map(new MapView(model))
    , m_pages(new QStackedLayout)
    , m_notice(plainLabel())
    , m_densityLegend(new Legend)
    , m_timeLegend(new Legend)
    , m_taskTime(new QComboBox)
{
    // Both pages stay laid out, so that the map knows its size before it has anything to show.
    m_pages->setStackingMode(QStackedLayout::StackAll);
    m_pages->addWidget(m_map);
    m_pages->addWidget(makeNotice());

    m_taskTime->setObjectName(tr("Colour cells by"));
    m_taskTime->setAccessibleName(tr("Colour cells by"));
    m_taskTime->setToolTip(
        tr("Colour the cells by Sedona's forecast time, or by their time on this machine."));
    m_taskTime->addItems({tr("Forecast"), tr("Measured")});
    connect(m_taskTime, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_map->setTaskTime(static_cast<TaskTime>(index)); });

    auto* legends = new QHBoxLayout;
    legends->setSpacing(3 * fontMetrics().averageCharWidth());
    legends->addWidget(m_densityLegend);
    legends->addWidget(m_timeLegend);
    legends->addStretch();
    legends->addWidget(m_taskTime);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(m_pages, 1);
    layout->addLayout(legends);
    connect(&model, &StudyModel::changed, this, &MapPanel::followModel);
    connect(m_map, &MapView::frameChanged, this, &MapPanel::explainFrame);
}

QWidget* MapPanel::makeNotice()
{
    m_notice->setObjectName(tr("Notice"));
    m_notice->setAlignment(Qt::AlignCenter);
    m_notice->setWordWrap(true);
    m_notice->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_notice->setMargin(2 * fontMetrics().height());
    m_notice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* resume = new QPushButton(tr("Try again"));
    connect(resume, &QPushButton::clicked, &m_model, &StudyModel::resume);
    m_resume = resume;

    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addStretch();
    layout->addWidget(m_notice);
    layout->addWidget(resume, 0, Qt::AlignHCenter);
    layout->addStretch();
    return page;
}

void MapPanel::followModel()
{
    const bool stopped = m_model.hasInputs() && !m_model.isBusy();
    if (!m_model.error().isEmpty()) {
        m_notice->setText(
            inWindowWords(m_model.error())
            + tr("\n\nThe buttons above lead to the settings of each input and of the join."));
    } else if (!m_model.hasInputs()) {
        m_notice->setText(tr("Open a left and a right input."));
    } else {
        m_notice->setText(stopped ? tr("Cancelled.") : tr("Reading and joining…"));
    }
    m_resume->setVisible(stopped);
    m_pages->setCurrentIndex(1);
    m_pages->widget(1)->setVisible(!m_model.joined());

    // A fresh measurement is what the user has just asked to see.
    const bool measured = m_model.preview() && m_model.preview()->measurement;
    if (measured != m_taskTime->isEnabled()) {
        m_taskTime->setEnabled(measured);
        m_taskTime->setCurrentIndex(
            std::to_underlying(measured ? TaskTime::Measured : TaskTime::Forecast));
    }
}

void MapPanel::explainFrame()
{
    const MapFrame* frame = m_map->frame();
    m_densityLegend->setVisible(frame != nullptr);
    m_timeLegend->setVisible(frame != nullptr && frame->scene.hasCells());
    if (frame == nullptr) {
        return;
    }
    const MapScene& scene = frame->scene;
    const Joined& joined = *scene.ground.joined;
    m_densityLegend->explain(
        tr("Rows of %1 per dot, log scale")
            .arg(toQt(joined.settings.names()[joined.workload.largerSide()])),
        scene.ground.colours->density, QStringLiteral("1"),
        toQt(formatCount(static_cast<std::uint64_t>(frame->densityScale.high))));
    m_timeLegend->explain(scene.taskTime == TaskTime::Measured
                              ? tr("Task time measured here, log scale")
                              : tr("Forecast task time, log scale"),
                          scene.cellRamp(), toQt("≤ " + formatSeconds(frame->timeScale.low)),
                          toQt(formatSeconds(frame->timeScale.high)));
}

} // namespace skewscope
