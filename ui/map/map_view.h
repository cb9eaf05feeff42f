#pragma once

#include "ui/map/map_frame.h"
#include "ui/model/study_model.h"

#include <QWidget>

namespace skewscope {

/// The density with the cells on top. Frames are drawn in the background; until the next is ready
/// the last one is shown, moved and scaled, so a gesture never waits.
class MapView : public QWidget {
    Q_OBJECT

public:
    explicit MapView(const StudyModel& model);

    const Viewport& viewport() const { return m_viewport; }

    /// Null until something is drawn.
    const MapFrame* frame() const { return m_frame.get(); }
    std::span<const Box> marks() const { return m_marks; }
    bool isDrawing() const { return m_job.isBusy(); }

    void setTaskTime(TaskTime taskTime);
    void zoom(double factor);
    void zoomToFit();
    void zoomToSlowest();

signals:
    void frameChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void followModel();
    void moveTo(const Viewport& viewport);
    void pointAt(const Evidence& rows, const Box& place);
    void redraw();
    std::optional<std::size_t> cellAt(QPointF pixel) const;
    void hover(std::optional<std::size_t> cell);

    const StudyModel& m_model;
    std::shared_ptr<const Joined> m_joined;
    Viewport m_viewport;
    bool m_fitted = true; ///< and so fits again when resized
    TaskTime m_taskTime = TaskTime::Forecast;
    QPointF m_dragFrom;
    std::optional<std::size_t> m_hovered;
    std::vector<Box> m_marks; ///< the example rows of a finding
    std::shared_ptr<const MapFrame> m_frame;
    LatestJob m_job;
};

} // namespace skewscope
