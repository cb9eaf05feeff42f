#pragma once

#include "ui/model/study_model.h"

#include <QWidget>

class QComboBox;
class QPlainTextEdit;

namespace skewscope {

/// The config for the plan on screen.
class ConfigPanel : public QWidget {
    Q_OBJECT

public:
    explicit ConfigPanel(const StudyModel& model);

    /// Enabled only while the text is the current plan's.
    QAction* copyAction() const { return m_copy; }

private:
    void followModel();

    const StudyModel& m_model;
    QComboBox* m_format;
    QPlainTextEdit* m_text;
    QAction* m_copy;
};

} // namespace skewscope
