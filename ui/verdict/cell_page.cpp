#include "ui/verdict/cell_page.h"

#include "core/report/cities.h"

#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace skewscope {
namespace {

using namespace std::chrono_literals;

Culprits marksOf(const std::vector<Culprit>& culprits)
{
    Culprits marks;
    for (const Culprit& culprit : culprits) {
        if (culprit.isStack) {
            marks.stacks.push_back(culprit.place.min());
        } else {
            marks.shapes.push_back({culprit.side, culprit.row});
        }
    }
    return marks;
}

QString invitation(const Preview* preview)
{
    if (preview == nullptr) {
        return CellPage::tr("There are no cells yet.");
    }
    if (preview->loads.empty()) {
        return preview->plan.broadcast
                   ? CellPage::tr("A broadcast builds no grid, and so has no cells.")
                   : CellPage::tr("The grid has no cells, since its input has no rows.");
    }
    return CellPage::tr("Pick a cell on the map, or a task under it, to see where its time goes.");
}

} // namespace

CellPage::CellPage(StudyModel& model)
    : m_model(model)
    , m_slowest(new QPushButton(tr("Show the slowest cell")))
    , m_scroll(new QScrollArea)
    , m_search(150ms, [this] { m_details->showRemark(tr("Looking for heavy shapes and stacks…")); })
{
    m_scroll->setObjectName(tr("The selected cell"));
    m_scroll->setAccessibleName(m_scroll->objectName());
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setWidget(m_details);
    addWidget(emptyPage());
    addWidget(m_scroll);

    connect(&model, &StudyModel::changed, this, &CellPage::follow);
    connect(&model.selection(), &StudySelection::cellChanged, this, &CellPage::follow);
    connect(m_details, &CellDetails::culpritChosen, this, &CellPage::choose);
    connect(m_details, &CellDetails::zoomWanted, this,
            [this] { Q_EMIT m_model.selection().revealed(m_diagnosis.extent); });
    connect(&m_job, &LatestJob::failed, this, &CellPage::showEmpty);
    follow();
}

QWidget* CellPage::emptyPage()
{
    m_message->setObjectName(tr("No cell"));
    m_message->setAlignment(Qt::AlignCenter);
    m_slowest->setObjectName(m_slowest->text());
    connect(m_slowest, &QPushButton::clicked, this, &CellPage::showSlowest);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    const int line = fontMetrics().height();
    layout->setContentsMargins(2 * line, 0, 2 * line, 0);
    layout->setSpacing(line / 2);
    layout->addStretch(1);
    layout->addWidget(m_message);
    layout->addWidget(m_slowest, 0, Qt::AlignCenter);
    layout->addStretch(2);
    return page;
}

void CellPage::showSlowest()
{
    const std::shared_ptr<const Preview> preview = m_model.preview();
    if (!preview || preview->loads.empty()) {
        return;
    }
    const std::size_t cell = slowestOf(preview->forecast.taskSeconds());
    m_model.selection().select(cell);
    if (const auto extent = cellExtent(*preview, cell); !extent.isEmpty()) {
        Q_EMIT m_model.selection().revealed(extent);
    }
}

void CellPage::follow()
{
    const std::shared_ptr<const Preview>& preview = m_model.preview();
    const std::optional<std::size_t> cell = m_model.selection().cell();
    if (!preview || !cell || *cell >= preview->loads.size()) {
        m_cell.reset();
        m_job.cancel();
        showEmpty(invitation(preview.get()));
    } else if (cell != m_cell || preview != m_preview.lock()) {
        m_cell = cell;
        m_preview = preview;
        start(*cell);
    }
}

void CellPage::showEmpty(const QString& message)
{
    m_search.setWaiting(false);
    m_diagnosis = {};
    m_details->showRemark({});
    m_message->setText(message);
    m_slowest->setVisible(!m_cell && m_model.preview() && !m_model.preview()->loads.empty());
    setCurrentIndex(0);
}

// Whatever is on show stays until its successor comes, which is mostly within a frame or two.
void CellPage::start(std::size_t cell)
{
    m_search.setWaiting(true);
    m_message->clear();
    m_job.start(
        [preview = m_model.preview(), cell](const Progress& /*progress*/) {
            Diagnosis diagnosis = diagnose(*preview, cell);
            const std::optional<std::string> city = diagnosis.crowd.and_then(
                [&](Point crowd) { return nearestCityText(*preview->joined, crowd); });
            return std::pair(std::move(diagnosis), city.value_or(""));
        },
        [this](const std::pair<Diagnosis, std::string>& found) {
            m_diagnosis = found.first;
            m_details->showCell(m_diagnosis, *m_model.preview(), found.second);
            if (m_slowest->hasFocus()) {
                m_scroll->setFocus();
            }
            setCurrentWidget(m_scroll);
            findCulprits();
        });
}

void CellPage::findCulprits()
{
    m_job.start([preview = m_model.preview(), cell = m_diagnosis.cell](
                    const Progress& progress) { return culpritsOf(*preview, cell, progress); },
                [this](std::vector<Culprit> culprits) {
                    m_search.setWaiting(false);
                    m_diagnosis.culprits = std::move(culprits);
                    m_details->showCulprits(m_diagnosis, *m_model.preview());
                    m_model.selection().blame(marksOf(m_diagnosis.culprits));
                });
}

void CellPage::choose(std::size_t rank)
{
    if (rank < m_diagnosis.culprits.size()) {
        const Culprit culprit = m_diagnosis.culprits[rank];
        m_model.selection().pick(HeldRow{culprit.side, culprit.row});
        Q_EMIT m_model.selection().revealed(culprit.place);
    }
}

} // namespace skewscope
