#pragma once

#include <QWidget>

#include <functional>

class QAction;
class QBoxLayout;
class QButtonGroup;
class QLabel;
class QMenu;
class QPushButton;

namespace skewscope {

// The small widgets that the views are made of.

/// A message in place of content, with a button for each thing to do about it.
class Notice : public QWidget {
    Q_OBJECT

public:
    /// The name is that of its label.
    explicit Notice(const QString& name);

    /// The actions must outlive this.
    void say(const QString& text, const QList<QAction*>& actions = {});

private:
    QLabel* m_text;
    QBoxLayout* m_row;
    QHash<QAction*, QPushButton*> m_buttons;
};

/// A row of buttons, one of which is down. Each is named "Show " and its title.
class ViewSwitch : public QWidget {
    Q_OBJECT

public:
    struct Choice {
        QString title;
        QString tip;
    };

    ViewSwitch(const QString& name, const QList<Choice>& choices);

    int current() const;
    void choose(int choice);
    void setTitle(int choice, const QString& title);

signals:
    void chosen(int choice);

private:
    QButtonGroup* m_group;
};

struct ActionWords {
    QString text;
    QKeySequence keys;
    QString tip; ///< for its buttons and the status bar
    QString name; ///< if it is not the text, less its mnemonic
};

QAction* namedAction(QObject* owner, const ActionWords& words,
                     const std::function<void()>& act = {});

/// The same at the end of a menu, which owns it.
QAction* addItem(QMenu& menu, const ActionWords& words, const std::function<void()>& act);

/// It has an empty menu of its own, unless it is given one.
QPushButton* menuButton(const QString& text, const QString& name, QMenu* menu = nullptr);

/// It is named as the action is.
QPushButton* pushButtonOf(QAction* action);

/// How a stale result looks.
void setFaded(QWidget& widget, bool isFaded);

struct Pane {
    QWidget* widget;
    int stretch;
};

/// Side by side or one above another, with a rule between each two.
QWidget* ruledPanes(Qt::Orientation orientation, std::initializer_list<Pane> panes);

} // namespace skewscope
