#include "ui/tabs/tuning_page.h"

#include "ui/text.h"

#include <QAction>

namespace skewscope {

TuningPage::TuningPage(StudyModel& model, const QString& name, QString promise)
    : Page(model, name)
    , m_promise(std::move(promise))
    , m_tune(namedAction(
          this, {.text = tr("Tune"),
                 .tip = tr("Find the plan that ends soonest on this cluster, and adopt it."),
                 .name = tr("Tune from %1").arg(name)}))
{
    connect(m_tune, &QAction::triggered, &model, &StudyModel::tune);
    connect(&model, &StudyModel::progressed, this, [this](const QString& step) {
        if (isVisible() && this->model().isTuning()) {
            showNotice(step + u'…');
        }
    });
}

void TuningPage::follow()
{
    const std::shared_ptr<const Tuning> tuning = model().tuning();
    if (model().isTuning()) {
        showNotice(tr("Tuning…"));
    } else if (!tuning && !model().hasInputs()) {
        showNotice(tr("Open a study or two inputs, and then tune their join."));
    } else if (!tuning) {
        m_tune->setEnabled(model().canTune());
        showNotice(m_promise, {m_tune});
    } else {
        if (m_tuning.lock() != tuning || m_preview.lock() != model().preview()
            || m_plan != model().study().plan) {
            m_tuning = tuning;
            m_preview = model().preview();
            m_plan = model().study().plan;
            fill(*tuning);
        }
        showContent(tr("Forecasts of %1%2")
                        .arg(toQt(formatCount(tuning->tried, "plan")),
                             tuning->before.isExact() ? QString() : tr(", from a sample")));
    }
}

} // namespace skewscope
