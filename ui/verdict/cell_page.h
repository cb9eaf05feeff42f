#pragma once

#include "ui/model/study_model.h"
#include "ui/verdict/cell_details.h"
#include "ui/widgets/grace.h"

#include <QStackedWidget>

class QPushButton;
class QScrollArea;

namespace skewscope {

/// "Why is this cell slow?" Diagnoses the selected cell, and blames its culprits.
class CellPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit CellPage(StudyModel& model);

    /// Selects it and takes the map there, if there are cells.
    void showSlowest();

    const QScrollArea& scrollArea() const { return *m_scroll; }

private:
    QWidget* emptyPage();
    void follow();
    void showEmpty(const QString& message);
    void start(std::size_t cell);
    void findCulprits();
    void choose(std::size_t rank);

    StudyModel& m_model;
    QLabel* m_message = note();
    QPushButton* m_slowest;
    QScrollArea* m_scroll;
    CellDetails* m_details = new CellDetails;

    // What the latest request was for.
    std::weak_ptr<const Preview> m_preview;
    std::optional<std::size_t> m_cell;

    Diagnosis m_diagnosis;
    Grace m_search;
    LatestJob m_job{this};
};

} // namespace skewscope
