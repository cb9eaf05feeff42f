#include "ui/map/legend.h"

#include <QPainter>

namespace skewscope {

Legend::Legend()
{
    QSizePolicy policy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    policy.setRetainSizeWhenHidden(true);
    setSizePolicy(policy);
}

void Legend::explain(const QString& title, const Ramp& ramp, const QString& low,
                     const QString& high)
{
    m_title = title;
    m_ramp = ramp;
    m_low = low;
    m_high = high;
    setAccessibleName(tr("%1, from %2 to %3").arg(title, low, high));
    updateGeometry();
    update();
}

QSize Legend::sizeHint() const
{
    const int letter = fontMetrics().averageCharWidth();
    return {std::clamp(fontMetrics().horizontalAdvance(m_title) + letter, 32 * letter, 50 * letter),
            2 * fontMetrics().height() + 4};
}

QSize Legend::minimumSizeHint() const
{
    return {20 * fontMetrics().averageCharWidth(), sizeHint().height()};
}

void Legend::paintEvent(QPaintEvent* /*event*/)
{
    const QFontMetrics metrics = fontMetrics();
    QPainter painter(this);
    painter.drawText(rect(), Qt::AlignTop | Qt::AlignLeft,
                     metrics.elidedText(m_title, Qt::ElideMiddle, width()));

    const QRect line(0, height() - metrics.height(), width(), metrics.height());
    painter.drawText(line, Qt::AlignLeft, m_low);
    painter.drawText(line, Qt::AlignRight, m_high);

    const int gap = metrics.averageCharWidth();
    const QRectF bar = line.adjusted(metrics.horizontalAdvance(m_low) + gap, line.height() / 4,
                                     -metrics.horizontalAdvance(m_high) - gap, -line.height() / 4);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (std::size_t stop = 0; stop < m_ramp.stops.size(); ++stop) {
        gradient.setColorAt(static_cast<double>(stop)
                                / static_cast<double>(m_ramp.stops.size() - 1),
                            QColor(m_ramp.stops[stop]));
    }
    painter.fillRect(bar, gradient);
}

} // namespace skewscope
