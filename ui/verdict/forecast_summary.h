#pragma once

#include "ui/model/study_model.h"
#include "ui/verdict/gauge_tile.h"
#include "ui/widgets/line_label.h"

class QGridLayout;
class QPushButton;

namespace skewscope {

/// The job's time, its gauges and a few lines more. Its widgets stay, and only their text changes.
/// Each value is named by its label in verdictOf().
class ForecastSummary : public QWidget {
    Q_OBJECT

public:
    explicit ForecastSummary(StudyModel& model);

    /// Shows the model's preview, or why there is none. With `keepsRange`, a sketch leaves the
    /// range of the preview before it in place.
    void refresh(bool keepsRange);

signals:
    void slowestWanted();

private:
    struct Line {
        LineLabel* label = nullptr;
        LineLabel* value = nullptr;

        /// With no text it is hidden.
        void show(const std::string& text) const;
    };

    Line addLine(const QString& label, const QString& tip, LineLabel::Tone tone);
    void addLines();
    void showPreview(const Preview& preview, bool keepsRange);
    void showAbsence();

    StudyModel& m_model;
    LineLabel* m_headline = new LineLabel;
    LineLabel* m_job = new LineLabel;
    GaugeTile* m_skew = new GaugeTile(tr("Skew"));
    GaugeTile* m_cores = new GaugeTile(tr("Cores busy"));
    GaugeTile* m_memory = new GaugeTile(tr("Memory"));
    LinkLabel* m_why = new LinkLabel(tr("Why the slowest task is slow"));
    QGridLayout* m_lines;
    QPushButton* m_showCells;
    Line m_slowest;
    Line m_pairs;
    Line m_result;
    Line m_gain;
    Line m_measured;
};

} // namespace skewscope
