#include "ui/widgets/parts.h"

#include "ui/text.h"
#include "ui/widgets/ink.h"
#include "ui/widgets/line_label.h"

#include <QAction>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QGraphicsEffect>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace skewscope {
namespace {

/// Opacity would not do: Qt paints nothing behind an opaque child, such as a scroll area's content.
class Veil : public QGraphicsEffect {
public:
    explicit Veil(QWidget& widget)
        : QGraphicsEffect(&widget)
        , m_widget(widget)
    {
    }

protected:
    void draw(QPainter* painter) override
    {
        QPoint corner;
        const QPixmap picture = sourcePixmap(Qt::LogicalCoordinates, &corner, NoPad);
        painter->drawPixmap(corner, picture);
        painter->fillRect(sourceBoundingRect(), faded(m_widget.palette().window().color(), 0.5));
    }

private:
    const QWidget& m_widget;
};

} // namespace

Notice::Notice(const QString& name)
    : m_text(note())
    , m_row(new QHBoxLayout)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_text->setObjectName(name);
    m_text->setAlignment(Qt::AlignCenter);
    m_row->addStretch();
    m_row->addStretch();

    const int line = fontMetrics().height();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(line, 0, line, 0);
    layout->setSpacing(line / 2);
    layout->addStretch();
    layout->addWidget(m_text);
    layout->addLayout(m_row);
    layout->addStretch();
}

void Notice::say(const QString& text, const QList<QAction*>& actions)
{
    m_text->setText(text);
    for (QAction* action : actions) {
        if (!m_buttons.contains(action)) {
            m_row->insertWidget(m_row->count() - 1, m_buttons[action] = pushButtonOf(action));
        }
    }
    for (const auto [action, button] : m_buttons.asKeyValueRange()) {
        button->setVisible(actions.contains(action));
    }
}

ViewSwitch::ViewSwitch(const QString& name, const QList<Choice>& choices)
    : m_group(new QButtonGroup(this))
{
    setObjectName(name);
    setAccessibleName(name);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    for (const auto& [title, tip] : choices) {
        auto* button = new QToolButton;
        button->setObjectName(tr("Show %1").arg(title));
        button->setText(title);
        button->setToolTip(tip);
        button->setCheckable(true);
        button->setChecked(layout->isEmpty());
        button->setAutoRaise(true);
        m_group->addButton(button, layout->count());
        layout->addWidget(button);
    }
    connect(m_group, &QButtonGroup::idToggled, this, [this](int choice, bool isDown) {
        if (isDown) {
            Q_EMIT chosen(choice);
        }
    });
}

int ViewSwitch::current() const
{
    return m_group->checkedId();
}

void ViewSwitch::choose(int choice)
{
    m_group->button(choice)->setChecked(true);
}

void ViewSwitch::setTitle(int choice, const QString& title)
{
    m_group->button(choice)->setText(title);
}

QAction* namedAction(QObject* owner, const ActionWords& words, const std::function<void()>& act)
{
    auto* action = new QAction(words.text, owner);
    action->setObjectName(words.name.isEmpty() ? QString(words.text).remove(u'&') : words.name);
    action->setShortcut(words.keys);
    action->setToolTip(words.tip);
    action->setStatusTip(words.tip);
    if (act) {
        QObject::connect(action, &QAction::triggered, action, act);
    }
    return action;
}

QAction* addItem(QMenu& menu, const ActionWords& words, const std::function<void()>& act)
{
    QAction* action = namedAction(&menu, words, act);
    menu.addAction(action);
    return action;
}

QPushButton* menuButton(const QString& text, const QString& name, QMenu* menu)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAccessibleName(name);
    button->setMenu(menu != nullptr ? menu : new QMenu(button));
    return button;
}

QPushButton* pushButtonOf(QAction* action)
{
    auto* button = new QPushButton(action->text());
    button->setObjectName(action->objectName());
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

void setFaded(QWidget& widget, bool isFaded)
{
    if (widget.graphicsEffect() == nullptr) {
        widget.setGraphicsEffect(new Veil(widget));
    }
    widget.graphicsEffect()->setEnabled(isFaded);
}

QWidget* ruledPanes(Qt::Orientation orientation, std::initializer_list<Pane> panes)
{
    // The rules are the gaps, through which this shows.
    auto* frame = new QWidget;
    frame->setBackgroundRole(QPalette::Mid);
    frame->setAutoFillBackground(true);
    auto* layout = new QBoxLayout(
        orientation == Qt::Horizontal ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, frame);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    for (const auto [widget, stretch] : panes) {
        if (!widget->autoFillBackground()) {
            widget->setBackgroundRole(QPalette::Base);
            widget->setAutoFillBackground(true);
        }
        layout->addWidget(widget, stretch);
    }
    return frame;
}

} // namespace skewscope
