#include "core/io/output_file.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>

namespace skewscope {

OutputFile::OutputFile(std::filesystem::path path, Existing existing,
                       std::span<const std::filesystem::path> inputs)
    : m_path(std::move(path))
    , m_temporaryPath(m_path.parent_path()
                      / std::format(".skewscope-{:08x}.partial", std::random_device()()))
{
    std::error_code ignored;
    if (!std::filesystem::exists(m_path, ignored)) {
        return;
    }
    if (!std::filesystem::is_regular_file(m_path, ignored)) {
        throw Error("{}: it exists and is not a file", oneLine(m_path.string()));
    }
    if (std::ranges::any_of(inputs, [&](const auto& input) {
            return std::filesystem::equivalent(input, m_path, ignored);
        })) {
        throw Error("{}: it is an input, and is never replaced", oneLine(m_path.string()));
    }
    if (existing == Existing::Refuse) {
        throw Error("{}: it exists already; add --force to replace it", oneLine(m_path.string()));
    }
}

OutputFile::~OutputFile()
{
    std::error_code ignored;
    std::filesystem::remove(m_temporaryPath, ignored);
}

void OutputFile::commit()
{
    std::error_code error;
    std::filesystem::rename(m_temporaryPath, m_path, error);
    if (error) {
        throw Error("{}: cannot write it: {}", oneLine(m_path.string()), error.message());
    }
}

void OutputFile::commit(std::string_view text)
{
    std::ofstream file(m_temporaryPath, std::ios::binary);
    file << text;
    file.close();
    if (!file) {
        throw Error("{}: cannot write it: {}", oneLine(m_path.string()),
                    std::generic_category().message(errno));
    }
    commit();
}

} // namespace skewscope
