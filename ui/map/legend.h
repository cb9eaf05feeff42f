#pragma once

#include "ui/map/colours.h"

#include <QWidget>

namespace skewscope {

/// One ramp of the map, with what it shows and its end values.
class Legend : public QWidget {
    Q_OBJECT

public:
    Legend();

    void explain(const QString& title, const Ramp& ramp, const QString& low, const QString& high);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_title;
    Ramp m_ramp;
    QString m_low;
    QString m_high;
};

} // namespace skewscope
