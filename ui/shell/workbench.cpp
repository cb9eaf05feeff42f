#include "ui/shell/workbench.h"

#include "ui/controls/controls.h"
#include "ui/controls/join_bar.h"
#include "ui/controls/plan_panel.h"
#include "ui/map/map_panel.h"
#include "ui/shell/appearance.h"
#include "ui/shell/menus.h"
#include "ui/tabs/tabs.h"
#include "ui/verdict/verdict_panel.h"
#include "ui/widgets/parts.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>

namespace skewscope {
namespace {

/// `growing` is the one that takes a larger window's room.
QSplitter* split(const QString& name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                 const QWidget* growing)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setHandleWidth(5);
    for (QWidget* pane : {first, second}) {
        splitter->addWidget(pane);
        splitter->setStretchFactor(splitter->indexOf(pane), pane == growing ? 1 : 0);
        splitter->setCollapsible(splitter->indexOf(pane), pane != growing);
    }
    return splitter;
}

QWidget* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setMinimumWidth(content->minimumSizeHint().width());
    return area;
}

/// A push button that stands for an action, and tells its keys.
QPushButton* pushButton(QAction& action)
{
    QPushButton* button = pushButtonOf(&action);
    button->setText(action.iconText());
    button->setObjectName(action.iconText() + u" button");
    button->setToolTip(QStringLiteral("%1 (%2)").arg(
        action.toolTip(), action.shortcut().toString(QKeySequence::NativeText)));
    button->setCheckable(action.isCheckable());
    QObject::connect(&action, &QAction::toggled, button, &QPushButton::setChecked);
    return button;
}

} // namespace

bool hasAnInput(const Study& study)
{
    return !study.join.inputs.left.path.empty() || !study.join.inputs.right.path.empty();
}

Workbench::Workbench(StudyModel& model)
    : m_bar(new QHBoxLayout)
    , m_map(new MapPanel(model))
    , m_tabs(new Tabs(model))
    , m_planAndMap(split(QStringLiteral("plan-and-map"), Qt::Horizontal,
                         scrolling(new PlanPanel(model)), m_map, m_map))
    , m_mapAndTabs(
          split(QStringLiteral("map-and-tabs"), Qt::Vertical, m_planAndMap, m_tabs, m_planAndMap))
    , m_viewsAndVerdict(split(QStringLiteral("views-and-verdict"), Qt::Horizontal, m_mapAndTabs,
                              new VerdictPanel(model), m_mapAndTabs))
{
    const int gap = fontMetrics().averageCharWidth();
    m_bar->setContentsMargins(gap, gap / 2, gap, gap);
    m_bar->setSpacing(gap);
    m_bar->addWidget(new JoinBar(model));
    m_bar->addStretch();

    auto* rule = new QWidget;
    rule->setFixedHeight(1);
    rule->setBackgroundRole(QPalette::Mid);
    rule->setAutoFillBackground(true);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(m_bar);
    layout->addWidget(rule);
    layout->addWidget(m_viewsAndVerdict, 1);
    m_mapAndTabs->setStretchFactor(0, 3);
    m_mapAndTabs->setStretchFactor(1, 1);
    connect(&model, &StudyModel::changed, this, [this, &model] { follow(model); });
}

// Hidden panes keep their sizes, for when a study comes and for saveLayout().
void Workbench::follow(const StudyModel& model)
{
    const bool hasStudy = hasAnInput(model.study());
    m_planAndMap->widget(0)->setVisible(hasStudy);
    m_viewsAndVerdict->widget(1)->setVisible(hasStudy);
    m_planAndMap->setVisible(hasStudy || model.loggedCells());
}

void Workbench::addButtons(QMenu& open, const RunActions& run, QAction& compare, QMenu& exports)
{
    m_bar->insertWidget(0, menuButton(tr("Open"), tr("Open menu"), &open));
    m_bar->insertSpacing(1, m_bar->spacing());

    QPushButton* tune = pushButton(*run.tune);
    makePrimary(*tune);
    m_bar->addWidget(tune);
    m_bar->addWidget(pushButton(*run.runHere));
    m_bar->addWidget(pushButton(compare));
    m_bar->addWidget(menuButton(tr("Export"), tr("Export menu"), &exports));
}

void Workbench::resetLayout()
{
    // In lines of text, so that they suit any font.
    const int line = fontMetrics().height();
    const int verdict = 23 * line;
    const int plan = 15 * line;
    const int tabs = std::max(14 * line, window()->height() * 3 / 10);
    m_viewsAndVerdict->setSizes({window()->width() - verdict, verdict});
    m_planAndMap->setSizes({plan, window()->width() - verdict - plan});
    m_mapAndTabs->setSizes({window()->height() - 6 * line - tabs, tabs});
}

void Workbench::restoreLayout(const QSettings& settings)
{
    resetLayout();
    for (QSplitter* splitter : {m_planAndMap, m_mapAndTabs, m_viewsAndVerdict}) {
        splitter->restoreState(settings.value(splitter->objectName()).toByteArray());
    }
}

void Workbench::saveLayout(QSettings& settings) const
{
    for (const QSplitter* splitter : {m_planAndMap, m_mapAndTabs, m_viewsAndVerdict}) {
        settings.setValue(splitter->objectName(), splitter->saveState());
    }
}

} // namespace skewscope
