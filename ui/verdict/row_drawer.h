#pragma once

#include "core/base/memo.h"
#include "core/study/held_input.h"
#include "ui/model/study_model.h"
#include "ui/widgets/line_label.h"
#include "ui/widgets/value_table.h"

namespace skewscope {

/// The attributes of the picked row, read from its file. It is hidden while there is none.
class RowDrawer : public QWidget {
    Q_OBJECT

public:
    explicit RowDrawer(StudyModel& model);

    QSize sizeHint() const override;

    /// At which it shows all the attributes.
    int fullHeight() const;

signals:
    void filled();

private:
    using Inputs = Memo<Side, HeldInput>;

    void follow();

    StudyModel& m_model;
    LineLabel* m_title = new LineLabel;
    ValueTable* m_table = new ValueTable(tr("Attributes"));
    std::weak_ptr<const Joined> m_joined;
    std::shared_ptr<const Inputs> m_inputs; ///< of that
    LatestJob m_job{this};
};

} // namespace skewscope
