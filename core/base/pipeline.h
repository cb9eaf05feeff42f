#pragma once

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <cstddef>
#include <utility>
#include <vector>

namespace skewscope {

/// Calls `produce()` on one thread at a time until it gives an item that is false, and meanwhile
/// `consume(item)` on all threads. Holds one item a thread.
template <typename Produce, typename Consume>
void runPipeline(Produce& produce, const Consume& consume)
{
    using Item = decltype(produce());
    const auto next = [&](tbb::flow_control& flow) {
        Item item = produce();
        if (!item) {
            flow.stop();
        }
        return item;
    };
    tbb::parallel_pipeline(static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                           tbb::make_filter<void, Item>(tbb::filter_mode::serial_in_order, next)
                               & tbb::make_filter<Item, void>(tbb::filter_mode::parallel,
                                                              [&](Item&& item) { consume(item); }));
}

/// The same, where `consume` gives a function. Those are called one at a time, in the order of the
/// items. Holds a few items a thread.
template <typename Produce, typename Consume>
void runOrderedPipeline(Produce& produce, const Consume& consume)
{
    // After an exception TBB leaks what waits for its turn, so it gets only pointers into a ring.
    struct Slot {
        decltype(produce()) item;
        decltype(consume(item)) finish;
    };
    std::vector<Slot> ring(static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()) + 4);
    std::size_t produced = 0;
    const auto next = [&](tbb::flow_control& flow) {
        Slot* slot = &ring[produced++ % ring.size()];
        slot->item = produce();
        if (!slot->item) {
            flow.stop();
        }
        return slot;
    };
    const auto work = [&](Slot* slot) {
        slot->finish = consume(slot->item);
        slot->item = {};
        return slot;
    };
    const auto finish = [](Slot* slot) { std::exchange(slot->finish, {})(); };
    tbb::parallel_pipeline(
        ring.size(),
        tbb::make_filter<void, Slot*>(tbb::filter_mode::serial_in_order, next)
            & tbb::make_filter<Slot*, Slot*>(tbb::filter_mode::parallel, work)
            & tbb::make_filter<Slot*, void>(tbb::filter_mode::serial_in_order, finish));
}

} // namespace skewscope
