#pragma once

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <cstddef>

namespace skewscope {

/// Calls `produce(Item&)` on one thread at a time until it returns false, and meanwhile
/// `consume(Item&)` on all threads. Holds one item a thread.
template <typename Item, typename Produce, typename Consume>
void runPipeline(const Produce& produce, const Consume& consume)
{
    const auto next = [&](tbb::flow_control& flow) {
        Item item;
        if (!produce(item)) {
            flow.stop();
        }
        return item;
    };
    tbb::parallel_pipeline(static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                           tbb::make_filter<void, Item>(tbb::filter_mode::serial_in_order, next)
                               & tbb::make_filter<Item, void>(tbb::filter_mode::parallel,
                                                              [&](Item&& item) { consume(item); }));
}

} // namespace skewscope
