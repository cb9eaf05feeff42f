#include "tests/support/files.h"

#include <fstream>
#include <sstream>

namespace skewscope::test {

std::filesystem::path publicData(const std::filesystem::path& relative)
{
    return (PUBLIC_DATA / relative).lexically_normal();
}

std::string readFile(const std::filesystem::path& path)
{
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::string asJson(std::string_view text)
{
    std::string json(text);
    std::ranges::replace(json, '\'', '"');
    return json;
}

Dataset load(const Input& input)
{
    return Source::open(input, {}).load({}).rows;
}

QString errorOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    return QStringLiteral("no error");
}

QString lackOf(const QString& part, const QString& text)
{
    return text.contains(part) ? QString() : "only: " + text;
}

std::filesystem::path Scratch::path(const std::string& name) const
{
    return std::filesystem::path(m_folder.path().toStdString()) / name;
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view content) const
{
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
}

} // namespace skewscope::test
