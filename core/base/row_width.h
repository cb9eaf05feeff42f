#pragma once

#include <cstdint>

namespace skewscope {

/// A row's columns other than the geometry, as Spark holds them.
struct RowWidth {
    static constexpr double columnBytes = 8;

    std::uint32_t columns = 0;
    double bytes = 0; ///< columnBytes for each, and the length of its text or lists
};

} // namespace skewscope
