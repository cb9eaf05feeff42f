#pragma once

#include "ui/model/study_model.h"

#include <QWidget>

class QBoxLayout;
class QMenu;
class QSettings;
class QSplitter;

namespace skewscope {

class MapPanel;
class Tabs;
struct RunActions;

/// If not, only a log can be open.
bool hasAnInput(const Study& study);

/// The views of what is open, and their layout.
class Workbench : public QWidget {
    Q_OBJECT

public:
    explicit Workbench(StudyModel& model);

    MapPanel& map() const { return *m_map; }
    Tabs& tabs() const { return *m_tabs; }

    /// Puts buttons round the join, in the bar on top.
    void addButtons(QMenu& open, const RunActions& run, QAction& compare, QMenu& exports);

    void resetLayout();
    void restoreLayout(const QSettings& settings);
    void saveLayout(QSettings& settings) const;

private:
    /// A log alone has no plan and no verdict, and a map only if it has cells.
    void follow(const StudyModel& model);

    QBoxLayout* m_bar;
    MapPanel* m_map;
    Tabs* m_tabs;
    QSplitter* m_planAndMap;
    QSplitter* m_mapAndTabs;
    QSplitter* m_viewsAndVerdict;
};

} // namespace skewscope
