#include "ui/controls/rewrite_button.h"

#include "ui/text.h"

#include <QMenu>
#include <QPushButton>
#include <QStyleOptionComboBox>
#include <QStylePainter>

namespace skewscope {
namespace {

/// Looks like the combo boxes round it, though its menu allows several choices at once.
class ChoicesButton : public QPushButton {
protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QStylePainter painter(this);
        QStyleOptionComboBox option;
        option.initFrom(this);
        option.state.setFlag(QStyle::State_On, isDown());
        option.currentText = text();
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

/// `set(rewrite, isOn)` leaves a rewrite as it is exactly if the choice is in that state already.
void addChoice(QMenu& menu, StudyModel& model, const QString& text,
               const std::function<void(Rewrite&, bool)>& set)
{
    QAction* action = menu.addAction(text);
    action->setCheckable(true);
    Rewrite chosen = model.study().plan.rewrite;
    set(chosen, true);
    action->setChecked(chosen == model.study().plan.rewrite);
    QObject::connect(action, &QAction::triggered, &model, [&model, set](bool isOn) {
        model.edit([&](Study& study) { set(study.plan.rewrite, isOn); });
    });
}

void fill(QMenu& menu, StudyModel& model)
{
    menu.clear();
    const JoinSettings& join = model.study().join;
    const auto name = [&](Side side) { return plainMenuText(toQt(join.names()[side])); };
    addChoice(menu, model, QObject::tr("Put %1 first").arg(name(Side::Right)),
              [](Rewrite& rewrite, bool isOn) { rewrite.isSwapped = isOn; });
    for (const Side side : bothSides) {
        addChoice(menu, model, QObject::tr("Join distinct %1, and join back").arg(name(side)),
                  [side](Rewrite& rewrite, bool isOn) {
                      rewrite.distinct = isOn ? std::optional(side) : std::nullopt;
                  });
    }
    for (const Side side : bothSides) {
        if (canSubdivide(join.condition.predicate, side) || model.study().plan.rewrite.cuts(side)) {
            addChoice(menu, model, QObject::tr("Subdivide %1").arg(name(side)),
                      [side](Rewrite& rewrite, bool isOn) {
                          if (isOn != rewrite.cuts(side)) {
                              rewrite.pieces =
                                  isOn ? std::optional(Subdivision{side}) : std::nullopt;
                          }
                      });
        }
    }
    menu.addSeparator();
    QAction* loop = menu.addAction(QObject::tr("Nested loop: Spark's fallback, without Sedona"));
    loop->setCheckable(true);
    loop->setChecked(model.study().plan.isNestedLoop);
    QObject::connect(loop, &QAction::triggered, &model, [&model](bool isOn) {
        model.edit([&](Study& study) { study.plan.isNestedLoop = isOn; });
    });
}

} // namespace

QWidget* rewriteButton(StudyModel& model)
{
    auto* button = new ChoicesButton;
    button->setObjectName(QObject::tr("Rewrite"));
    button->setAccessibleName(button->objectName());
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, &model, [menu, &model] { fill(*menu, model); });
    QObject::connect(&model, &StudyModel::changed, button, [button, &model] {
        const Rewrite& rewrite = model.study().plan.rewrite;
        QStringList words;
        for (const auto& [isOn, word] :
             {std::pair(rewrite.isSwapped, QObject::tr("swap")),
              std::pair(rewrite.distinct.has_value(), QObject::tr("distinct")),
              std::pair(rewrite.pieces.has_value(), QObject::tr("pieces")),
              std::pair(model.study().plan.isNestedLoop, QObject::tr("nested loop"))}) {
            if (isOn) {
                words.append(word);
            }
        }
        button->setText(words.empty() ? QObject::tr("none") : words.join(u", "));
    });
    return button;
}

} // namespace skewscope
