#include "core/base/text.h"

#include <QTest>

using namespace skewscope;

namespace {

class TestText : public QObject {
    Q_OBJECT

private slots:
    void timesShowTwoSignificantFigures()
    {
        QCOMPARE(formatSeconds(0), "0 µs");
        QCOMPARE(formatSeconds(0.000123), "120 µs");
        QCOMPARE(formatSeconds(0.0036), "3.6 ms");
        QCOMPARE(formatSeconds(0.00999), "10 ms");
        QCOMPARE(formatSeconds(0.999), "1.0 s");
        QCOMPARE(formatSeconds(90), "1.5 min");
        QCOMPARE(formatSeconds(5400), "1.5 h");
    }

    void countsAreGroupedAndTakeTheirNoun()
    {
        QCOMPARE(formatCount(999), "999");
        QCOMPARE(formatCount(11'770'557'003), "11,770,557,003");
        QCOMPARE(formatCount(1, "cell"), "1 cell");
        QCOMPARE(formatCount(1000, "cell"), "1,000 cells");
    }

    void quotedTextIsOneShortLineOfWholeCharacters()
    {
        QCOMPARE(quote("a\nb\x1b[2J"), "\"a b [2J\"");
        QCOMPARE(quote(std::string(59, 'x') + "Москва"), "\"" + std::string(59, 'x') + "…\"");
    }

    void aNumberMustBeTheWholeText()
    {
        QCOMPARE(parseNumber("+1.5e2"), 150.0);
        for (const char* text : {"", "1.5x", "1,5", "+-1", "+"}) {
            QVERIFY2(!parseNumber(text), text);
        }
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestText)
#include "test_text.moc"
