#pragma once

#include <filesystem>
#include <fstream>
#include <memory>

namespace arrow::util {
class Codec;
class Decompressor;
} // namespace arrow::util

namespace skewscope {

/// The text of one file of an event log, a stretch at a time. It may be plain, gzipped, or in the
/// framing of any of Spark's codecs, and may end anywhere, as it does while Spark writes it.
class LogText {
public:
    explicit LogText(const std::filesystem::path& path);
    ~LogText();

    /// Adds some text, or returns false at the end. Throws Error where the file is damaged.
    bool appendTo(std::string& text);

    /// Of the file.
    std::uint64_t bytesRead() const { return m_bytesRead; }

private:
    /// Nothing if the file ends first. Valid until the next call.
    std::optional<std::string_view> take(std::size_t bytes);
    std::string_view peek(std::size_t bytes);

    bool appendPlain(std::string& text);
    bool appendStream(std::string& text);
    bool appendLz4(std::string& text);
    bool appendSnappy(std::string& text);
    bool appendLzf(std::string& text);
    void appendBlock(std::string_view block, std::size_t mostBytes, std::string& text);

    std::ifstream m_file;
    std::string m_buffer;
    std::size_t m_used = 0;
    std::uint64_t m_bytesRead = 0;
    bool m_hasEnded = false;
    bool (LogText::*m_append)(std::string&) = &LogText::appendPlain;
    std::unique_ptr<arrow::util::Codec> m_codec;
    std::shared_ptr<arrow::util::Decompressor> m_stream;
};

} // namespace skewscope
