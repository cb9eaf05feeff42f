#include "core/io/write/output_file.h"

#include "core/base/text.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>

namespace skewscope {
namespace {

namespace fs = std::filesystem;

bool isAmong(const fs::path& path, std::span<const fs::path> inputs)
{
    std::error_code ignored;
    return std::ranges::any_of(
        inputs, [&](const fs::path& input) { return fs::equivalent(input, path, ignored); });
}

/// Some file systems tell of a full disk only here.
bool reachesDisk(const fs::path& path)
{
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool isSynced = file >= 0 && (fsync(file) == 0 || errno == EINVAL);
    return file >= 0 && close(file) == 0 && isSynced;
}

} // namespace

OutputFile::OutputFile(fs::path path, Existing existing, std::span<const fs::path> inputs)
    : m_path(std::move(path))
    , m_existing(existing)
{
    keepClearOf(inputs);
    std::error_code error;
    const fs::path folder = fs::canonical(fs::absolute(m_path).parent_path(), error);
    if (error) {
        fail(error.message());
    }
    for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
        if (isAmong(above, inputs)) {
            throw Error("{}: it is inside an input's folder, and would become a part of it",
                        oneLine(m_path.string()));
        }
    }
    checkVacant();
    // In a folder of its own, so that no other user sees it, and any scratch files go with it.
    const fs::path own = folder / std::format(".skewscope-{:08x}.partial", std::random_device()());
    if (!fs::create_directory(own, error)) {
        fail(error.message());
    }
    fs::permissions(own, fs::perms::owner_all, error);
    m_temporaryPath = own / m_path.filename();
}

OutputFile::~OutputFile()
{
    std::error_code ignored;
    fs::remove_all(m_temporaryPath.parent_path(), ignored);
}

void OutputFile::keepClearOf(std::span<const fs::path> inputs) const
{
    if (isAmong(m_path, inputs)) {
        throw Error("{}: it is an input, and is never replaced", oneLine(m_path.string()));
    }
}

void OutputFile::write(std::string_view text) const
{
    std::ofstream file(m_temporaryPath, std::ios::binary);
    file << text;
    file.close();
    if (!file) {
        fail(std::generic_category().message(errno));
    }
}

void OutputFile::commit()
{
    if (!reachesDisk(m_temporaryPath)) {
        fail(std::generic_category().message(errno));
    }
    checkVacant();
    std::error_code error;
    if (const fs::file_status old = fs::status(m_path, error); fs::exists(old)) {
        fs::permissions(m_temporaryPath, old.permissions(), error); // a private file stays so
    }
    fs::rename(m_temporaryPath, m_path, error);
    if (error) {
        fail(error.message());
    }
}

void OutputFile::fail(std::string_view reason) const
{
    throw Error("{}: cannot write it: {}", oneLine(m_path.string()), oneLine(reason));
}

void OutputFile::checkVacant() const
{
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(m_path, ignored))) {
        return;
    }
    if (fs::exists(m_path, ignored) && !fs::is_regular_file(m_path, ignored)) {
        throw Error("{}: it exists and is not a file", oneLine(m_path.string()));
    }
    if (m_existing == Existing::Refuse) {
        throw Error("{}: it exists already; add --force to replace it", oneLine(m_path.string()));
    }
}

} // namespace skewscope
