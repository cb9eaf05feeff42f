#pragma once

#include <filesystem>
#include <vector>

namespace skewscope {

/// The files of one application's event log, in the order of their events.
struct LogFiles {
    std::vector<std::filesystem::path> paths;
    bool hasGap = false; ///< a rolled log lacks a part, or has been compacted

    /// A file, or the folder of a rolled log. Throws Error.
    static LogFiles at(const std::filesystem::path& path);
};

} // namespace skewscope
