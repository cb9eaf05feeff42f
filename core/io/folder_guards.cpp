#include "core/io/folder_guards.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <arrow/util/crc32.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <regex>

namespace skewscope {
namespace {

namespace fs = std::filesystem;

bool hasFiles(const fs::path& folder)
{
    return std::ranges::any_of(
        fs::recursive_directory_iterator(folder),
        [](const fs::directory_entry& entry) { return entry.is_regular_file(); });
}

std::string bytesAt(const fs::path& path, std::uintmax_t offset, std::size_t most)
{
    std::ifstream file(path, std::ios::binary);
    std::string bytes(most, '\0');
    file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
    return bytes.substr(0, static_cast<std::size_t>(file.gcount()));
}

std::uint32_t bigEndian(std::string_view bytes)
{
    return std::ranges::fold_left(
        bytes, 0U, [](std::uint32_t number, unsigned char byte) { return number << 8U | byte; });
}

} // namespace

void refuseIfIncomplete(const fs::directory_entry& entry, const fs::path& folder)
{
    static const std::regex transaction("(base|delta|delete_delta)_\\d{7}.*");
    const std::string name = entry.path().filename().string();
    // These keep a log of which files count.
    if (name == "_delta_log" || name == ".hoodie" || name.ends_with(".metadata.json")
        || (entry.is_directory() && std::regex_match(name, transaction))) {
        throw Error("{} shows a Delta, Hudi, Iceberg or transactional Hive table, whose files also "
                    "hold deleted rows; write the table out as plain Parquet",
                    quote(name));
    }
    if (name.ends_with("._COPYING_")) {
        throw Error("{} has not been copied whole", quote(name));
    }
    if (name == "_temporary" && entry.is_directory() && !fs::exists(folder / "_SUCCESS")
        && !fs::exists(entry.path().parent_path() / "_SUCCESS") && hasFiles(entry)) {
        throw Error(
            "it has files under _temporary and no _SUCCESS, so the job that wrote it did not "
            "finish; if its parts are all there, remove _temporary");
    }
}

void checkEnd(const fs::path& file)
{
    // "crc\0", the bytes in a block, and a CRC-32 for each block.
    constexpr std::size_t word = 4;
    constexpr std::size_t blockBytes = 512;
    const fs::path sums = file.parent_path() / ("." + file.filename().string() + ".crc");
    const auto agrees = [&](std::uintmax_t block) {
        const std::string bytes = bytesAt(file, block * blockBytes, blockBytes);
        return arrow::internal::crc32(0, bytes.data(), bytes.size())
               == bigEndian(bytesAt(sums, (2 + block) * word, word));
    };
    if (bytesAt(sums, 0, 2 * word) != std::string_view("crc\0\0\0\2\0", 2 * word)) {
        return;
    }
    // Unless the start agrees, the sums may be of another file.
    const std::uintmax_t blocks = fs::file_size(sums) / word - 2;
    if (blocks > 1 && agrees(0) && !agrees(blocks - 1)) {
        throw Error("it is cut short, or has been changed: it does not agree with its .crc file");
    }
}

std::optional<std::set<std::string>> committedNames(const fs::path& folder)
{
    const fs::path log = folder / "_spark_metadata";
    if (!fs::is_directory(log)) {
        return std::nullopt;
    }
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(log)) {
        std::ifstream batch(entry.path());
        const bool isHidden = entry.path().filename().string().starts_with('.');
        for (std::string line; !isHidden && std::getline(batch, line);) {
            const auto json = nlohmann::json::parse(line, nullptr, false);
            if (json.is_object() && json.value("path", nlohmann::json()).is_string()) {
                names.insert(fs::path(json["path"].get<std::string>()).filename().string());
            }
        }
    }
    return names;
}

} // namespace skewscope
