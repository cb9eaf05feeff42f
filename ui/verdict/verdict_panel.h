#pragma once

#include "ui/model/study_model.h"
#include "ui/widgets/grace.h"

#include <QWidget>

class QLabel;
class QSplitter;
class QTabWidget;

namespace skewscope {

class CellPage;
class FindingList;
class ForecastSummary;
class RowDrawer;

/// The right column: the forecast, then the findings or the selected cell, then the picked row.
class VerdictPanel : public QWidget {
    Q_OBJECT

public:
    explicit VerdictPanel(StudyModel& model);

    QSize sizeHint() const override;

private:
    QWidget* top();
    void follow();
    void showFindings();
    void showStanding();

    /// Lets the drawer grow into the room that the page above it leaves empty.
    void fitDrawer();

    StudyModel& m_model;
    QLabel* m_standing;
    ForecastSummary* m_summary;
    QTabWidget* m_pages;
    FindingList* m_findings;
    CellPage* m_cell;
    RowDrawer* m_drawer;
    QSplitter* m_lower;
    bool m_isDragged = false; ///< the splitter, which then stays where the user put it

    // A sketch has no range, and lacks the findings with remedies. While the full preview may soon
    // follow, the last one's stay on show.
    Findings m_planFindings;
    bool m_showsFull = false;
    Grace m_sketch;

    Grace m_stale;
};

} // namespace skewscope
