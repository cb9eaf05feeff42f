#include "core/forecast/percentiles.h"

#include "core/base/rough.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace skewscope {

Percentiles Percentiles::of(std::span<const double> values)
{
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    Percentiles percentiles;
    for (std::size_t quarter = 0; quarter < percentiles.values.size() && !sorted.empty();
         ++quarter) {
        percentiles.values[quarter] =
            sorted[std::min(sorted.size() * quarter / 4, sorted.size() - 1)];
    }
    return percentiles;
}

std::string Percentiles::skewText() const
{
    return formatRatio(skew());
}

std::size_t slowestOf(std::span<const double> taskSeconds)
{
    return static_cast<std::size_t>(std::ranges::max_element(taskSeconds) - taskSeconds.begin());
}

std::vector<std::uint32_t> stragglersOf(std::span<const double> taskSeconds, std::uint32_t slots)
{
    const Percentiles all = Percentiles::of(taskSeconds);
    const double least =
        std::max({4 * all.median(), all.max() / 4,
                  2 * std::reduce(taskSeconds.begin(), taskSeconds.end()) / slots});
    std::vector<std::uint32_t> tasks;
    for (std::uint32_t task = 0; task < taskSeconds.size(); ++task) {
        if (taskSeconds[task] > least) {
            tasks.push_back(task);
        }
    }
    std::ranges::stable_sort(tasks, std::greater(),
                             [&](std::uint32_t task) { return taskSeconds[task]; });
    return tasks;
}

} // namespace skewscope
