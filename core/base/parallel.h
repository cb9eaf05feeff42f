#pragma once

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstddef>

namespace skewscope {

/// Calls `work(i)` for each i below `count`, on all threads. Each call is a task of its own, so
/// this suits few, large or uneven pieces of work. The first exception stops the rest.
template <typename Work>
// NOLINTNEXTLINE(misc-no-recursion): only if the work recurses
void forEachInParallel(std::size_t count, const Work& work)
{
    if (count == 1) {
        work(std::size_t{0});
        return;
    }
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(0, count),
        [&](const tbb::blocked_range<std::size_t>& one) { work(one.begin()); },
        tbb::simple_partitioner());
}

/// The same for work that is parallel itself, and holds memory or files. A thread that waits within
/// one call starts no other meanwhile, so no more are under way than there are threads.
template <typename Work>
void forEachIsolated(std::size_t count, const Work& work)
{
    forEachInParallel(count,
                      [&](std::size_t i) { tbb::this_task_arena::isolate([&] { work(i); }); });
}

constexpr std::size_t chunkCount(std::size_t count, std::size_t chunkSize)
{
    return (count + chunkSize - 1) / chunkSize;
}

/// Calls `work(first, last)` on all threads for each `chunkSize` numbers below `count`.
template <typename Work>
void forChunksInParallel(std::size_t count, std::size_t chunkSize, const Work& work)
{
    forEachInParallel(chunkCount(count, chunkSize), [&](std::size_t chunk) {
        work(chunk * chunkSize, std::min(count, (chunk + 1) * chunkSize));
    });
}

} // namespace skewscope
