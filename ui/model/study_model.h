#pragma once

#include "core/study/tuner.h"
#include "ui/model/latest_job.h"
#include "ui/model/logged_cells.h"
#include "ui/model/study_selection.h"

namespace skewscope {

/// A study as it comes from a file, a bundle or the command line.
struct Opened {
    Study study;
    std::filesystem::path file; ///< to save it to; empty if it has none yet
    Findings notes; ///< of the configs that went into it
};

/// The study on screen and its results, which it keeps up to date in the background. Every view
/// reads this, edits it and listens to it, and knows of no other view.
class StudyModel : public QObject {
    Q_OBJECT

public:
    StudyModel();

    const Study& study() const { return m_study; }

    /// Empty until the study is saved, unless it came from a study file.
    const std::filesystem::path& file() const { return m_file; }
    void setFile(std::filesystem::path file) { m_file = std::move(file); }

    /// What no export may replace: the inputs, the profile and file().
    std::vector<std::filesystem::path> precious() const;

    /// Every edit comes through here.
    void setStudy(const Study& study);

    /// As on the command line, a change to the grid or the index turns the broadcast and the nested
    /// loop off.
    void edit(const std::function<void(Study&)>& change);

    /// Takes all of a plan, with nothing implied.
    void adopt(const PlanSettings& plan);

    /// Starts afresh with another study, and reads its files even if they are the same.
    void open(const Study& study) { take({study}); }

    /// The same for one that takes time to get. If that fails, the study on screen stays.
    void open(std::function<Opened(const Progress&)> opener);

    /// Reads the files again, and keeps the study.
    void reload();

    /// Measures the cells, as soon as there are any.
    void runHere();

    /// Searches for the best plan, and adopts it. Does nothing unless canTune().
    void tune();

    void cancel();

    /// Takes up work that was cancelled or failed.
    void resume();

    /// Either may be null, or be left from earlier settings while newer work goes on.
    const std::shared_ptr<const Joined>& joined() const { return m_joined; }
    const std::shared_ptr<const Preview>& preview() const { return m_preview; }

    /// While large inputs are read, a join of a few of their rows, for the map alone. Null once
    /// there is joined().
    const std::shared_ptr<const Joined>& glimpse() const { return m_glimpse; }

    /// Null unless it is of study(), whatever its plan, and wherever its job reads and writes.
    const std::shared_ptr<const Tuning>& tuning() const { return m_tuning; }

    /// The data checks of joined(); null until they are done.
    const std::shared_ptr<const Findings>& checks() const { return m_checks; }

    /// As in Opened.
    const Findings& notes() const { return m_notes; }

    StudySelection& selection() { return m_selection; }

    /// For the map to show; null if no open log has any.
    const std::shared_ptr<const LoggedCells>& loggedCells() const { return m_loggedCells; }
    void setLoggedCells(std::shared_ptr<const LoggedCells> cells);

    /// The checks run after the first preview, and keep nothing else waiting.
    bool isChecking() const { return m_checkJob.isBusy(); }

    bool isTuning() const { return m_planJob.isBusy() && m_planJobTunes; }

    /// While it is, edits would be lost.
    bool isOpening() const { return m_openJob.isBusy(); }

    /// False until there are two files to work on.
    bool hasInputs() const;

    /// Whether joined() is of study().
    bool canTune() const { return m_joined && m_joined->settings == m_study.join; }

    /// Whether preview() is of study().
    bool isCurrent() const { return m_preview && m_preview->study == m_study; }

    /// The same, and it is no longer the sketch that comes first.
    bool isComplete() const { return isCurrent() && m_preview->forecast.range; }

    bool isBusy() const { return isOpening() || m_joinJob.isBusy() || m_planJob.isBusy(); }

    /// Why there is no current preview, if something failed.
    const QString& error() const { return m_error; }

signals:
    /// Anything above has changed.
    void changed();

    /// study() was `before`. Comes ahead of changed().
    void edited(const skewscope::Study& before);

    /// study() is another one, and so is file(). Comes ahead of changed().
    void opened();
    void openFailed(const QString& message);

    /// The inputs of study() could not be read or joined, as error() tells.
    void joinFailed();

    void progressed(const QString& step, double share);

    /// The user wants to see some rows, and `place` most of all.
    void pointedAt(const skewscope::Evidence& rows, const skewscope::Box& place);

private:
    void take(Opened opened);
    void forgetInputs();
    void startJoin();
    void startPreview(Care care);
    void startRun();
    void startChecks();
    void setJoined(std::shared_ptr<const Joined> joined);
    void setPreview(std::shared_ptr<const Preview> preview);

    Study m_study;
    std::filesystem::path m_file;
    Findings m_notes;
    std::shared_ptr<const Joined> m_glimpse;
    std::shared_ptr<const Joined> m_joined;
    std::shared_ptr<const Preview> m_preview;
    std::shared_ptr<const Findings> m_checks;
    std::shared_ptr<const Tuning> m_tuning;
    std::shared_ptr<const LoggedCells> m_loggedCells;
    StudySelection m_selection;
    QString m_error;
    bool m_wantsRun = false;
    bool m_planJobTunes = false;

    // Apart, so that a change of plan does not interrupt the reading of the files.
    LatestJob m_openJob;
    LatestJob m_glimpseJob;
    LatestJob m_joinJob;
    LatestJob m_planJob;
    LatestJob m_checkJob;
};

} // namespace skewscope
