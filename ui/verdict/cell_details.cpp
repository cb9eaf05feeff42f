#include "ui/verdict/cell_details.h"

#include "core/base/rough.h"
#include "core/study/held_input.h"
#include "ui/text.h"

#include <QGridLayout>
#include <QHeaderView>

namespace skewscope {
namespace {

QGridLayout* newGrid(int line)
{
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(line / 7);
    grid->setHorizontalSpacing(line / 2);
    grid->setColumnStretch(0, 1);
    return grid;
}

ValueRows::Row rowOf(const Culprit& culprit, const Preview& preview)
{
    const Sides<std::string> names = preview.study.join.names();
    const auto count = [&](std::uint64_t rows, Side side) {
        return preview.workload().rowWeight(side, preview.scale) == 1
                   ? formatCount(rows)
                   : roughly(static_cast<double>(rows));
    };
    const std::string share = formatShare(culprit.share);
    const std::string row = rowTitle(*preview.joined, culprit.side, culprit.row);
    if (culprit.isStack) {
        const std::string rows = count(culprit.size, culprit.side);
        return {
            .values = {{toQt("Stack of " + names[culprit.side]), QPalette::Link,
                        CellDetails::tr("Stack")},
                       {toQt(rows + " rows")},
                       {toQt(share)}},
            .tip = toQt(std::format("{} rows at {}: {} of the cell's rows of {}.", rows,
                                    formatPoint(culprit.place.min()), share, names[culprit.side]))};
    }
    const auto number = originOf(*preview.joined->data.rows[culprit.side], culprit.row).row + 1;
    const Side partners = other(culprit.side);
    return {
        .values = {{toQt(row), QPalette::Link,
                    CellDetails::tr("Row %1").arg(toQt(formatCount(number)))},
                   {toQt(formatCount(culprit.size) + " vertices")},
                   {toQt(share)}},
        .tip = toQt(std::format("{}. Its box meets {} of the cell's rows of {}, which makes {} "
                                "of all vertices times candidates here.",
                                row, count(culprit.candidates, partners), names[partners], share))};
}

} // namespace

CellDetails::CellDetails()
{
    using enum LineLabel::Tone;
    const int line = fontMetrics().height();
    m_reason->setObjectName(tr("Reason"));
    m_remark->setObjectName(tr("Remark"));
    QGridLayout* times = newGrid(line);
    m_forecast = addLine(*times, tr("Cell's forecast"), Plain);
    m_measured = addLine(*times, tr("Cell's measured time"), Measured);
    QGridLayout* counts = newGrid(line);
    for (const QString& name :
         {tr("Cell's left rows"), tr("Cell's right rows"), tr("Candidates"), tr("Results")}) {
        m_counts.push_back(addLine(*counts, name, Plain));
    }
    setUpCulprits();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(3 * line / 4, line / 2, 3 * line / 4, line / 2);
    layout->setSpacing(line / 2);
    layout->addLayout(titleRow());
    layout->addWidget(m_reason);
    layout->addLayout(times);
    layout->addWidget(m_chores);
    layout->addLayout(counts);
    layout->addWidget(m_culprits);
    layout->addWidget(m_remark);
    layout->addStretch();
}

CellDetails::Line CellDetails::addLine(QGridLayout& grid, const QString& name, LineLabel::Tone tone)
{
    const Line line{new LineLabel({}, LineLabel::Tone::Dim), new LineLabel({}, tone)};
    line.first->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    line.second->setObjectName(name);
    line.second->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    const int row = grid.count() / 2;
    grid.addWidget(line.first, row, 0);
    grid.addWidget(line.second, row, 1);
    return line;
}

QLayout* CellDetails::titleRow()
{
    m_title->setObjectName(tr("Cell"));
    m_title->embolden();
    m_city->setObjectName(tr("Nearest city"));
    m_title->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    m_zoom->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    m_zoom->setText(LinkLabel::link(tr("Zoom")));
    connect(m_zoom, &QLabel::linkActivated, this, &CellDetails::zoomWanted);
    auto* row = new QHBoxLayout;
    row->addWidget(m_title);
    row->addWidget(m_city, 1);
    row->addWidget(m_zoom);
    return row;
}

void CellDetails::setUpCulprits()
{
    m_culprits->setFrameShape(QFrame::StyledPanel);
    m_culprits->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_culprits->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_culprits->horizontalHeader()->setStretchLastSection(false);
    m_culprits->viewport()->setCursor(Qt::PointingHandCursor);
    m_culprits->setFirstNumericColumn(1);
    const auto choose = [this](int row) { Q_EMIT culpritChosen(static_cast<std::size_t>(row)); };
    connect(m_culprits, &DenseTable::rowEntered, this, choose);
    connect(m_culprits, &DenseTable::clicked, this,
            [choose](const QModelIndex& index) { choose(index.row()); });
    connect(m_culprits, &DenseTable::pointedAt, m_culprits, &DenseTable::setHoveredRow);
}

void CellDetails::showCell(const Diagnosis& diagnosis, const Preview& preview,
                           const std::string& city)
{
    const std::size_t cell = diagnosis.cell;
    m_title->setText(tr("Cell %1").arg(cell));
    m_city->setText(toQt(city));
    m_zoom->setHidden(diagnosis.extent.isEmpty());
    m_reason->setText(toQt(reasonFor(diagnosis, preview)));
    m_forecast.first->setText(preview.scale.isWhole() ? tr("Forecast")
                                                      : tr("Forecast from a sample"));
    m_forecast.second->setText(
        toQt(againstMedian(preview.forecast.taskSeconds()[cell], preview.forecast.percentiles)));
    if (const std::optional<Measurement>& run = preview.measurement) {
        m_measured.first->setText(preview.scale.isWhole() ? tr("Measured here")
                                                          : tr("Measured on the sample"));
        m_measured.second->setText(toQt(againstMedian(run->taskSeconds[cell], run->percentiles)));
    }
    m_measured.first->setVisible(preview.measurement.has_value());
    m_measured.second->setVisible(preview.measurement.has_value());
    m_chores->setChores(diagnosis.chores);
    for (const auto& [line, count] : std::views::zip(m_counts, countsOf(preview, cell))) {
        line.first->setText(toQt(count.label));
        line.second->setText(toQt(count.value));
    }
}

void CellDetails::showCulprits(const Diagnosis& diagnosis, const Preview& preview)
{
    m_reason->setText(toQt(reasonFor(diagnosis, preview)));
    if (diagnosis.culprits.empty()) {
        showRemark(tr("No shape or stack of points stands out."));
        return;
    }
    ValueRows rows{{tr("Heaviest"), tr("Size"), tr("Share")}};
    for (const Culprit& culprit : diagnosis.culprits) {
        rows.rows.push_back(rowOf(culprit, preview));
    }
    m_culprits->setRows(std::move(rows));
    m_culprits->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_culprits->setFixedHeight(m_culprits->fullHeight());
    m_culprits->show();
    m_remark->hide();
}

void CellDetails::showRemark(const QString& remark)
{
    m_culprits->hide();
    m_remark->setText(remark);
    m_remark->show();
}

} // namespace skewscope
