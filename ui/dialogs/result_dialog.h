#pragma once

#include "core/study/results.h"
#include "ui/model/study_model.h"

#include <QDialog>

class QLabel;
class QListWidget;
class QPushButton;
class QTableWidget;

namespace skewscope {

class Callout;

/// Runs the join on this machine, on columns that the user ticks. Closing it stops the work, and
/// deletes it.
class ResultDialog : public QDialog {
    Q_OBJECT

public:
    enum class Purpose : std::uint8_t { Save, Group };

    ResultDialog(const StudyModel& model, Purpose purpose, QWidget* parent);

    bool isBusy() const { return m_job.isBusy(); }

    /// As if the user had chosen that file.
    void save(const std::filesystem::path& path, Existing existing);

    void done(int result) override;

private:
    void layOut();
    void showChoices(const ColumnChoices& choices);
    void askWhere();
    void count();
    void group();
    void showGroups(const GroupedResult& result);
    void report(const QString& outcome, const Findings& findings);
    void followJob();
    Names ticked() const;

    JoinSettings m_settings;
    std::vector<std::filesystem::path> m_precious;
    Purpose m_purpose;
    QListWidget* m_columns;
    QTableWidget* m_groups;
    QLabel* m_status;
    Callout* m_callout;
    QPushButton* m_start;
    LatestJob m_job{this};
};

} // namespace skewscope
