#include "ui/tabs/log/log_tab.h"

#include "core/report/log_report.h"
#include "core/study/file_kind.h"
#include "ui/text.h"
#include "ui/widgets/file_chooser.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QToolButton>

#include <ranges>

namespace skewscope {
namespace {

/// In the order of the switch.
enum View : std::uint8_t { StagesView, JoinsView, FindingsView, CalibrateView };

QString summaryOf(const LogSheet& sheet)
{
    QStringList parts{logNameOf(sheet.path)};
    for (const auto& [label, value] : factsOf(*sheet.alone->log)) {
        parts.append(toQt(std::format("{}: {}", label, oneLine(value))));
    }
    return parts.join(u"   ·   ");
}

/// A bar for each stage's time, its whole name, and its failure in a tooltip.
FiguresModel::Extras extrasOf(const std::shared_ptr<const EventLog>& log)
{
    std::vector<const LoggedStage*> stages;
    double longest = 1e-9;
    for (const LoggedStage& stage : log->stages | std::views::values) {
        stages.push_back(&stage);
        longest = std::max(longest, stage.seconds());
    }
    return [log, stages, longest](std::size_t row, int column, int role) -> QVariant {
        constexpr int tookColumn = 2;
        const LoggedStage& stage = *stages.at(row);
        if (role == Qt::DisplayRole && column == 0) {
            return toQt(std::format("{} {}", stage.id, stage.name));
        }
        if (role == Qt::ToolTipRole) {
            return plainTip(toQt(std::format("Stage {}, {}: {}\n{}", stage.id,
                                             wordFor(stage.outcome), stage.name, stage.failure))
                                .trimmed());
        }
        if (role == CellLook::role && column == tookColumn) {
            return QVariant::fromValue(CellLook{
                .tone = CellLook::Tone::Measured, .heat = 0.3, .to = stage.seconds() / longest});
        }
        return {};
    };
}

} // namespace

LogTab::LogTab(StudyModel& model)
    : Page(model, tr("Spark log"))
    , m_log(new OpenLog(model, this))
    , m_openFile(openAction(tr("Open a log file"), tr("Open a log…"), false))
    , m_openFolder(openAction(tr("Open a log folder"), tr("Open a rolled log's folder…"), true))
    , m_cancel(namedAction(this, {.text = tr("Cancel"), .name = tr("Stop reading the log")}))
    , m_back(namedAction(this, {.text = tr("Back to the open log")}))
    , m_stages(new FiguresTable(tr("Logged stages")))
    , m_joins(new JoinView(model, *m_log))
    , m_findings(new FactSheet(model, tr("The log's findings")))
    , m_findingsOrNotice(new QStackedWidget)
    , m_calibration(new CalibrationView(model))
    , m_summary(plainLabel())
    , m_view(new ViewSwitch(tr("The log's view"),
                            {{tr("Logged stages"), tr("Every stage, with its tasks' percentiles")},
                             {tr("Joins"), tr("Each spatial join, beside the study's forecast")},
                             {tr("Findings"), tr("What went wrong in the run, or slowed it")},
                             {tr("Calibrate"), tr("Fit the forecasts to this cluster")}}))
    , m_menu(logButton())
{
    auto* noFindings = new Notice(tr("No findings"));
    noFindings->say(tr("Nothing is amiss in this run."));
    m_findingsOrNotice->addWidget(noFindings);
    m_findingsOrNotice->addWidget(m_findings);
    auto* views = new QStackedWidget;
    for (QWidget* view :
         std::initializer_list<QWidget*>{m_stages, m_joins, m_findingsOrNotice, m_calibration}) {
        views->addWidget(view);
    }
    m_summary->setObjectName(tr("Log summary"));
    m_summary->setForegroundRole(QPalette::PlaceholderText);
    m_summary->setContentsMargins(fontMetrics().averageCharWidth(), 2, 0, 2);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setContent(ruledPanes(Qt::Vertical, {{m_summary, 0}, {views, 1}}));
    m_view->setTitle(StagesView, tr("Stages"));
    addTool(m_view);
    addTool(m_menu);

    connect(m_view, &ViewSwitch::chosen, views, &QStackedWidget::setCurrentIndex);
    connect(m_log, &OpenLog::changed, this, &LogTab::refresh);
    connect(m_log, &OpenLog::progressed, this, &LogTab::showReading);
    // Or its cells would lie over the next study, after a start page that shows no log.
    connect(&model, &StudyModel::opened, this, [this, &model] {
        if (model.study() == Study()) {
            m_log->close();
        }
    });
    connect(m_cancel, &QAction::triggered, m_log, &OpenLog::cancel);
    connect(m_back, &QAction::triggered, m_log, &OpenLog::cancel);
}

QAction* LogTab::openAction(const QString& name, const QString& text, bool isFolder)
{
    return namedAction(this, {.text = text, .name = name}, [this, isFolder] {
        chooseFile(*this,
                   {.kind = isFolder ? FileRequest::Kind::Folder : FileRequest::Kind::File,
                    .title = tr("Open a Spark event log"),
                    .start = m_log->sheet() ? m_log->sheet()->path.parent_path()
                                            : std::filesystem::path()},
                   [this](const std::filesystem::path& path) { open(wholeLogOf(path)); });
    });
}

QWidget* LogTab::logButton()
{
    auto* menu = new QMenu(this);
    menu->addActions({m_openFile, m_openFolder});
    menu->addSeparator();
    addItem(*menu, {tr("Copy the report")}, [this] { copyReport(Form::Text); });
    addItem(*menu, {tr("Copy the report as JSON")}, [this] { copyReport(Form::Json); });
    menu->addSeparator();
    addItem(*menu, {tr("Close the log")}, [this] {
        m_log->close();
        Q_EMIT closed();
    });

    auto* button = new QToolButton;
    button->setObjectName(tr("Log menu"));
    button->setText(tr("Log"));
    button->setToolTip(tr("Open another log, copy the report, or close this one"));
    button->setAutoRaise(true);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    return button;
}

void LogTab::copyReport(Form form)
{
    if (!m_log->sheet()) {
        return;
    }
    m_copyJob.start(
        [form, hindsight = m_log->hindsight(),
         fit = m_view->current() == CalibrateView ? m_calibration->calibrated()
                                                  : nullptr](const Progress& /*progress*/) {
            const auto reportOf = [form](const auto& result) {
                return toQt(form == Form::Json ? jsonReport(result) : textReport(result));
            };
            return fit ? reportOf(*fit) : reportOf(*hindsight);
        },
        [](const QString& text) { QGuiApplication::clipboard()->setText(text); });
}

void LogTab::follow()
{
    m_log->compare();
    const std::shared_ptr<const LogSheet> sheet = m_log->sheet();
    if (m_shownSheet.lock() != sheet || (!sheet && !m_stages->figures().titles.empty())) {
        showSheet(sheet);
    }
    const bool isShown = sheet && m_log->pending().empty() && m_log->openError().isEmpty();
    m_view->setVisible(isShown);
    m_menu->setVisible(isShown);
    if (isShown) {
        m_joins->follow();
        showFindings();
        showContent(tr("Measured"));
    } else if (!m_log->pending().empty()) {
        showReading(-1);
    } else if (m_log->openError().isEmpty()) {
        showNotice(
            tr("Open the event log of a real Spark run, to see where its time went, to set it "
               "beside the forecast, and to calibrate."),
            {m_openFile, m_openFolder});
    } else {
        showNotice(tr("The log was not opened.\n%1").arg(m_log->openError()),
                   sheet ? QList{m_openFile, m_openFolder, m_back}
                         : QList{m_openFile, m_openFolder});
    }
}

void LogTab::forget()
{
    m_log->dropComparison();
}

void LogTab::showReading(double share)
{
    const QString text = tr("Reading %1…").arg(logNameOf(m_log->pending()));
    showNotice(share < 0 ? text : tr("%1 %2%").arg(text, QString::number(qRound(100 * share))),
               {m_cancel});
}

void LogTab::showSheet(const std::shared_ptr<const LogSheet>& sheet)
{
    m_shownSheet = sheet;
    m_calibration->reset(sheet ? sheet->path : std::filesystem::path());
    if (!sheet) {
        m_stages->setFigures({});
        return;
    }
    m_summary->setText(summaryOf(*sheet));
    m_summary->setToolTip(plainTip(toQt(sheet->path.string())));
    m_stages->setFigures(sheet->stages, extrasOf(sheet->alone->log));
    m_view->choose(sheet->joins.empty() || !model().hasInputs() ? StagesView : JoinsView);
}

void LogTab::showFindings()
{
    const std::shared_ptr<const Hindsight>& hindsight = m_log->hindsight();
    if (std::exchange(m_shownFindings, hindsight).lock() == hindsight) {
        return;
    }
    const Findings& findings = hindsight->findings;
    m_findings->setFacts({}, findings);
    m_findingsOrNotice->setCurrentIndex(findings.empty() ? 0 : 1);
    m_view->setTitle(FindingsView,
                     findings.empty() ? tr("Findings") : tr("Findings (%1)").arg(findings.size()));
}

} // namespace skewscope
