#include "core/geometry/origin.h"

namespace skewscope {

Origin Origin::select(std::span<const std::uint32_t> rows) const
{
    Origin selected{first, {rows.begin(), rows.end()}};
    if (!offsets.empty()) {
        std::ranges::transform(rows, selected.offsets.begin(),
                               [&](std::uint32_t row) { return offsets[row]; });
    }
    return selected;
}

void Tally::add(RowId id, const Box& box)
{
    ++count;
    place.include(box);
    offer({id, box});
}

void Tally::add(const Tally& tally)
{
    count += tally.count;
    place.include(tally.place);
    for (const Example& example : tally.examples) {
        offer(example);
    }
}

void Tally::offer(const Example& example)
{
    if (examples.size() == mostExamples) {
        if (examples.back().id < example.id) {
            return;
        }
        examples.pop_back();
    }
    examples.insert(std::ranges::upper_bound(examples, example.id, {}, &Example::id), example);
}

} // namespace skewscope
