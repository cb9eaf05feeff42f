#include "core/forecast/task_times.h"

#include <algorithm>
#include <queue>
#include <vector>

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

double stageSeconds(std::span<const double> taskSeconds, std::uint32_t cores)
{
    std::priority_queue<double, std::vector<double>, std::greater<>> busyUntil;
    double end = 0;
    for (const double seconds : taskSeconds) {
        double start = 0;
        if (busyUntil.size() == cores) {
            start = busyUntil.top();
            busyUntil.pop();
        }
        busyUntil.push(start + seconds);
        end = std::max(end, start + seconds);
    }
    return end;
}

} // namespace skewscope
