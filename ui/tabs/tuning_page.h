#pragma once

#include "ui/tabs/page.h"

namespace skewscope {

/// A page that shows the tuning, and offers to tune while there is none.
class TuningPage : public Page {
    Q_OBJECT

protected:
    /// `promise` says what tuning would show here.
    TuningPage(StudyModel& model, const QString& name, QString promise);

    void follow() final;

    /// Called when the tuning, the study's plan or its preview is another.
    virtual void fill(const Tuning& tuning) = 0;

private:
    QString m_promise;
    QAction* m_tune;
    std::weak_ptr<const Tuning> m_tuning;
    std::weak_ptr<const Preview> m_preview;
    PlanSettings m_plan;
};

} // namespace skewscope
