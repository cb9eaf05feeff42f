#pragma once

#include "core/report/summary.h"
#include "ui/model/study_model.h"

#include <QTableWidget>

namespace skewscope {

/// One of the preview's tables.
class FiguresTable : public QTableWidget {
    Q_OBJECT

public:
    using Source = Figures (*)(const Preview&);

    FiguresTable(const StudyModel& model, const QString& name, Source source);

protected:
    void changeEvent(QEvent* event) override;

private:
    void followModel();
    void fill();

    const StudyModel& m_model;
    Source m_source;
    std::shared_ptr<const Preview> m_preview;
};

/// A tab for each of them.
QWidget* figureTabs(const StudyModel& model);

} // namespace skewscope
