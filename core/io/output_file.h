#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace skewscope {

enum class Existing : std::uint8_t { Refuse, Replace };

/// A file that appears whole or not at all: write to temporaryPath(), then commit().
class OutputFile {
public:
    /// Throws Error if the file exists and may not be replaced. One of `inputs` never may.
    OutputFile(std::filesystem::path path, Existing existing,
               std::span<const std::filesystem::path> inputs = {});
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    const std::filesystem::path& temporaryPath() const { return m_temporaryPath; }

    void commit();

    /// Writes the whole file and commits it.
    void commit(std::string_view text);

private:
    std::filesystem::path m_path;
    std::filesystem::path m_temporaryPath;
};

} // namespace skewscope
