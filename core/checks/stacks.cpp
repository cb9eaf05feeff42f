#include "core/checks/stacks.h"

#include "core/base/random.h"

#include <bit>

namespace skewscope {
namespace {

constexpr std::uint64_t pointsPerWord = 6;
constexpr std::uint64_t mostWords = std::uint64_t{1} << 26; // 540 MB
constexpr std::size_t mostInShard = 200'000; // 1 GB in all

std::uint64_t bitsOf(std::uint64_t hash)
{
    std::uint64_t bits = 0;
    for (unsigned shift = 0; shift < 24; shift += 6) {
        bits |= std::uint64_t{1} << ((hash >> shift) % 64);
    }
    return bits;
}

std::uint64_t& wordOf(std::span<std::uint64_t> filter, std::uint64_t hash)
{
    return filter[((hash >> 32U) * filter.size()) >> 32U];
}

/// Gives whether they were all set before.
bool set(std::uint64_t& word, std::uint64_t bits)
{
    const std::atomic_ref shared(word);
    return (shared.load(std::memory_order_relaxed) & bits) == bits
           || (shared.fetch_or(bits) & bits) == bits;
}

bool isTaller(const Stacks::Stack& a, const Stacks::Stack& b)
{
    return a.rows > b.rows || (a.rows == b.rows && a.first < b.first);
}

} // namespace

// Adding zero makes one number of -0 and 0.
std::size_t StackFinder::Hash::operator()(Point point) const noexcept
{
    return Random(Random(std::bit_cast<std::uint64_t>(point.x + 0.0)).bits()
                  ^ std::bit_cast<std::uint64_t>(point.y + 0.0))
        .bits();
}

StackFinder::StackFinder(std::uint64_t expectedRows)
    : m_seen(std::min(expectedRows / pointsPerWord + 64, mostWords), 0)
    , m_seenAgain(m_seen.size() / 4, 0)
{
}

/// Calls `visit(row, hash)`, having fetched its word of the filter ahead of time.
template <typename Visit>
void StackFinder::forEachPoint(const Batch& batch, std::span<std::uint64_t> filter,
                               const Visit& visit)
{
    constexpr std::size_t ahead = 24;
    BulkVector<std::uint64_t> hashes(batch.size() + ahead, 0);
    for (std::size_t row = 0; row < batch.size(); ++row) {
        hashes[row] = batch.kind(row) == Kind::Point ? Hash()(batch.box(row).min()) : 0;
    }
    for (std::size_t row = 0; row < batch.size(); ++row) {
        __builtin_prefetch(&wordOf(filter, hashes[row + ahead]));
        if (batch.kind(row) == Kind::Point) {
            visit(row, hashes[row]);
        }
    }
}

void StackFinder::mark(const Batch& batch)
{
    forEachPoint(batch, m_seen, [this](std::size_t /*row*/, std::uint64_t hash) {
        if (set(wordOf(m_seen, hash), bitsOf(hash))) {
            set(wordOf(m_seenAgain, hash), bitsOf(hash));
        }
    });
}

void StackFinder::count(const Batch& batch, const Origin& origin)
{
    std::vector<std::vector<std::size_t>> byShard(m_shards.size());
    forEachPoint(batch, m_seenAgain, [&](std::size_t row, std::uint64_t hash) {
        if (const std::uint64_t bits = bitsOf(hash); (wordOf(m_seenAgain, hash) & bits) == bits) {
            byShard[(hash >> 24U) % byShard.size()].push_back(row);
        }
    });
    for (std::size_t i = 0; i < m_shards.size(); ++i) {
        auto& [mutex, points] = m_shards[i];
        const std::scoped_lock lock(mutex);
        for (const std::size_t row : byShard[i]) {
            const Point point = batch.box(row).min();
            if (points.size() >= mostInShard && !points.contains(point)) {
                m_isComplete = false;
                continue;
            }
            auto& [rows, first] = points[point];
            first = rows++ == 0 ? origin[row] : std::min(first, origin[row]);
        }
    }
}

Stacks StackFinder::stacks() const
{
    Stacks stacks{.isComplete = m_isComplete};
    for (const Shard& shard : m_shards) {
        for (const auto& [point, entry] : shard.points) {
            if (const Stacks::Stack stack{point, entry.first, entry.second}; stack.rows > 1) {
                stacks.rows += stack.rows;
                ++stacks.count;
                stacks.tallest.insert(std::ranges::upper_bound(stacks.tallest, stack, isTaller),
                                      stack);
                stacks.tallest.resize(std::min(stacks.tallest.size(), Tally::mostExamples));
            }
        }
    }
    return stacks;
}

} // namespace skewscope
