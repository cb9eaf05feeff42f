#include "tests/support/files.h"
#include "tests/support/shapes.h"

#include <QXmlStreamReader>

using namespace skewscope;
using namespace skewscope::test;

namespace {

struct Check {
    std::string file;
    Predicate predicate;
    Sides<std::string> wkts;
    bool expected;
};

std::vector<Check> readChecks(const std::filesystem::path& path)
{
    const QStringList names{"contains", "intersects", "within",  "covers",    "coveredBy",
                            "touches",  "overlaps",   "crosses", "equalsTopo"};
    QXmlStreamReader xml(QByteArray::fromStdString(readFile(path)));
    std::vector<Check> checks;
    QMap<QString, std::string> wkts;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement) {
            continue;
        }
        const QString element = xml.name().toString();
        const QXmlStreamAttributes attributes = xml.attributes();
        if (element == "a" || element == "b") {
            wkts[element] = xml.readElementText().simplified().toStdString();
        } else if (const qsizetype predicate = names.indexOf(attributes.value("name"));
                   element == "op" && predicate >= 0) {
            const auto argument = [&](const char* name) {
                return wkts[attributes.value(name).toString().toLower()];
            };
            checks.push_back({path.filename(),
                              static_cast<Predicate>(predicate),
                              {argument("arg1"), argument("arg2")},
                              xml.readElementText().trimmed() == "true"});
        }
    }
    return checks;
}

/// With the sides both ways round and each of them indexed; nothing if those four disagree.
std::optional<bool> kernelAnswer(const Check& check)
{
    const Batch a = batchOf({check.wkts.left});
    const Batch b = batchOf({check.wkts.right});
    std::size_t matches = 0;
    for (const Side indexSide : bothSides) {
        matches += kernelPairs({a, b}, {check.predicate}, indexSide).size();
        matches += kernelPairs({b, a}, {converse(check.predicate)}, indexSide).size();
    }
    return matches % 4 == 0 ? std::optional(matches == 4) : std::nullopt;
}

class TestJtsPredicates : public QObject {
    Q_OBJECT

private slots:
    void theKernelPassesJtsOwnChecks()
    {
        REQUIRE_PUBLIC_DATA();
        std::vector<Check> checks;
        for (const auto& file :
             std::filesystem::recursive_directory_iterator(publicData("predicates"))) {
            if (file.path().extension() == ".xml") {
                checks.append_range(readChecks(file.path()));
            }
        }
        QCOMPARE(checks.size(), 5379U);

        int emptiesCalledEqual = 0;
        int whereGeosDiffers = 0;
        for (const Check& check : checks) {
            const std::optional<bool> answer = kernelAnswer(check);
            if (answer == check.expected) {
                continue;
            }
            const std::string what =
                std::format("{}: {}({}, {})", check.file, wordFor(check.predicate), check.wkts.left,
                            check.wkts.right);
            QVERIFY2(answer.has_value() && check.predicate == Predicate::Equals, what.c_str());
            if (std::ranges::all_of(batchOf({check.wkts.left, check.wkts.right}).kinds(),
                                    isBlank)) {
                ++emptiesCalledEqual;
            } else {
                const bool geosSays =
                    !bruteForcePairs({{check.wkts.left}, {check.wkts.right}}, {check.predicate})
                         .empty();
                QVERIFY2(answer == geosSays && check.file == "TestRelatePL.xml", what.c_str());
                ++whereGeosDiffers;
            }
        }
        QCOMPARE(emptiesCalledEqual, 49);
        QCOMPARE(whereGeosDiffers, 1);
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestJtsPredicates)
#include "test_jts_predicates.moc"
