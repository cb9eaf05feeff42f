#pragma once

#include "ui/model/study_model.h"

#include <QTableWidget>

namespace skewscope {

/// Spark's summary of the join stage's tasks.
class PercentileTable : public QTableWidget {
    Q_OBJECT

public:
    explicit PercentileTable(const StudyModel& model);

protected:
    void changeEvent(QEvent* event) override;

private:
    void followModel();
    void fill();

    const StudyModel& m_model;
    std::shared_ptr<const Preview> m_preview;
};

} // namespace skewscope
