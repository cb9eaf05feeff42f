#include "ui/verdict/verdict_panel.h"

#include "ui/verdict/cell_page.h"
#include "ui/verdict/finding_list.h"
#include "ui/verdict/forecast_summary.h"
#include "ui/verdict/row_drawer.h"
#include "ui/widgets/parts.h"

#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace skewscope {
namespace {

using namespace std::chrono_literals;

QString remarkOn(const StudyModel& model, bool hasFindings)
{
    if (!model.checks()) {
        if (model.isChecking()) {
            return VerdictPanel::tr("Checking the data…");
        }
        return hasFindings || model.preview() ? QString()
                                              : VerdictPanel::tr("Findings follow the forecast.");
    }
    QStringList sentences;
    if (!hasFindings) {
        sentences << VerdictPanel::tr("Nothing is amiss.");
    }
    const auto notes = std::ranges::count(*model.checks(), Severity::Info, &Finding::severity);
    if (notes > 0) {
        sentences << VerdictPanel::tr("The Data tab has %1 on the data.")
                         .arg(QString::fromStdString(
                             formatCount(static_cast<std::uint64_t>(notes), "lesser note")));
    }
    return sentences.join(u' ');
}

} // namespace

VerdictPanel::VerdictPanel(StudyModel& model)
    : m_model(model)
    , m_standing(new LineLabel({}, LineLabel::Tone::Dim))
    , m_summary(new ForecastSummary(model))
    , m_pages(new QTabWidget)
    , m_findings(new FindingList(model, tr("Findings")))
    , m_cell(new CellPage(model))
    , m_drawer(new RowDrawer(model))
    , m_lower(new QSplitter(Qt::Vertical))
    , m_sketch(500ms, [this] { follow(); })
    , m_stale(Grace::ofStaleness, [this] { showStanding(); })
{
    m_pages->setObjectName(tr("Findings and cell"));
    m_pages->setAccessibleName(m_pages->objectName());
    m_pages->setDocumentMode(true);
    m_pages->addTab(m_findings, {});
    m_pages->addTab(m_cell, tr("Why is this cell slow?"));

    m_lower->setChildrenCollapsible(false);
    m_lower->addWidget(m_pages);
    m_lower->addWidget(m_drawer);
    m_lower->setStretchFactor(0, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(top());
    layout->addWidget(m_lower, 1);

    connect(&model, &StudyModel::changed, this, &VerdictPanel::follow);
    connect(&model.selection(), &StudySelection::cellChanged, this,
            [this] { m_pages->setCurrentIndex(m_model.selection().cell() ? 1 : 0); });
    connect(m_summary, &ForecastSummary::slowestWanted, this, [this] {
        m_cell->showSlowest();
        m_pages->setCurrentWidget(m_cell);
    });
    connect(m_lower, &QSplitter::splitterMoved, this, [this] { m_isDragged = true; });
    connect(m_drawer, &RowDrawer::filled, this, &VerdictPanel::fitDrawer);
    connect(m_pages, &QTabWidget::currentChanged, this, &VerdictPanel::fitDrawer);
    connect(&model.selection(), &StudySelection::culpritsChanged, this, &VerdictPanel::fitDrawer);
    follow();
}

QSize VerdictPanel::sizeHint() const
{
    return {std::max(19 * fontMetrics().height(), 50 * fontMetrics().averageCharWidth()),
            QWidget::sizeHint().height()};
}

QWidget* VerdictPanel::top()
{
    auto* title = new LineLabel(tr("Forecast of the whole job"));
    title->embolden();
    m_standing->setObjectName(tr("Standing"));
    m_standing->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* titles = new QHBoxLayout;
    titles->addWidget(title);
    titles->addWidget(m_standing, 1);

    const int line = fontMetrics().height();
    auto* top = new QWidget;
    auto* layout = new QVBoxLayout(top);
    layout->setContentsMargins(3 * line / 4, line / 2, 3 * line / 4, line / 2);
    layout->setSpacing(0);
    layout->addLayout(titles);
    layout->addWidget(m_summary);
    return top;
}

void VerdictPanel::follow()
{
    const Preview* preview = m_model.preview().get();
    const bool isSketch = preview != nullptr && !preview->forecast.range;
    m_sketch.setWaiting(isSketch);
    const bool keepsFull = isSketch && m_showsFull && !m_sketch.isOver();
    if (!keepsFull) {
        m_showsFull = preview != nullptr && !isSketch;
        m_planFindings = preview != nullptr ? preview->findings : Findings();
    }
    m_summary->refresh(keepsFull);
    showFindings();
    m_stale.setWaiting(preview != nullptr && !m_model.isCurrent());
    showStanding();
}

void VerdictPanel::showFindings()
{
    Findings findings;
    // A failure to read the inputs is told in place of the map.
    if (m_model.joined() && !m_model.error().isEmpty()) {
        findings.push_back({"failure", Severity::Error, m_model.error().toStdString()});
    }
    if (const Tuning* tuning = m_model.tuning().get();
        tuning != nullptr && tuning->plans.front().study.plan == m_model.study().plan) {
        findings.append_range(tuning->findings);
    }
    findings.append_range(m_planFindings);
    if (const Findings* checks = m_model.checks().get()) {
        std::ranges::copy_if(*checks, std::back_inserter(findings),
                             [](const Finding& check) { return check.severity > Severity::Info; });
    }
    findings = merged(std::move(findings), m_model.notes());
    m_findings->setFindings(findings, remarkOn(m_model, !findings.empty()));
    const QString title =
        findings.empty() ? tr("Findings") : tr("Findings (%1)").arg(findings.size());
    if (title != m_pages->tabText(0)) {
        m_pages->setTabText(0, title);
    }
}

void VerdictPanel::fitDrawer()
{
    if (m_isDragged || m_drawer->isHidden()) {
        return;
    }
    const QScrollArea& page =
        m_pages->currentWidget() == m_cell ? m_cell->scrollArea() : *m_findings;
    const int needed = m_pages->tabBar()->height()
                       + QLayout::closestAcceptableSize(page.widget(), {width(), 0}).height();
    const int room = m_lower->height() - m_lower->handleWidth();
    const int drawer =
        std::max(m_drawer->sizeHint().height(), std::min(m_drawer->fullHeight(), room - needed));
    m_lower->setSizes({room - drawer, drawer});
}

void VerdictPanel::showStanding()
{
    const Preview* preview = m_model.preview().get();
    const bool isStale = m_stale.isOver();
    if (isStale) {
        m_standing->setText(tr("out of date"));
    } else if (preview == nullptr || preview->isExact()) {
        m_standing->clear();
    } else {
        m_standing->setText(preview->scale.isWhole() ? tr("partly estimated")
                                                     : tr("from a sample"));
    }
    for (QWidget* part : std::initializer_list<QWidget*>{m_summary, m_findings, m_cell}) {
        setFaded(*part, isStale);
    }
}

} // namespace skewscope
