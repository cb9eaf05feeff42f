#pragma once

#include "core/study/preview.h"

#include <QWidget>

namespace skewscope {

/// What stands over the map of one plan.
struct PlanCaption {
    QString title;
    QString times;
    QString plan;

    static PlanCaption of(const QString& title, const Preview& preview);

    static int heightIn(const QFontMetrics& metrics);

    /// In two lines, broken at a comma unless that would cut the second short.
    QStringList planIn(const QFontMetrics& metrics, int width) const;

    /// In the painter's font.
    void paint(QPainter& painter, const QRectF& rect, const QPalette& palette) const;
};

/// A caption, with a button that adopts its plan.
class CaptionBar : public QWidget {
    Q_OBJECT

public:
    enum class Offer : std::uint8_t { Nothing, Adoption };

    explicit CaptionBar(const QString& name);

    const PlanCaption& caption() const { return m_caption; }
    void explain(PlanCaption caption, Offer offer);

signals:
    void adopted();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    PlanCaption m_caption;
    QWidget* m_adopt = nullptr;
};

} // namespace skewscope
