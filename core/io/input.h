#pragma once

#include "core/base/text.h"
#include "core/geometry/box.h"

#include <filesystem>

namespace skewscope {

/// A file or a folder of parts, what it does not say about itself, and which of its rows to take.
/// An empty string leaves the matter to the file.
struct Input {
    std::filesystem::path path;
    std::string geometry; ///< one column, "X,Y" or a box's four; each by name, or by number from 1
    std::string crs;
    std::string layer;
    std::string encoding;
    Names filters; ///< on a folder's columns, such as "dt>=2024-01-01"; all must hold
    double sample = 1; ///< the share of the rows to take

    /// What messages and the window call it.
    std::string name() const;

    /// The path, and the files beside it that belong to it, such as a Shapefile's other parts.
    std::vector<std::filesystem::path> files() const;

    bool operator==(const Input&) const = default;
};

/// How all the inputs of one piece of work are read.
struct Reading {
    std::string encoding; ///< of text whose file and Input name none
    bool skipBadRows = false;
    std::optional<Box> box; ///< takes the rows whose own box meets it
    std::uint64_t sampleSeed = 1;
    std::optional<std::uint64_t> memoryBytes; ///< in place of what this machine has

    bool operator==(const Reading&) const = default;
};

// Each reads a setting as people type it, or throws Error.

std::uint64_t parseWholeNumber(std::string_view text, std::uint64_t least, std::uint64_t most);
std::uint64_t parseSeed(std::string_view text);

/// "0.01" or "1%".
double parseShare(std::string_view text);

/// "min x,min y,max x,max y".
Box parseBox(std::string_view text);

/// "4g" or "512m", as Spark writes sizes.
std::uint64_t parseBytes(std::string_view text);

/// The same, or 0 for no limit.
std::uint64_t parseLimit(std::string_view text);

/// What parseBox() reads back exactly.
std::string boxText(const Box& box);

/// The file with the same name and that extension, in either letter case, if there is one.
std::optional<std::filesystem::path> companionOf(const std::filesystem::path& path,
                                                 std::string_view extension);

} // namespace skewscope
