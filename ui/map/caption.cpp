#include "ui/map/caption.h"

#include "ui/text.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace skewscope {
namespace {

int titleHeight(const QFontMetrics& metrics)
{
    return metrics.height() + 6;
}

QFont boldOf(QFont font)
{
    font.setBold(true);
    return font;
}

/// The length of the longest first line that fits, if it may break only at the space that ends
/// `gap`. 0 if there is none.
qsizetype lastBreak(const QString& text, QStringView gap, const QFontMetrics& metrics, int width)
{
    qsizetype end = text.size();
    while (end > 0 && metrics.horizontalAdvance(text.first(end)) > width) {
        const qsizetype found = text.first(end).lastIndexOf(gap);
        end = found < 0 ? 0 : found + gap.size() - 1;
    }
    return end;
}

} // namespace

PlanCaption PlanCaption::of(const QString& title, const Preview& preview)
{
    return {title,
            QObject::tr("Job %1, slowest task %2")
                .arg(toQt(formatSeconds(preview.forecast.seconds)),
                     toQt(formatSeconds(preview.forecast.percentiles.max()))),
            toQt(describe(preview.plan, preview.study.join.names()))};
}

int PlanCaption::heightIn(const QFontMetrics& metrics)
{
    return titleHeight(metrics) + 3 * metrics.height() + 2;
}

QStringList PlanCaption::planIn(const QFontMetrics& metrics, int width) const
{
    qsizetype end = lastBreak(plan, u", ", metrics, width);
    if (metrics.horizontalAdvance(plan.sliced(end).trimmed()) > width) {
        end = lastBreak(plan, u" ", metrics, width);
    }
    return {plan.first(end), metrics.elidedText(plan.sliced(end).trimmed(), Qt::ElideRight, width)};
}

void PlanCaption::paint(QPainter& painter, const QRectF& rect, const QPalette& palette) const
{
    const QFont plain = painter.font();
    const QFontMetrics metrics(plain);
    const int width = static_cast<int>(rect.width());
    const QRectF below = rect.adjusted(0, titleHeight(metrics), 0, 0);
    painter.setPen(palette.placeholderText().color());
    painter.drawText(below.adjusted(0, metrics.height(), 0, 0), Qt::AlignLeft,
                     planIn(metrics, width).join(u'\n'));
    painter.setPen(palette.windowText().color());
    painter.drawText(below, Qt::AlignLeft, metrics.elidedText(times, Qt::ElideRight, width));

    const QFont bold = boldOf(plain);
    painter.setFont(bold);
    painter.drawText(QRectF(rect.topLeft(), below.topRight()), Qt::AlignVCenter,
                     QFontMetrics(bold).elidedText(title, Qt::ElideRight, width));
    painter.setFont(plain);
}

CaptionBar::CaptionBar(const QString& name)
{
    setObjectName(name);
    setAccessibleName(name);
    setFixedHeight(PlanCaption::heightIn(fontMetrics()));

    auto* adopt = new QToolButton;
    adopt->setText(tr("Adopt"));
    adopt->setObjectName(adopt->text());
    adopt->setToolTip(tr("Make this the study's plan."));
    adopt->setFixedHeight(titleHeight(fontMetrics()));
    connect(adopt, &QToolButton::clicked, this, &CaptionBar::adopted);
    m_adopt = adopt;

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(adopt, 0, Qt::AlignTop | Qt::AlignLeft);
}

void CaptionBar::explain(PlanCaption caption, Offer offer)
{
    m_caption = std::move(caption);
    const QString all = QStringList{m_caption.title, m_caption.times, m_caption.plan}.join(u'\n');
    setAccessibleDescription(all);
    setToolTip(plainTip(all));
    m_adopt->setAccessibleName(tr("Adopt %1").arg(m_caption.title));
    const QFontMetrics bold(boldOf(font()));
    layout()->setContentsMargins(bold.horizontalAdvance(m_caption.title) + bold.height(), 0, 0, 0);
    m_adopt->setVisible(offer == Offer::Adoption);
    update();
}

void CaptionBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_caption.paint(painter, rect().adjusted(2, 0, 0, 0), palette());
}

} // namespace skewscope
