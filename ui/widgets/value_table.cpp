#include "ui/widgets/value_table.h"

#include "ui/text.h"
#include "ui/widgets/line_label.h"

#include <QHeaderView>
#include <QVBoxLayout>

#include <ranges>

namespace skewscope {

ValueRows::Value ValueRows::Value::of(const std::optional<std::string>& text)
{
    return text ? Value{toQt(*text)} : dim(QStringLiteral("null"));
}

class ValueTable::Model : public QAbstractTableModel {
public:
    explicit Model(ValueTable& view)
        : QAbstractTableModel(&view)
        , m_view(view)
    {
    }

    const ValueRows& content() const { return m_content; }
    void setFirstNumericColumn(int column) { m_firstNumeric = column; }

    void setContent(ValueRows content)
    {
        beginResetModel();
        m_content = std::move(content);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_content.rows.size());
    }

    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_content.titles.size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid()) {
            return {};
        }
        const ValueRows::Row& row = rowAt(index.row());
        const ValueRows::Value& value = row.values.at(static_cast<std::size_t>(index.column()));
        switch (role) {
        case Qt::DisplayRole:
            return value.brief.isEmpty()
                           || m_view.widthFor(value.text) <= m_view.columnWidth(index.column())
                       ? value.text
                       : value.brief;
        case Qt::ForegroundRole:
            return m_view.palette().brush(value.ink);
        case Qt::TextAlignmentRole:
            return alignmentOf(index.column());
        case Qt::ToolTipRole:
            return QStringLiteral("<p>%1</p>")
                .arg((row.tip.isEmpty() ? value.text : row.tip).toHtmlEscaped());
        default:
            return {};
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Vertical) {
            return role == Qt::DisplayRole && section >= 0 && section < rowCount({})
                       ? QVariant(rowAt(section).title)
                       : QVariant();
        }
        if (role == Qt::TextAlignmentRole) {
            return alignmentOf(section);
        }
        return role == Qt::DisplayRole ? QVariant(m_content.titles.value(section)) : QVariant();
    }

private:
    const ValueRows::Row& rowAt(int row) const
    {
        return m_content.rows.at(static_cast<std::size_t>(row));
    }

    QVariant alignmentOf(int column) const
    {
        return QVariant::fromValue(Qt::AlignVCenter
                                   | (column >= m_firstNumeric ? Qt::AlignRight : Qt::AlignLeft));
    }

    const ValueTable& m_view;
    ValueRows m_content;
    int m_firstNumeric = std::numeric_limits<int>::max();
};

ValueTable::ValueTable(const QString& name)
    : DenseTable(name)
    , m_model(new Model(*this))
    , m_message(note())
{
    setModel(m_model);
    setCornerButtonEnabled(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Interactive);
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setSectionsClickable(false);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setDefaultAlignment(Qt::AlignCenter);

    m_message->setAlignment(Qt::AlignCenter);
    (new QVBoxLayout(viewport()))->addWidget(m_message);
    m_message->hide();
}

void ValueTable::setRows(ValueRows rows)
{
    verticalHeader()->setVisible(!rows.rows.empty() && !rows.rows.front().title.isEmpty());
    m_model->setContent(std::move(rows));
    m_message->clear();
    m_message->hide();
    fitColumns();
}

void ValueTable::setMessage(const QString& message)
{
    setRows({});
    m_message->setText(message);
    m_message->show();
}

QString ValueTable::message() const
{
    return m_message->text();
}

void ValueTable::setFirstNumericColumn(int column)
{
    m_model->setFirstNumericColumn(column);
}

int ValueTable::fullHeight() const
{
    return 2 * frameWidth() + verticalHeader()->length()
           + (horizontalHeader()->isHidden() ? 0 : horizontalHeader()->minimumHeight());
}

void ValueTable::resizeEvent(QResizeEvent* event)
{
    DenseTable::resizeEvent(event);
    if (m_model->columnCount({}) == 2) {
        fitColumns();
    }
}

// Qt's own way lays out every value, which is too slow for a thousand columns.
int ValueTable::widthOfColumn(int column) const
{
    constexpr std::size_t mostMeasured = 8;
    constexpr qsizetype mostLetters = 40;
    std::vector<QString> texts;
    for (const ValueRows::Row& row : m_model->content().rows) {
        texts.push_back(row.values.at(static_cast<std::size_t>(column)).text);
    }
    std::ranges::sort(texts, std::greater(), &QString::size);
    texts.resize(std::min(texts.size(), mostMeasured));
    texts.push_back(horizontalHeader()->isHidden() ? QString() : m_model->content().titles[column]);
    return std::ranges::max(texts | std::views::transform([this](const QString& text) {
                                return widthFor(text.left(mostLetters));
                            }));
}

void ValueTable::fitColumns()
{
    constexpr int mostFitted = 60;
    const int columns = m_model->columnCount({});
    const bool stretchesLast = horizontalHeader()->stretchLastSection();
    horizontalHeader()->setStretchLastSection(false);
    if (columns == 2) {
        setColumnWidth(0, std::min(widthOfColumn(0), 3 * viewport()->width() / 5));
        setColumnWidth(1, 1); // to be stretched
    } else {
        for (int column = 0; column < std::min(mostFitted, columns); ++column) {
            setColumnWidth(column, widthOfColumn(column));
        }
    }
    horizontalHeader()->setStretchLastSection(stretchesLast);
}

} // namespace skewscope
