#include "ui/map/legend.h"

#include "ui/map/map_words.h"
#include "ui/text.h"

#include <QStyleOptionToolButton>
#include <QStylePainter>

namespace skewscope {
namespace {

constexpr QMargins padding(6, 2, 6, 2);

QString noteOf(const QString& scale, bool isSample)
{
    return isSample ? QObject::tr("sample, %1").arg(scale) : scale;
}

void paintRamp(QPainter& painter, const QRectF& bar, const Ramp& ramp)
{
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (std::size_t stop = 0; stop < ramp.stops.size(); ++stop) {
        gradient.setColorAt(static_cast<double>(stop) / static_cast<double>(ramp.stops.size() - 1),
                            QColor(ramp.stops.at(stop)));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(gradient);
    painter.drawRoundedRect(bar, 2, 2);
}

} // namespace

RampKey RampKey::ofHeatmap(const MapFrame& frame)
{
    if (!frame.heatmap) {
        return {QObject::tr("No rows")};
    }
    const MapScene::Ground& ground = frame.scene.ground;
    const JoinSettings& settings = ground.joined->settings;
    const Side side = ground.heatSide;
    const bool isSample =
        settings.inputs[side].sample < 1 || (settings.bundle && settings.bundle->isSample[side])
        || (frame.scene.preview && frame.scene.preview->givenScale().weights[side] > 1);
    const bool isLog = ground.heatScale == HeatScale::Log;
    return {QObject::tr("%1 per dot").arg(toQt(settings.names()[side])),
            noteOf(isLog ? QObject::tr("log") : QObject::tr("equalised"), isSample),
            ground.colours->density, QStringLiteral("1"),
            toQt(formatCellValue(frame.heatmap->most, CellColouring::RowCount))};
}

RampKey RampKey::ofCells(const MapFrame& frame)
{
    const MapScene& scene = frame.scene;
    if (!frame.cells || !scene.showsCells) {
        return {frame.cells ? QObject::tr("Cells hidden") : QObject::tr("No cells")};
    }
    const auto textOf = [&](double value) {
        // A time is rounded in its own unit, or it would differ from the verdict's.
        return toQt(formatCellValue(isTime(scene.colouring) ? value : roundedToTwoFigures(value),
                                    scene.colouring));
    };
    const LogScale scale = frame.cellScale();
    // Beside "in the log", the word alone would seem to mean the same.
    const QString kind = scene.logged ? QObject::tr("log scale") : QObject::tr("log");
    return {titleOf(scene.colouring), noteOf(kind, scene.preview && !scene.preview->isExact()),
            scene.cellRamp(), QStringLiteral("≤ ") + textOf(scale.low), textOf(scale.high)};
}

double RampKey::paint(QPainter& painter, const QRectF& rect, const QPalette& palette) const
{
    const QFontMetricsF metrics(painter.font());
    const double gap = metrics.averageCharWidth();
    const QRectF top(rect.topLeft(), QSizeF(rect.width(), rect.height() / 2));
    const QRectF bottom = top.translated(0, top.height());
    const Qt::Alignment left = Qt::AlignLeft | Qt::AlignVCenter;
    const Qt::Alignment right = Qt::AlignRight | Qt::AlignVCenter;

    const QString shown = metrics.elidedText(
        title, Qt::ElideMiddle, rect.width() - metrics.horizontalAdvance(note) - 2.5 * gap);
    painter.setPen(palette.placeholderText().color());
    painter.drawText(top, note, QTextOption(right));
    painter.setPen(palette.windowText().color());
    painter.drawText(top, shown, QTextOption(left));
    if (ramp) {
        painter.drawText(bottom, low, QTextOption(left));
        painter.drawText(bottom, high, QTextOption(right));
        paintRamp(painter,
                  bottom.adjusted(metrics.horizontalAdvance(low) + gap, bottom.height() / 4,
                                  -metrics.horizontalAdvance(high) - gap, -bottom.height() / 4),
                  *ramp);
    }
    return rect.left() + metrics.horizontalAdvance(shown);
}

Legend::Legend(const QString& name, QMenu* choices)
{
    setObjectName(name);
    setAccessibleName(name);
    setMenu(choices);
    setPopupMode(QToolButton::InstantPopup);
    setAutoRaise(true);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

void Legend::explain(RampKey key)
{
    m_key = std::move(key);
    setAccessibleDescription(
        m_key.ramp
            ? tr("%1 (%2), from %3 to %4").arg(m_key.title, m_key.note, m_key.low, m_key.high)
            : m_key.title);
    update();
}

QSize Legend::sizeHint() const
{
    return QSize(fontMetrics().horizontalAdvance(titleOf(CellColouring::Memory)
                                                 + tr(" sample, log  ▾")),
                 2 * fontMetrics().height())
        .grownBy(padding);
}

QSize Legend::minimumSizeHint() const
{
    return {sizeHint().width() / 2, sizeHint().height()};
}

void Legend::paintEvent(QPaintEvent* /*event*/)
{
    QStylePainter painter(this);
    QStyleOptionToolButton option;
    initStyleOption(&option);
    option.features = {};
    painter.drawComplexControl(QStyle::CC_ToolButton, option);

    const QRectF inside = rect() - padding;
    const double size = fontMetrics().height() / 5.0;
    const QPointF tip(m_key.paint(painter, inside, palette()) + 2.4 * size,
                      inside.top() + inside.height() / 4 + 0.8 * size);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().placeholderText());
    painter.drawPolygon(
        QPolygonF{tip, tip + QPointF(-size, -1.2 * size), tip + QPointF(size, -1.2 * size)});
}

} // namespace skewscope
