#pragma once

#include "ui/widgets/dense_table.h"

#include <optional>
#include <string>
#include <vector>

class QLabel;

namespace skewscope {

/// What a ValueTable shows. Any thread may build it.
struct ValueRows {
    struct Value {
        QString text;
        QPalette::ColorRole ink = QPalette::Text;
        QString brief; ///< if not empty, it stands in where the text does not fit

        /// A dim "null" for none.
        static Value of(const std::optional<std::string>& text);
        static Value dim(const QString& text) { return {text, QPalette::PlaceholderText}; }
    };

    struct Row {
        std::vector<Value> values; ///< one for each title
        QString title;
        QString tip; ///< if empty, each value is its own
    };

    QStringList titles;
    std::vector<Row> rows;
};

/// A dense table of text to read and copy, or else a message. Its rows have no titles on show
/// unless the first has one.
class ValueTable : public DenseTable {
    Q_OBJECT

public:
    explicit ValueTable(const QString& name);

    /// Columns take the width of their text, within a limit. Two columns always fit the table.
    void setRows(ValueRows rows);

    /// In place of the rows.
    void setMessage(const QString& message);
    QString message() const;

    /// Aligns the text of this and later columns to the right.
    void setFirstNumericColumn(int column);

    /// At which it shows all its rows.
    int fullHeight() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;

    int widthOfColumn(int column) const;
    void fitColumns();

    Model* m_model;
    QLabel* m_message;
};

} // namespace skewscope
