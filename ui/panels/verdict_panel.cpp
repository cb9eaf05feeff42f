#include "ui/panels/verdict_panel.h"

#include "core/report/summary.h"
#include "ui/map/colours.h"
#include "ui/panels/controls.h"

#include <QEvent>
#include <QFormLayout>
#include <QPushButton>

#include <ranges>

namespace skewscope {
namespace {

QLabel* paragraph(const QString& text)
{
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // a long name must not widen the panel
    return label;
}

} // namespace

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
    if (m_preview != m_model.preview() || m_error != error) {
        m_preview = m_model.preview();
        m_error = error;
        rebuild();
    }
    widget()->setEnabled(m_model.isCurrent() || !m_preview);
}

void VerdictPanel::rebuild()
{
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->addWidget(heading(tr("Forecast of the join stage")));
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

QWidget* VerdictPanel::card(const Finding& finding) const
{
    auto* stripe = new QWidget;
    stripe->setFixedWidth(4);
    stripe->setBackgroundRole(QPalette::Window);
    stripe->setAutoFillBackground(true);
    stripe->setPalette(
        QPalette(DataColours::of(palette()).severities.at(std::to_underlying(finding.severity))));

    QLabel* text = paragraph(toQt(trimmed(finding.message + " " + finding.fix)));
    text->setAccessibleDescription(toQt(wordFor(finding.severity)));
    text->setMargin(fontMetrics().averageCharWidth());

    auto* card = new QWidget;
    card->setObjectName(toQt(finding.code));
    card->setBackgroundRole(QPalette::Base);
    card->setAutoFillBackground(true);
    auto* layout = new QHBoxLayout(card);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(stripe);
    layout->addWidget(text, 1);
    return card;
}

QWidget* VerdictPanel::showCellsButton()
{
    auto* button = new QPushButton(tr("Show the cells"));
    button->setObjectName(button->text());
    button->setToolTip(
        tr("Turn the broadcast off, with enough partitions for the cluster's cores."));
    connect(button, &QPushButton::clicked, this, [this, plan = m_preview->plan] {
        m_model.edit([&](Study& study) {
            study.plan.broadcast = Broadcast::Off;
            if (!study.plan.partitions && plan.partitions < study.cluster.cores()) {
                study.plan.partitions =
                    std::min(4 * study.cluster.cores(),
                             partitionLimit(plan.inputs[plan.gridSide].rows, study.sampling));
            }
        });
    });
    return button;
}

} // namespace skewscope
