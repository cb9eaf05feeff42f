#include "core/log/log_text.h"

#include "core/base/error.h"
#include "core/geometry/wkb.h"
#include "core/io/arrays.h"

#include <arrow/util/compression.h>

#include <lzf.h>

#include <ranges>

namespace skewscope {
namespace {

constexpr std::size_t stretchBytes = 1 << 18;
constexpr std::size_t mostBlockBytes = 1 << 25; // the most that Java's LZ4 allows

constexpr std::string_view lz4Magic = "LZ4Block";
constexpr std::string_view snappyMagic = "\x82SNA";
constexpr std::string_view lzfMagic = "ZV";

[[noreturn]] void failAsDamaged()
{
    throw Error("its compressed data is damaged");
}

template <typename Range>
std::size_t bigEndian(const Range& bytes)
{
    std::size_t number = 0;
    for (const char byte : bytes) {
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    if (number > mostBlockBytes) {
        failAsDamaged();
    }
    return number;
}

/// Appends what `fill(bytes)` writes, which is no more than `most`, and says how much.
template <typename Fill>
void appendBy(std::string& text, std::size_t most, const Fill& fill)
{
    const std::size_t size = text.size();
    text.resize_and_overwrite(size + most, [&](char* /*data*/, std::size_t all) { return all; });
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): codecs write bytes
    text.resize(size + fill(reinterpret_cast<std::uint8_t*>(&text[size])));
}

template <typename T>
T intact(arrow::Result<T> result)
{
    if (!result.ok()) {
        failAsDamaged();
    }
    return *result;
}

} // namespace

LogText::LogText(const std::filesystem::path& path)
    : m_file(path, std::ios::binary)
{
    if (!m_file) {
        throw Error("it cannot be read");
    }
    const auto use = [this](arrow::Compression::type type, decltype(m_append) append) {
        m_codec = valueOf(arrow::util::Codec::Create(type));
        m_append = append;
    };
    const std::string_view start = peek(lz4Magic.size());
    if (start.starts_with("\x28\xb5\x2f\xfd") || start.starts_with("\x1f\x8b")) {
        use(start.front() == '\x28' ? arrow::Compression::ZSTD : arrow::Compression::GZIP,
            &LogText::appendStream);
        m_stream = valueOf(m_codec->MakeDecompressor());
    } else if (start.starts_with(lz4Magic)) {
        use(arrow::Compression::LZ4, &LogText::appendLz4);
    } else if (start.starts_with(snappyMagic)) {
        use(arrow::Compression::SNAPPY, &LogText::appendSnappy);
    } else if (start.starts_with(lzfMagic)) {
        m_append = &LogText::appendLzf;
    } else if (start.starts_with("PK\3\4")) {
        throw Error("it is a zip, as the history server gives; unpack it, and name the log inside");
    }
}

LogText::~LogText() = default;

bool LogText::appendTo(std::string& text)
{
    m_hasEnded = m_hasEnded || !(this->*m_append)(text);
    return !m_hasEnded;
}

std::string_view LogText::peek(std::size_t bytes)
{
    if (m_buffer.size() - m_used < bytes) {
        m_buffer.erase(0, std::exchange(m_used, 0));
        const std::size_t size = m_buffer.size();
        m_buffer.resize(std::max(bytes, stretchBytes));
        m_file.read(&m_buffer[size], static_cast<std::streamsize>(m_buffer.size() - size));
        if (m_file.bad()) {
            throw Error("it cannot be read");
        }
        m_buffer.resize(size + static_cast<std::size_t>(m_file.gcount()));
        m_bytesRead += static_cast<std::uint64_t>(m_file.gcount());
    }
    return std::string_view(m_buffer).substr(m_used);
}

std::optional<std::string_view> LogText::take(std::size_t bytes)
{
    const std::string_view rest = peek(bytes);
    if (rest.size() < bytes) {
        return std::nullopt;
    }
    m_used += bytes;
    return rest.substr(0, bytes);
}

bool LogText::appendPlain(std::string& text)
{
    const std::string_view rest = peek(1);
    text += rest;
    m_used += rest.size();
    return !rest.empty();
}

bool LogText::appendStream(std::string& text)
{
    const std::span input = asBytes(peek(1));
    if (m_stream->IsFinished()) {
        if (input.empty()) {
            return false;
        }
        check(m_stream->Reset()); // Spark ends a frame at every flush
    }
    arrow::util::Decompressor::DecompressResult result{};
    appendBy(text, stretchBytes, [&](std::uint8_t* bytes) {
        result = intact(m_stream->Decompress(std::ssize(input), input.data(), stretchBytes, bytes));
        return static_cast<std::size_t>(result.bytes_written);
    });
    m_used += static_cast<std::size_t>(result.bytes_read);
    return result.bytes_read > 0 || result.bytes_written > 0;
}

bool LogText::appendLz4(std::string& text)
{
    const std::optional header = take(21);
    if (!header) {
        return false;
    }
    if (!header->starts_with(lz4Magic)) {
        failAsDamaged();
    }
    const bool isRaw = (static_cast<unsigned char>((*header)[8]) & 0xf0U) == 0x10;
    const std::size_t textBytes = bigEndian(header->substr(13, 4) | std::views::reverse);
    const std::optional block = take(bigEndian(header->substr(9, 4) | std::views::reverse));
    if (block && isRaw) {
        text += *block;
    } else if (block) {
        appendBlock(*block, textBytes, text);
    }
    return block.has_value();
}

bool LogText::appendSnappy(std::string& text)
{
    const std::optional length = take(4);
    if (length == snappyMagic) {
        return take(12).has_value();
    }
    const std::optional block = length ? take(bigEndian(*length)) : std::nullopt;
    if (block) {
        constexpr std::size_t bestRatio = 22;
        appendBlock(*block, std::min(bestRatio * block->size(), mostBlockBytes), text);
    }
    return block.has_value();
}

bool LogText::appendLzf(std::string& text)
{
    const std::optional header = take(5);
    if (!header) {
        return false;
    }
    if (!header->starts_with(lzfMagic)) {
        failAsDamaged();
    }
    const bool isRaw = (*header)[2] == 0;
    const std::optional block = take(bigEndian(header->substr(3)) + (isRaw ? 0 : 2));
    if (block && isRaw) {
        text += *block;
    } else if (block) {
        const std::size_t textBytes = bigEndian(block->substr(0, 2));
        const std::string_view packed = block->substr(2);
        appendBy(text, textBytes, [&](std::uint8_t* bytes) {
            if (packed.empty()
                || lzf_decompress(packed.data(), static_cast<unsigned>(packed.size()), bytes,
                                  static_cast<unsigned>(textBytes))
                       != textBytes) {
                failAsDamaged();
            }
            return textBytes;
        });
    }
    return block.has_value();
}

void LogText::appendBlock(std::string_view block, std::size_t mostBytes, std::string& text)
{
    appendBy(text, mostBytes, [&](std::uint8_t* bytes) {
        return static_cast<std::size_t>(
            intact(m_codec->Decompress(std::ssize(block), asBytes(block).data(),
                                       static_cast<std::int64_t>(mostBytes), bytes)));
    });
}

} // namespace skewscope
