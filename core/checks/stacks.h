#pragma once

#include "core/geometry/batch.h"
#include "core/geometry/origin.h"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace skewscope {

/// Rows that are the very same point.
struct Stacks {
    struct Stack {
        Point point{};
        std::uint64_t rows = 0;
        RowId first;
    };

    std::uint64_t rows = 0; ///< in all of them
    std::uint64_t count = 0;
    std::vector<Stack> tallest; ///< a few, the tallest first
    bool isComplete = true; ///< false if there were too many to hold, and some went uncounted
};

/// Finds stacks in two passes over the rows, without holding those. The first marks, in a Bloom
/// filter, the points that may repeat, and the second counts only them. Thread-safe.
class StackFinder {
public:
    explicit StackFinder(std::uint64_t expectedRows);

    void mark(const Batch& batch);
    void count(const Batch& batch, const Origin& origin);
    Stacks stacks() const;

private:
    struct Hash {
        std::size_t operator()(Point point) const noexcept;
    };

    struct Shard {
        std::mutex mutex;
        std::unordered_map<Point, std::pair<std::uint64_t, RowId>, Hash> points;
    };

    template <typename Visit>
    static void forEachPoint(const Batch& batch, std::span<std::uint64_t> filter,
                             const Visit& visit);

    /// Bloom filters, in which a point sets a few bits of one word. Few points are seen again.
    BulkVector<std::uint64_t> m_seen;
    BulkVector<std::uint64_t> m_seenAgain;
    std::array<Shard, 64> m_shards;
    std::atomic<bool> m_isComplete = true;
};

} // namespace skewscope
