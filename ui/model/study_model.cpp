#include "ui/model/study_model.h"

#include "core/study/checks.h"
#include "core/study/glimpse.h"

#include <QThreadPool>

namespace skewscope {
namespace {

/// Whichever view lets go of it last, a gigabyte of rows is not freed on the GUI thread.
std::shared_ptr<const Joined> freedInBackground(std::shared_ptr<const Joined> joined)
{
    const Joined* const address = joined.get();
    return {address, [owner = std::move(joined)](const Joined* /*address*/) mutable {
                QThreadPool::globalInstance()->start([last = std::move(owner)] {});
            }};
}

/// The part of a study that a tuning depends on.
Study tunedPartOf(const Study& study)
{
    Study part{.join = study.join,
               .full = study.full,
               .action = study.action,
               .cluster = study.cluster,
               .software = {study.software.sedona},
               .profile = study.profile};
    part.full.left.address = part.full.right.address = {};
    return part;
}

} // namespace

StudyModel::StudyModel()
{
    connect(&m_planJob, &LatestJob::finished, this, &StudyModel::startChecks);
    connect(&m_checkJob, &LatestJob::finished, this, &StudyModel::changed);
    for (const LatestJob* job : {&m_openJob, &m_joinJob, &m_planJob}) {
        connect(job, &LatestJob::progressed, this, &StudyModel::progressed);
        connect(job, &LatestJob::finished, this, &StudyModel::changed);
    }
    connect(&m_openJob, &LatestJob::failed, this, &StudyModel::openFailed);
    connect(&m_joinJob, &LatestJob::failed, this, [this](const QString& message) {
        m_error = message;
        m_wantsRun = false;
        forgetInputs();
        Q_EMIT joinFailed();
    });
    connect(&m_planJob, &LatestJob::failed, this, [this](const QString& message) {
        m_error = message;
        m_wantsRun = false;
        setPreview(nullptr);
    });
    connect(&m_checkJob, &LatestJob::failed, this, [this](const QString& message) {
        m_checks = std::make_shared<Findings>(
            1, Finding{.severity = Severity::Error, .message = message.toStdString()});
    });
}

std::vector<std::filesystem::path> StudyModel::precious() const
{
    std::vector<std::filesystem::path> files = m_study.join.files();
    files.append_range(std::array{m_study.profile, m_file});
    return files;
}

void StudyModel::setStudy(const Study& study)
{
    if (study == m_study) {
        return;
    }
    // `study` may lie in a result that is dropped below.
    const Study before = std::exchange(m_study, study);
    if (m_study.join.inputs != before.join.inputs) {
        forgetInputs();
    }
    if (m_study.groupBy != before.groupBy
        || (!m_study.groupBy.empty() && m_study.cluster != before.cluster)) {
        m_checkJob.cancel();
        m_checks.reset();
    }
    if (tunedPartOf(m_study) != tunedPartOf(before)) {
        m_tuning.reset();
    }
    Q_EMIT edited(before);
    if (m_study.join == before.join && !canTune() && (m_joinJob.isBusy() || !m_error.isEmpty())) {
        Q_EMIT changed();
    } else {
        resume();
    }
}

void StudyModel::edit(const std::function<void(Study&)>& change)
{
    Study study = m_study;
    change(study);
    if (study.plan != m_study.plan && study.plan.isNestedLoop == m_study.plan.isNestedLoop) {
        study.plan.isNestedLoop = false;
        if (study.plan.broadcast == m_study.plan.broadcast
            && study.plan.rewrite == m_study.plan.rewrite) {
            study.plan.broadcast = Broadcast::Off;
        }
    }
    setStudy(study);
}

void StudyModel::adopt(const PlanSettings& plan)
{
    Study study = m_study;
    study.plan = plan;
    setStudy(study);
}

void StudyModel::open(std::function<Opened(const Progress&)> opener)
{
    m_openJob.start(std::move(opener), [this](Opened opened) { take(std::move(opened)); });
    Q_EMIT changed();
}

void StudyModel::reload()
{
    forgetInputs();
    resume();
}

void StudyModel::runHere()
{
    m_wantsRun = true;
    if (isComplete()) {
        startRun();
        Q_EMIT changed();
    }
}

void StudyModel::tune()
{
    if (!canTune()) {
        return;
    }
    m_error.clear();
    m_planJobTunes = true;
    m_planJob.start(
        [study = m_study, joined = m_joined](const Progress& progress) {
            return skewscope::tune(study, joined, {}, progress);
        },
        [this](Tuning tuning) {
            m_tuning = std::make_shared<Tuning>(std::move(tuning));
            setStudy(m_tuning->plans.front().study);
            if (!isBusy() && !isComplete()) {
                resume();
            }
        });
    Q_EMIT changed();
}

void StudyModel::cancel()
{
    for (LatestJob* job : {&m_openJob, &m_glimpseJob, &m_joinJob, &m_planJob, &m_checkJob}) {
        job->cancel();
    }
    m_glimpse.reset();
    m_wantsRun = false;
    Q_EMIT changed();
}

void StudyModel::resume()
{
    m_error.clear();
    m_joinJob.cancel();
    m_planJob.cancel();
    if (canTune()) {
        startPreview(Care::Sketch);
    } else if (hasInputs()) {
        startJoin();
    }
    Q_EMIT changed();
}

void StudyModel::setLoggedCells(std::shared_ptr<const LoggedCells> cells)
{
    m_loggedCells = std::move(cells);
    Q_EMIT changed();
}

bool StudyModel::hasInputs() const
{
    return !m_study.join.inputs.left.path.empty() && !m_study.join.inputs.right.path.empty();
}

void StudyModel::take(Opened opened)
{
    m_openJob.cancel();
    m_study = std::move(opened.study);
    m_file = std::move(opened.file);
    m_notes = std::move(opened.notes);
    forgetInputs();
    Q_EMIT this->opened();
    resume();
}

void StudyModel::forgetInputs()
{
    setJoined(nullptr);
    setPreview(nullptr);
}

void StudyModel::startJoin()
{
    m_checkJob.cancel();
    if (!m_joined) {
        // Whatever fails here fails in the join too, which tells of it.
        m_glimpseJob.start(
            [settings = m_study.join](const Progress& progress) {
                return glimpseInputs(settings, progress);
            },
            [this](std::shared_ptr<const Joined> glimpse) {
                m_glimpse = std::move(glimpse);
                Q_EMIT changed();
            });
    }
    m_joinJob.start(
        [settings = m_study.join, earlier = m_joined](const Progress& progress) {
            return freedInBackground(joinInputs(settings, progress, earlier.get()));
        },
        [this](std::shared_ptr<const Joined> joined) {
            setJoined(std::move(joined));
            startPreview(Care::Sketch);
        });
}

void StudyModel::startPreview(Care care)
{
    m_planJobTunes = false;
    m_planJob.start(
        [study = m_study, joined = m_joined, care](const Progress& progress) {
            return std::make_shared<const Preview>(makePreview(study, joined, progress, care));
        },
        [this, care](std::shared_ptr<const Preview> preview) {
            setPreview(std::move(preview));
            if (care == Care::Sketch) {
                startPreview(Care::Full);
            } else if (m_wantsRun) {
                startRun();
            }
        });
}

void StudyModel::startRun()
{
    m_wantsRun = false;
    m_planJobTunes = false;
    m_planJob.start(
        [unmeasured = m_preview](const Progress& progress) {
            auto preview = std::make_shared<Preview>(*unmeasured);
            preview->measurement = measure(*preview, progress);
            return preview;
        },
        [this](std::shared_ptr<const Preview> preview) { setPreview(std::move(preview)); });
}

void StudyModel::startChecks()
{
    if (m_joined && !m_checks && !isChecking()) {
        m_checkJob.start(
            [study = m_study, joined = m_joined](const Progress& progress) {
                return checkStudy(study, *joined, progress);
            },
            [this](Findings findings) {
                m_checks = std::make_shared<Findings>(std::move(findings));
            });
    }
}

void StudyModel::setJoined(std::shared_ptr<const Joined> joined)
{
    m_selection.clear();
    m_glimpseJob.cancel();
    m_glimpse.reset();
    m_joined = std::move(joined);
    m_tuning.reset();
    m_checks.reset();
    m_checkJob.cancel();
}

void StudyModel::setPreview(std::shared_ptr<const Preview> preview)
{
    const std::optional<std::size_t> cell = m_selection.cell();
    m_selection.hover(std::nullopt);
    if (!cell || !preview || !m_preview || *cell >= preview->grid.cells.size()
        || preview->grid.cells[*cell].bounds != m_preview->grid.cells[*cell].bounds) {
        m_selection.select(std::nullopt);
    }
    m_preview = std::move(preview);
}

} // namespace skewscope
