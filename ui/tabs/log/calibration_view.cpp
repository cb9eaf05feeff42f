#include "ui/tabs/log/calibration_view.h"

#include "core/io/write/output_file.h"
#include "core/report/log_summary.h"
#include "core/study/study_file.h"
#include "ui/option_words.h"
#include "ui/text.h"
#include "ui/widgets/file_chooser.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>

#include <ranges>

namespace skewscope {
namespace {

std::vector<LoggedRun> withStudies(const std::vector<ListedRun>& listed,
                                   const std::optional<Study>& open)
{
    std::vector<LoggedRun> runs;
    for (const auto& [log, hasStudy, file] : listed) {
        if (file.empty()) {
            runs.push_back({log, hasStudy ? open : std::nullopt});
        } else {
            runs.push_back({log, readStudy(file)});
        }
    }
    return runs;
}

} // namespace

CalibrationView::CalibrationView(StudyModel& model)
    : m_model(model)
    , m_start(
          namedAction(this, {.text = tr("Fit"),
                             .tip = tr("Scale the costs to fit the joins that ran to their end.")}))
    , m_stop(namedAction(this, {.text = tr("Cancel"), .name = tr("Stop fitting")}))
    , m_save(
          namedAction(this, {.text = tr("Save…"),
                             .tip = tr("Write these costs to a profile, which any study can use."),
                             .name = tr("Save the profile")}))
    , m_use(namedAction(this, {.text = tr("Use in the study"),
                               .tip = tr("Save the profile, and forecast the open study with it."),
                               .name = tr("Use the profile")}))
    , m_runs(new RunList(model, m_start))
    , m_notice(new Notice(tr("Calibration notice")))
    , m_factors(new FiguresTable(tr("Factors")))
    , m_facts(new FactSheet(model, tr("Fit")))
    , m_noticeOrResult(new QStackedWidget)
{
    m_noticeOrResult->addWidget(m_notice);
    m_noticeOrResult->addWidget(resultPanes());
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(ruledPanes(Qt::Horizontal, {{m_runs, 2}, {m_noticeOrResult, 3}}));

    connect(m_runs, &RunList::changed, this, &CalibrationView::dropFit);
    connect(m_start, &QAction::triggered, this, &CalibrationView::fit);
    connect(m_stop, &QAction::triggered, this, &CalibrationView::dropFit);
    connect(m_save, &QAction::triggered, this, [this] { save(Then::Nothing); });
    connect(m_use, &QAction::triggered, this, &CalibrationView::use);
    connect(&m_fitJob, &LatestJob::failed, this, [this](const QString& message) {
        m_notice->say(tr("Nothing was fitted: %1").arg(inWindowWords(message)));
    });
    connect(&m_saveJob, &LatestJob::failed, this, &CalibrationView::showFit);
    connect(&model, &StudyModel::changed, this, [this] {
        const bool isInUse = !m_saved.empty() && m_model.study().profile == m_saved;
        m_use->setEnabled(m_model.hasInputs() && !isInUse);
        if (std::exchange(m_isInUse, isInUse) != isInUse) {
            showFit();
        }
    });
    dropFit();
}

QWidget* CalibrationView::resultPanes()
{
    const int gap = fontMetrics().averageCharWidth() / 2;
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(gap, gap, gap, gap);
    buttons->setSpacing(gap);
    buttons->addStretch();
    buttons->addWidget(pushButtonOf(m_save));
    buttons->addWidget(pushButtonOf(m_use));
    auto* outcome = new QWidget;
    auto* layout = new QVBoxLayout(outcome);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_facts, 1);
    layout->addLayout(buttons);
    return ruledPanes(Qt::Horizontal, {{m_factors, 1}, {outcome, 1}});
}

std::shared_ptr<const Calibrated> CalibrationView::calibrated() const
{
    return m_fit ? std::shared_ptr<const Calibrated>(m_fit, &m_fit->calibrated) : nullptr;
}

void CalibrationView::dropFit()
{
    m_fitJob.cancel();
    m_saveJob.cancel();
    m_fit.reset();
    m_saved.clear();
    m_isInUse = false;
    m_start->setEnabled(!m_runs->runs().empty());
    m_use->setEnabled(m_model.hasInputs());
    m_notice->say(tr("Forecasts price a job's work with a profile of costs. Fit one to real runs, "
                     "and they follow the speed of your own cluster."));
    m_noticeOrResult->setCurrentWidget(m_notice);
}

void CalibrationView::fit()
{
    dropFit();
    m_notice->say(tr("Fitting…"), {m_stop});
    const std::optional<Study> open =
        m_model.hasInputs() ? std::optional(m_model.study()) : std::nullopt;
    m_fitJob.start(
        [listed = m_runs->runs(), open, joined = m_model.joined()](const Progress& progress) {
            const std::filesystem::path before = open ? open->profile : std::filesystem::path();
            std::vector<LoggedRun> runs = withStudies(listed, open);
            std::vector inputs{before};
            for (const auto& [run, given] : std::views::zip(runs, listed)) {
                inputs.append_range(std::array{run.log, given.studyFile});
                if (run.study) {
                    inputs.append_range(run.study->join.files());
                }
            }
            return std::make_shared<const Fit>(calibrateFrom(runs, before, joined, progress),
                                               std::move(inputs));
        },
        [this](std::shared_ptr<const Fit> result) {
            m_fit = std::move(result);
            showFit();
        });
}

void CalibrationView::showFit(const QString& failure)
{
    if (!m_fit) {
        return;
    }
    const Calibration& calibration = m_fit->calibrated.calibration;
    std::vector<VerdictLine> facts = factsOf(calibration);
    if (calibration.factors == Calibration().factors) {
        facts.push_back({"No change", "Add more runs, or longer ones."});
    }
    if (!failure.isEmpty()) {
        facts.push_back({"Not saved", inWindowWords(failure).toStdString()});
    } else if (!m_saved.empty()) {
        facts.push_back({m_isInUse ? "In use" : "Saved as", m_saved.filename().string()});
    }
    m_facts->setFacts(facts, m_fit->calibrated.findings);
    m_factors->setFigures(factorTableOf(calibration));
    m_noticeOrResult->setCurrentIndex(1);
}

void CalibrationView::save(Then then)
{
    chooseNewFile(*this,
                  {.title = tr("Save the profile"),
                   .filter = tr("Profiles (*.json)"),
                   .start = m_saved.empty() ? "cluster.profile.json" : m_saved},
                  [this, then](const std::filesystem::path& path, Existing existing) {
                      write(path, existing, then);
                  });
}

void CalibrationView::write(const std::filesystem::path& path, Existing existing, Then then)
{
    if (!m_fit) {
        return;
    }
    m_saveJob.start(
        [path, existing, result = m_fit,
         precious = m_model.precious()](const Progress& /*progress*/) {
            std::vector<std::filesystem::path> inputs = result->inputs;
            inputs.append_range(precious);
            OutputFile(path, existing, inputs)
                .commit(result->calibrated.calibration.profile.text());
            return path;
        },
        [this, then](std::filesystem::path saved) {
            m_saved = std::move(saved);
            m_isInUse = false;
            m_use->setEnabled(m_model.hasInputs());
            showFit();
            if (then == Then::Use) {
                use();
            }
        });
}

void CalibrationView::use()
{
    if (m_saved.empty()) {
        save(Then::Use);
    } else {
        m_model.edit([this](Study& study) { study.profile = m_saved; });
    }
}

} // namespace skewscope
