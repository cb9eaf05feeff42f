#include "ui/option_words.h"

#include <QObject>
#include <QRegularExpression>

namespace skewscope {

QString inWindowWords(const QString& message)
{
    static const QRegularExpression option(QStringLiteral(
        "(?<=\\s)--(?:(left|right)-(geometry|crs|layer|encoding|filter|sample)|"
        "(crs|box|skip-bad-rows|distance))\\b(?: ((?:EPSG:)?\\d(?:[\\d.e-]*\\d)?))?"));
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : option.globalMatch(message)) {
        QString field = (match.captured(2) + match.captured(3)).replace(u'-', u' ');
        field = field == u"crs" ? field.toUpper() : field.front().toUpper() + field.sliced(1);
        text += message.sliced(done, match.capturedStart() - done) + u'“' + field + u'”';
        if (match.hasCaptured(4)) {
            text += u" = " + match.captured(4);
        }
        if (match.hasCaptured(1)) {
            text += QObject::tr(" in the %1 input's settings").arg(match.captured(1));
        } else if (match.captured(3) != u"distance") {
            text += QObject::tr(" in the join's settings");
        }
        done = match.capturedEnd();
    }
    return (text + message.sliced(done))
        .remove(QStringLiteral(" with --columns"))
        .replace(QStringLiteral("add --force"), QObject::tr("choose that very file"));
}

} // namespace skewscope
