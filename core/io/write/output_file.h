#pragma once

#include "core/base/error.h"

#include <filesystem>
#include <span>
#include <string_view>

namespace skewscope {

enum class Existing : std::uint8_t { Refuse, Replace };

/// A file that appears whole or not at all: write to temporaryPath(), then commit().
class OutputFile {
public:
    /// Throws Error if the file exists and may not be replaced. One of `inputs` never may, and
    /// nothing is written into one that is a folder.
    OutputFile(std::filesystem::path path, Existing existing,
               std::span<const std::filesystem::path> inputs = {});
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    const std::filesystem::path& temporaryPath() const { return m_temporaryPath; }

    /// Throws Error if the file is one of these.
    void keepClearOf(std::span<const std::filesystem::path> inputs) const;

    /// Gives `write()`, and turns what goes wrong in it into an Error that names this file.
    template <typename Write>
    auto naming(const Write& write) const
    {
        try {
            return write();
        } catch (const std::runtime_error& error) {
            fail(error.what());
        }
    }

    /// Fills the temporary file.
    void write(std::string_view text) const;

    void commit();

    void commit(std::string_view text)
    {
        write(text);
        commit();
    }

private:
    [[noreturn]] void fail(std::string_view reason) const;
    void checkVacant() const;

    std::filesystem::path m_path;
    std::filesystem::path m_temporaryPath;
    Existing m_existing;
};

} // namespace skewscope
