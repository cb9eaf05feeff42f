#include "core/base/document.h"

#include <fstream>

namespace skewscope {

Json Format::header() const
{
    return {{"format", std::format("skewscope-{}", noun)}, {"version", version}};
}

void Format::check(const Json& json) const
{
    if (!json.is_object() || json.value("format", Json()) != header()["format"]) {
        throw Error("it is not a whole {}; {}", noun, advice);
    }
    if (json.at("version").get<int>() > version) {
        throw Error("a newer Skewscope wrote this {}; upgrade to open it", noun);
    }
}

Json Format::jsonIn(const std::filesystem::path& path)
{
    constexpr std::uintmax_t mostBytes = 1 << 20;
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        return {};
    }
    const std::uintmax_t bytes = std::filesystem::file_size(path, error);
    if (error) {
        throw Error("{}", error == std::errc::no_such_file_or_directory ? "no such file"
                                                                        : error.message());
    }
    return bytes > mostBytes ? Json()
                             : Json::parse(std::ifstream(path, std::ios::binary), nullptr, false);
}

} // namespace skewscope
