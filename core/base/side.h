#pragma once

#include "core/base/words.h"

#include <array>
#include <cstdint>

namespace skewscope {

/// An input of a join, in the order of the DataFrames.
enum class Side : std::uint8_t { Left, Right };

template <>
inline std::vector<std::string> wordsFor<Side>()
{
    return {"left", "right"};
}

constexpr std::array bothSides{Side::Left, Side::Right};

constexpr Side other(Side side)
{
    return side == Side::Left ? Side::Right : Side::Left;
}

/// One value for each input.
template <typename T>
struct Sides {
    T left = T();
    T right = T();

    T& operator[](Side side) { return side == Side::Left ? left : right; }
    const T& operator[](Side side) const { return side == Side::Left ? left : right; }
    bool operator==(const Sides&) const = default;
};

} // namespace skewscope
