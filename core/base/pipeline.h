#pragma once

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <cstddef>

namespace skewscope {
namespace detail {

template <typename Produce>
auto producing(Produce& produce)
{
    return tbb::make_filter<void, decltype(produce())>(tbb::filter_mode::serial_in_order,
                                                       [&](tbb::flow_control& flow) {
                                                           auto item = produce();
                                                           if (!item) {
                                                               flow.stop();
                                                           }
                                                           return item;
                                                       });
}

inline std::size_t threadCount()
{
    return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

} // namespace detail

/// Calls `produce()` on one thread at a time until it gives an item that is false, and meanwhile
/// `consume(item)` on all threads. Holds one item a thread.
template <typename Produce, typename Consume>
void runPipeline(Produce& produce, const Consume& consume)
{
    using Item = decltype(produce());
    tbb::parallel_pipeline(detail::threadCount(),
                           detail::producing(produce)
                               & tbb::make_filter<Item, void>(tbb::filter_mode::parallel,
                                                              [&](Item&& item) { consume(item); }));
}

/// The same, where `consume` gives a function. Those are called one at a time, in the order of the
/// items. Holds a few items a thread.
template <typename Produce, typename Consume>
void runOrderedPipeline(Produce& produce, const Consume& consume)
{
    using Item = decltype(produce());
    using Finish = std::invoke_result_t<Consume, Item&>;
    tbb::parallel_pipeline(
        detail::threadCount() + 4,
        detail::producing(produce)
            & tbb::make_filter<Item, Finish>(tbb::filter_mode::parallel,
                                             [&](Item&& item) { return consume(item); })
            & tbb::make_filter<Finish, void>(tbb::filter_mode::serial_in_order,
                                             [](Finish&& finish) { finish(); }));
}

} // namespace skewscope
