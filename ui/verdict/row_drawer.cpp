#include "ui/verdict/row_drawer.h"

#include "ui/option_words.h"
#include "ui/text.h"

#include <QHeaderView>
#include <QToolButton>
#include <QVBoxLayout>

namespace skewscope {
namespace {

ValueRows attributesOf(const HeldInput& input, const Joined& joined, HeldRow held,
                       const Progress& progress)
{
    using Value = ValueRows::Value;
    const RowText row = input.row(originOf(*joined.data.rows[held.side], held.row), progress);
    ValueRows table{{RowDrawer::tr("Column"), RowDrawer::tr("Value")}};
    for (const auto& [column, value] : std::views::zip(input.columns(), row.values)) {
        table.rows.push_back({{Value::dim(toQt(column.name)), Value::of(value)}});
    }
    if (const std::string& part = joined.inputs[held.side].subject.parts.at(row.id.part);
        !part.empty()) {
        table.rows.push_back({{Value::dim(RowDrawer::tr("(file)")), Value::of(part)}});
    }
    return table;
}

} // namespace

RowDrawer::RowDrawer(StudyModel& model)
    : m_model(model)
{
    m_title->setObjectName(tr("Picked row"));
    m_title->embolden();
    m_table->horizontalHeader()->hide();
    m_table->setFrameShape(QFrame::StyledPanel);
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems); // to copy one
    auto* close = new QToolButton;
    close->setText(QStringLiteral("×"));
    close->setObjectName(tr("Close the row"));
    close->setAccessibleName(close->objectName());
    close->setToolTip(close->objectName());
    close->setAutoRaise(true);
    connect(close, &QToolButton::clicked, this, [this] { m_model.selection().pick(std::nullopt); });

    const int line = fontMetrics().height();
    close->setFixedSize(5 * line / 4, 5 * line / 4);
    m_table->setMinimumHeight(2 * line);
    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    top->addWidget(close);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(3 * line / 4, line / 4, 3 * line / 4, line / 2);
    layout->setSpacing(line / 8);
    layout->addLayout(top);
    layout->addWidget(m_table);

    connect(&model.selection(), &StudySelection::rowChanged, this, &RowDrawer::follow);
    connect(&m_job, &LatestJob::failed, this,
            [this](const QString& message) { m_table->setMessage(inWindowWords(message)); });
    follow();
}

QSize RowDrawer::sizeHint() const
{
    return {QWidget::sizeHint().width(), 15 * fontMetrics().height() / 2};
}

int RowDrawer::fullHeight() const
{
    return layout()->minimumSize().height() - m_table->minimumHeight() + m_table->fullHeight();
}

void RowDrawer::follow()
{
    const std::shared_ptr<const Joined>& joined = m_model.joined();
    const std::optional<HeldRow> row = m_model.selection().row();
    if (!row || !joined) {
        m_job.cancel();
        hide();
        return;
    }
    if (joined != m_joined.lock()) {
        m_joined = joined;
        m_inputs = std::make_shared<Inputs>();
    }
    m_title->setText(toQt(rowTitle(*joined, row->side, row->row)));
    m_table->setMessage(tr("Reading…"));
    show();
    m_job.start(
        [joined, inputs = m_inputs, held = *row](const Progress& progress) {
            const auto input =
                inputs->get(held.side, [&] { return HeldInput(*joined, held.side, progress); });
            return attributesOf(*input, *joined, held, progress);
        },
        [this](ValueRows rows) {
            m_table->setRows(std::move(rows));
            Q_EMIT filled();
        });
}

} // namespace skewscope
