#include "ui/verdict/forecast_summary.h"

#include "core/report/summary.h"
#include "ui/model/broadcast.h"
#include "ui/text.h"

#include <QGridLayout>
#include <QPushButton>

namespace skewscope {
namespace {

/// A headline, and a line under it.
std::pair<QString, QString> absenceOf(const StudyModel& model)
{
    const auto say = [](const char* text) { return ForecastSummary::tr(text); };
    if (!model.hasInputs()) {
        return {say("Nothing yet"), say("Open two inputs to get a forecast.")};
    }
    if (!model.error().isEmpty()) {
        return {say("No forecast"),
                say(model.joined() ? "This plan cannot run." : "The inputs could not be joined.")};
    }
    if (!model.isBusy()) {
        return {say("No forecast"), say("It was cancelled. Press F5 to go on.")};
    }
    if (model.joined()) {
        return {say("Computing…"), say("The grid is being drawn.")};
    }
    return {say("Reading…"), say(model.glimpse() ? "The inputs are still being read."
                                                 : "The inputs are being read and joined.")};
}

QString memoryTip(const Preview& preview)
{
    QStringList lines{ForecastSummary::tr("The meter shows whichever is nearest its limit.")};
    for (const Figures::Row& row : memoryTableOf(preview).rows) {
        if (!row.cells.back().empty()) {
            lines.append(ForecastSummary::tr("%1: %2 of %3")
                             .arg(toQt(row.cells[0]), toQt(row.cells[1]), toQt(row.cells[2])));
        }
    }
    return lines.join(u'\n');
}

} // namespace

void ForecastSummary::Line::show(const std::string& text) const
{
    value->setText(toQt(text));
    label->setHidden(text.empty());
    value->setHidden(text.empty());
}

ForecastSummary::ForecastSummary(StudyModel& model)
    : m_model(model)
    , m_lines(new QGridLayout)
    , m_showCells(new QPushButton(tr("Show the cells")))
{
    m_headline->setObjectName(tr("Likely"));
    m_headline->embolden(1.9);
    m_headline->setToolTip(tr("The job's time will be in this range four times in five."));
    m_job->setObjectName(tr("Job"));
    m_skew->setToolTip(tr("The join's slowest task over its median task.\nA straggler is a task "
                          "that the whole stage waits for."));
    m_cores->setToolTip(tr("The share of the slots that have a task, averaged over the job."));
    m_showCells->setObjectName(m_showCells->text());
    m_showCells->setToolTip(
        tr("Turn the broadcast off, with enough partitions for the cluster's cores."));
    connect(m_showCells, &QPushButton::clicked, this, [&model] { turnBroadcastOff(model); });
    addLines();

    const int gap = fontMetrics().height() / 2;
    auto* gauges = new QHBoxLayout;
    gauges->setSpacing(gap + gap / 2);
    gauges->addWidget(m_skew, 9);
    gauges->addWidget(m_cores, 9);
    gauges->addWidget(m_memory, 10);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_headline);
    layout->addWidget(m_job);
    layout->addSpacing(gap + gap / 2);
    layout->addLayout(gauges);
    layout->addSpacing(gap + gap / 2);
    layout->addLayout(m_lines);
}

ForecastSummary::Line ForecastSummary::addLine(const QString& label, const QString& tip,
                                               LineLabel::Tone tone)
{
    const Line line{new LineLabel(label, LineLabel::Tone::Dim), new LineLabel({}, tone)};
    line.label->setToolTip(tip);
    line.label->setMinimumWidth(line.label->sizeHint().width());
    line.value->setObjectName(label);
    const int row = m_lines->count() / 2;
    m_lines->addWidget(line.label, row, 0);
    m_lines->addWidget(line.value, row, 1, 1, row == 0 ? 1 : 2);
    return line;
}

void ForecastSummary::addLines()
{
    using enum LineLabel::Tone;
    m_lines->setVerticalSpacing(fontMetrics().height() / 7);
    m_lines->setHorizontalSpacing(fontMetrics().height() / 2);
    m_lines->setColumnStretch(1, 1);
    m_slowest = addLine(tr("Slowest task"), tr("Of the join stage."), Plain);
    m_pairs = addLine(tr("Pairs"), tr("The pairs of rows that match."), Plain);
    m_result = addLine(tr("Result"), tr("The rows that this kind of join gives."), Plain);
    m_gain = addLine(tr("Since tuning"), tr("This plan against the one before tuning."), Plain);
    m_measured =
        addLine(tr("Run here"),
                tr("All the cells, joined on this machine by Skewscope's own code."), Measured);
    m_why->setText(LinkLabel::link(tr("Why?")));
    connect(m_why, &QLabel::linkActivated, this, &ForecastSummary::slowestWanted);
    m_lines->addWidget(m_why, 0, 2);
    m_lines->addWidget(m_showCells, m_lines->rowCount(), 0, 1, 3);
}

void ForecastSummary::refresh(bool keepsRange)
{
    const Preview* preview = m_model.preview().get();
    if (preview != nullptr) {
        showPreview(*preview, keepsRange);
    } else {
        showAbsence();
    }
    m_why->setVisible(preview != nullptr && !preview->loads.empty());
    m_showCells->setVisible(preview != nullptr && preview->plan.broadcast.has_value());
}

void ForecastSummary::showPreview(const Preview& preview, bool keepsRange)
{
    const std::vector<VerdictLine> lines = verdictOf(preview);
    const auto valueOf = [&](std::string_view label) {
        const auto line = std::ranges::find(lines, label, &VerdictLine::label);
        return line == lines.end() ? std::string() : line->value;
    };
    const Forecast& forecast = preview.forecast;
    if (forecast.range || !keepsRange) {
        m_headline->setText(toQt(forecast.range ? describe(*forecast.range)
                                                : "about " + formatSeconds(forecast.seconds)));
    }
    m_job->setText(toQt(valueOf("Job")));
    m_job->setToolTip(tr("Its join stage takes %1.").arg(toQt(valueOf("Join stage"))));
    m_skew->setGauge(skewGauge(forecast));
    m_cores->setGauge(coresGauge(forecast));
    m_memory->setGauge(memoryGauge(forecast.memory));
    m_memory->setToolTip(memoryTip(preview));
    m_slowest.show(valueOf("Slowest task"));
    m_slowest.value->setToolTip(
        forecast.slowestRange ? tr("Likely %1.").arg(toQt(valueOf("Its range"))) : QString());
    m_pairs.show(valueOf("Pairs"));
    m_result.show(valueOf("Result"));
    m_measured.show(valueOf("Run here"));

    // Until the tuned plan's preview comes, the one on show is still that before it.
    if (const Tuning* tuning = m_model.tuning().get(); tuning == nullptr) {
        m_gain.show("");
    } else if (m_model.isCurrent()) {
        m_gain.show(gainText(tuning->before.forecast, forecast));
    }
}

void ForecastSummary::showAbsence()
{
    const auto [headline, line] = absenceOf(m_model);
    m_headline->setText(headline);
    m_job->setText(line);
    m_job->setToolTip({});
    m_memory->setToolTip({});
    for (GaugeTile* tile : {m_skew, m_cores, m_memory}) {
        tile->setGauge({});
    }
    for (const Line& always : {m_slowest, m_pairs}) {
        always.show("–");
    }
    for (const Line& sometimes : {m_result, m_gain, m_measured}) {
        sometimes.show("");
    }
}

} // namespace skewscope
