#include "ui/panels/verdict_panel.h"

#include "core/report/summary.h"

#include "ui/panels/controls.h"
#include "ui/panels/finding_card.h"

#include <QEvent>
#include <QFormLayout>
#include <QPushButton>

#include <ranges>

namespace skewscope {
VerdictPanel::VerdictPanel(StudyModel& model)
    : m_model(model)
{
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedWidth(46 * fontMetrics().averageCharWidth());
    connect(&model, &StudyModel::changed, this, &VerdictPanel::followModel);
    rebuild();
}

void VerdictPanel::changeEvent(QEvent* event)
{
    QScrollArea::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        rebuild();
    }
}

void VerdictPanel::followModel()
{
    // A failure to read the inputs is told in place of the map.
    const QString error = m_model.joined() ? m_model.error() : QString();
    if (m_preview != m_model.preview() || m_error != error || m_checks != m_model.checks()
        || m_isChecking != m_model.isChecking()) {
        m_checks = m_model.checks();
        m_isChecking = m_model.isChecking();
        m_preview = m_model.preview();
        m_error = error;
        rebuild();
    }
    widget()->setEnabled(m_model.isCurrent() || !m_preview);
}

void VerdictPanel::rebuild()
{
    const auto card = [this](const Finding& finding) {
        return findingCard(finding, m_model, palette());
    };
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->addWidget(heading(tr("Forecast of the whole job")));
    if (!m_error.isEmpty()) {
        layout->addWidget(card({.severity = Severity::Error, .message = m_error.toStdString()}));
    } else if (m_preview) {
        layout->addWidget(verdictLines());
        if (m_preview->plan.broadcast) {
            layout->addWidget(showCellsButton());
        }
        for (const Finding& finding : m_preview->findings) {
            layout->addWidget(card(finding));
        }
    }
    if (m_checks || m_isChecking) {
        layout->addSpacing(fontMetrics().height() / 2);
        layout->addWidget(heading(tr("Data checks")));
        if (!m_checks || m_checks->empty()) {
            layout->addWidget(plainLabel(m_checks ? tr("Nothing is amiss.") : tr("Checking…")));
        }
        for (const Finding& finding : m_checks ? *m_checks : Findings()) {
            layout->addWidget(card(finding));
        }
    }
    layout->addStretch();
    if (QWidget* old = takeWidget()) {
        old->deleteLater(); // one of its buttons may have led here
    }
    setWidget(content);
}

QWidget* VerdictPanel::verdictLines() const
{
    auto* lines = new QWidget;
    auto* form = new QFormLayout(lines);
    form->setContentsMargins(0, 0, 0, fontMetrics().height() / 2);
    const std::vector<VerdictLine> verdict = verdictOf(*m_preview);
    QLabel* headline = heading(toQt(verdict.front().value), 1.25);
    headline->setObjectName(toQt(verdict.front().label));
    headline->setWordWrap(true);
    form->addRow(headline);
    for (const auto& [label, value] : verdict | std::views::drop(1)) {
        QLabel* shown = plainLabel(toQt(value));
        shown->setObjectName(toQt(label));

        form->addRow(plainLabel(toQt(label)), shown);
    }
    return lines;
}

QWidget* VerdictPanel::showCellsButton()
{
    auto* button = new QPushButton(tr("Show the cells"));
    button->setObjectName(button->text());
    button->setToolTip(
        tr("Turn the broadcast off, with enough partitions for the cluster's cores."));
    connect(
        button, &QPushButton::clicked, this,
        [this, plan = m_preview->plan, slotCount = m_preview->study.cluster.layout().slotCount()] {
            m_model.edit([&](Study& study) {
                study.plan.broadcast = Broadcast::Off;
                study.plan.isNestedLoop = false;
                if (!study.plan.partitions && plan.partitions < slotCount) {
                    study.plan.partitions =
                        std::min(4 * slotCount,
                                 partitionLimit(plan.inputs[plan.gridSide].rows, study.sampling));
                }
            });
        });
    return button;
}

} // namespace skewscope
