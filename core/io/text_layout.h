#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skewscope {

/// Where the geometry is in a delimited text file.
struct TextLayout {
    char separator = ',';
    int columns = 0;
    std::size_t firstRowOffset = 0; ///< past any byte-order mark, title and header
    std::vector<int> geometry; ///< x and y, or one column of WKT
    std::string description;
    bool decimalComma = false;

    /// Finds the layout from a file's first whole lines. `wanted` is Input::geometry.
    /// Throws Error if there is no geometry, or more than one candidate.
    static TextLayout detect(std::string_view head, const std::string& wanted);

    std::optional<double> parseCoordinate(std::string_view field) const;
};

/// Whether a trimmed field is empty, or one of the usual spellings of null.
bool isNullField(std::string_view field);

} // namespace skewscope
