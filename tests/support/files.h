#pragma once

#include "core/io/source.h"

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <functional>

namespace skewscope::test {

/// A file of the public test data, which is kept beside the checkout in ../shared/data.
std::filesystem::path publicData(const std::filesystem::path& relative = {});

/// Skips the test if the public data is absent, or fails it under CI=true.
#define REQUIRE_PUBLIC_DATA()                                                                      \
    if (!std::filesystem::exists(skewscope::test::publicData())) {                                 \
        QVERIFY2(qgetenv("CI") != "true", "CI needs the public test data in ../shared/data");      \
        QSKIP("the public test data is not in ../shared/data");                                    \
    }

std::string readFile(const std::filesystem::path& path);

/// JSON that was written with single quotes, since moc cannot read raw strings full of double ones.
std::string asJson(std::string_view text);

Dataset load(const Input& input);

/// The message of the Error that `work` throws, or "no error".
QString errorOf(const std::function<void()>& work);

/// Empty if `text` contains `part`; otherwise it says what was there instead.
QString lackOf(const QString& part, const QString& text);

#define VERIFY_CONTAINS(text, part) QCOMPARE(skewscope::test::lackOf(part, text), "")

/// A temporary folder.
class Scratch {
public:
    std::filesystem::path path(const std::string& name) const;
    std::filesystem::path write(const std::string& name, std::string_view content) const;

private:
    QTemporaryDir m_folder;
};

} // namespace skewscope::test
