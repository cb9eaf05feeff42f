#pragma once

#include "ui/model/study_model.h"

#include <QScrollArea>

namespace skewscope {

/// The forecast in a few lines, and the findings of the plan and of the data checks.
class VerdictPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit VerdictPanel(StudyModel& model);

protected:
    void changeEvent(QEvent* event) override;

private:
    void followModel();
    void rebuild();
    QWidget* verdictLines() const;

    QWidget* showCellsButton();

    StudyModel& m_model;
    std::shared_ptr<const Preview> m_preview;
    std::shared_ptr<const Findings> m_checks;
    bool m_isChecking = false;
    QString m_error;
};

} // namespace skewscope
