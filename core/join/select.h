#pragma once

#include <cstdint>
#include <span>

namespace skewscope {

/// Copies the numbers that pass `test` to the front of `into`, which may be where they come from.
///
/// It does not branch on the test. Keep the test to values in the cache, and fetch the others in a
/// loop of their own: each store's address hangs on the test before, and loads may wait for that.
template <typename Numbers, typename Test>
std::span<const std::uint32_t> select(const Numbers& numbers, const Test& test,
                                      std::span<std::uint32_t> into)
{
    std::size_t size = 0;
    for (const std::uint32_t number : numbers) {
        const bool passes = test(number);
        into[size] = number;
        size += passes ? 1U : 0U;
    }
    return into.first(size);
}

} // namespace skewscope
