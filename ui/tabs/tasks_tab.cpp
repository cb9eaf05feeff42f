#include "ui/tabs/tasks_tab.h"

#include "ui/model/broadcast.h"
#include "ui/text.h"

#include <QAction>

namespace skewscope {
namespace {

std::shared_ptr<const TimeBins> binsOf(const std::vector<double>& seconds)
{
    return std::make_shared<const TimeBins>(numberedTasks(seconds));
}

} // namespace

TasksTab::TasksTab(StudyModel& model)
    : Page(model, tr("Tasks"))
    , m_link(new TaskLink(model, this))
    , m_histogram(new Histogram(tr("Tasks by time"), *m_link))
    , m_percentiles(new FiguresTable(tr("Percentiles")))
    , m_table(new TaskTable(*m_link))
    , m_noCells(new Notice(tr("No cells")))
    , m_tableOrNotice(new QStackedWidget)
    , m_times(new ViewSwitch(
          tr("The histogram's times"),
          {{tr("Forecast"), tr("A histogram of the times that are forecast for the cluster")},
           {tr("Measured"), tr("A histogram of the times that were measured on this machine")}}))
    , m_useGrid(namedAction(this, {.text = tr("Use a grid instead"),
                                   .tip = tr("Turn the broadcast off, and see the cells.")}))
{
    m_percentiles->setSelectionMode(QAbstractItemView::NoSelection);
    m_percentiles->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_percentiles->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_tableOrNotice->addWidget(m_table);
    m_tableOrNotice->addWidget(m_noCells);
    setContent(ruledPanes(Qt::Horizontal,
                          {{ruledPanes(Qt::Vertical, {{m_histogram, 1}, {m_percentiles, 0}}), 9},
                           {m_tableOrNotice, 10}}));
    addTool(m_times);
    m_times->hide();

    connect(m_times, &ViewSwitch::chosen, this, &TasksTab::showBins);
    connect(m_histogram, &Histogram::activated, m_link, &TaskLink::reveal);
    connect(m_useGrid, &QAction::triggered, &model, [&model] { turnBroadcastOff(model); });
}

void TasksTab::follow()
{
    if (!model().preview()) {
        forget();
    } else if (std::exchange(m_wanted, model().preview()) != model().preview()) {
        m_job.start(
            [preview = m_wanted, key = m_table->keyFor(*m_wanted)](const Progress& progress) {
                Sheet sheet{TaskOrder::of(preview, key)};
                progress.check();
                sheet.percentiles = briefPercentileTableOf(*preview);
                progress.check();
                sheet.forecast = binsOf(preview->forecast.taskSeconds());
                if (preview->measurement) {
                    sheet.measured = binsOf(preview->measurement->taskSeconds);
                }
                return sheet;
            },
            [this](Sheet sheet) {
                take(std::move(sheet));
                refresh();
            });
    }
    if (!m_shown) {
        showNoPreview();
    } else if (m_shown->forecast.taskSeconds().empty()) {
        showNotice(tr("The join has no tasks, since the grid's input has no rows."));
    } else {
        showContentOf(*m_shown);
    }
}

void TasksTab::forget()
{
    m_job.cancel();
    m_wanted.reset();
    if (m_shown) {
        take({});
    }
}

void TasksTab::take(Sheet sheet)
{
    m_shown = sheet.order.preview;
    m_forecast = std::move(sheet.forecast);
    m_measured = std::move(sheet.measured);
    m_percentiles->setFigures(std::move(sheet.percentiles));
    m_percentiles->setFixedHeight(m_percentiles->fullHeight());
    // In this order, so that no row of the last preview is taken for a cell of this one.
    m_link->setPreview(nullptr);
    m_table->setOrder(std::move(sheet.order));
    m_link->setPreview(m_shown);

    m_times->setVisible(m_measured != nullptr);
    m_times->choose(m_measured ? 1 : 0);
    showBins();
    if (m_shown && m_shown->plan.broadcast) {
        explainNoCells(*m_shown);
    } else {
        m_tableOrNotice->setCurrentWidget(m_table);
    }
}

void TasksTab::showBins()
{
    if (m_times->current() == 1) {
        m_histogram->setBins(m_measured, Histogram::Times::Measured);
    } else {
        m_histogram->setBins(m_forecast, Histogram::Times::Forecast);
    }
}

void TasksTab::explainNoCells(const Preview& preview)
{
    const Sides<std::string> names = preview.study.join.names();
    const Side held = preview.plan.broadcast.value_or(Side::Left);
    m_noCells->say(tr("A broadcast has no grid, and so no cells. Every executor holds all of %1, "
                      "and %2 streams past it in %3: one for each input partition, all taken to be "
                      "alike.")
                       .arg(toQt(names[held]), toQt(names[other(held)]),
                            toQt(formatCount(preview.forecast.taskSeconds().size(), "task"))),
                   {m_useGrid});
    m_tableOrNotice->setCurrentWidget(m_noCells);
}

} // namespace skewscope
