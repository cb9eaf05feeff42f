#include "core/log/log_files.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace skewscope {
namespace {

namespace fs = std::filesystem;

/// Of "events_12_app.zstd".
std::optional<double> partNumber(std::string_view name)
{
    constexpr std::string_view prefix = "events_";
    return name.starts_with(prefix) && !name.ends_with(".inprogress")
               ? parseNumber(
                     name.substr(prefix.size(), name.find('_', prefix.size()) - prefix.size()))
               : std::nullopt;
}

LogFiles rolled(const std::map<double, fs::path>& parts)
{
    LogFiles files;
    double expected = 1;
    for (const auto& [number, path] : parts) {
        // A compacted part stands for all before it, without the jobs that had ended.
        if (path.extension() == ".compact") {
            files = {.hasGap = true};
        }
        files.hasGap = files.hasGap || number != std::exchange(expected, number + 1);
        files.paths.push_back(path);
    }
    return files;
}

} // namespace

// NOLINTNEXTLINE(misc-no-recursion): as deep as the folders
LogFiles LogFiles::at(const fs::path& path)
{
    if (!fs::exists(path)) {
        throw Error("no such file");
    }
    if (!fs::is_directory(path)) {
        return {{path}};
    }
    std::map<double, fs::path> parts;
    Names others;
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
        const std::string name = entry.path().filename().string();
        if (const std::optional<double> number = partNumber(name)) {
            if (fs::path& part = parts[*number]; part.extension() != ".compact") {
                part = entry.path();
            }
        } else if (!name.starts_with('.') && !name.starts_with("appstatus_")) {
            others.push_back(name);
        }
    }
    if (!parts.empty()) {
        return rolled(parts);
    }
    std::ranges::sort(others);
    // Databricks names the older parts by their time, and the newest "eventlog".
    if (others.size() > 1 && others.front() == "eventlog"
        && others.back().starts_with("eventlog-")) {
        std::ranges::rotate(others, others.begin() + 1);
        return {others | std::views::transform([&](const std::string& name) { return path / name; })
                | std::ranges::to<std::vector>()};
    }
    if (others.size() == 1 && !fs::is_symlink(path / others.front())) {
        return at(path / others.front());
    }
    throw others.empty()
        ? Error("the folder has no event log")
        : Error("the folder is not one rolled log; name one of {}", listNames(others));
}

} // namespace skewscope
