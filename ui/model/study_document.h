#pragma once

#include "core/io/write/output_file.h"
#include "ui/model/study_model.h"

#include <QUndoStack>

namespace skewscope {

/// The model's study as a document: its file, its unsaved changes, and their history.
class StudyDocument : public QObject {
    Q_OBJECT

public:
    /// The model must outlive this.
    explicit StudyDocument(StudyModel& model);

    /// Has every edit since the study was opened. A drag of one control is one step.
    QUndoStack& history() { return m_history; }

    const std::filesystem::path& file() const { return m_model.file(); }

    /// For a title; empty if nothing is open.
    QString name() const;

    bool isModified() const { return m_model.hasInputs() && m_model.study() != m_saved; }

    /// The file appears whole or not at all, and never replaces an input. Throws Error.
    void saveTo(const std::filesystem::path& file, Existing existing);

signals:
    /// It was opened from file(), or saved to it.
    void filed();

private:
    class Edit;

    StudyModel& m_model;
    Study m_saved;
    bool m_isRestoring = false;
    QUndoStack m_history;
};

} // namespace skewscope
