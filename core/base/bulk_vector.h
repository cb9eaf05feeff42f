#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace skewscope {

void* allocateBulk(std::size_t bytes);
void freeBulk(void* memory, std::size_t bytes) noexcept;

template <typename T>
struct BulkAllocator {
    static_assert(std::is_trivially_copyable_v<T>);
    using value_type = T;

    BulkAllocator() = default;
    template <typename U>
    explicit BulkAllocator(const BulkAllocator<U>& /*other*/)
    {
    }

    T* allocate(std::size_t count) { return static_cast<T*>(allocateBulk(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t count) noexcept { freeBulk(memory, count * sizeof(T)); }

    template <typename... Args>
    void construct([[maybe_unused]] T* place, Args&&... args)
    {
        if constexpr (sizeof...(Args) > 0) {
            ::new (place) T(std::forward<Args>(args)...);
        }
    }

    bool operator==(const BulkAllocator&) const = default;
};

/// A vector for millions of plain values. Growing it without a value leaves the new elements
/// *uninitialised*, and large ones sit on huge pages, which makes random access much cheaper.
template <typename T>
using BulkVector = std::vector<T, BulkAllocator<T>>;

} // namespace skewscope
