#pragma once

#include "ui/map/map_view.h"

class QComboBox;
class QLabel;
class QStackedLayout;

namespace skewscope {

class Legend;

/// The map with its legends, or in its place the reason why there is none.
class MapPanel : public QWidget {
    Q_OBJECT

public:
    explicit MapPanel(StudyModel& model);

    MapView& map() const { return *m_map; }

private:
    QWidget* makeNotice();
    void followModel();
    void explainFrame();

    StudyModel& m_model;
    MapView* m_map;
    QStackedLayout* m_pages;
    QLabel* m_notice;
    QWidget* m_resume = nullptr;
    Legend* m_densityLegend;
    Legend* m_timeLegend;
    QComboBox* m_taskTime;
};

} // namespace skewscope
