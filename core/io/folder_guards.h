#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace skewscope {

// What keeps the files of a folder from passing for a whole table when they are not one.

/// Throws Error for what shows that the folder's files are stale or unfinished.
void refuseIfIncomplete(const std::filesystem::directory_entry& entry,
                        const std::filesystem::path& folder);

/// Throws Error if Hadoop's checksums beside the file show that it has lost its end. Text has no
/// other way to show that.
void checkEnd(const std::filesystem::path& file);

/// The names of the files that a streaming job has committed, if one wrote the folder.
std::optional<std::set<std::string>> committedNames(const std::filesystem::path& folder);

} // namespace skewscope
