#include "core/forecast/schedule.h"

#include <queue>

namespace skewscope {

double schedule(std::span<Stage> stages, std::uint32_t slots)
{
    using FreeSlot = std::pair<double, std::uint32_t>;
    std::priority_queue<FreeSlot, std::vector<FreeSlot>, std::greater<>> used;
    double barrier = 0;
    double end = 0;
    for (Stage& stage : stages) {
        if (stage.phase != Phase::ShuffleRight) {
            used = {};
            barrier = end;
        }
        stage.starts.clear();
        stage.end = barrier;
        for (const double seconds : stage.taskSeconds) {
            Stage::Start start{static_cast<std::uint32_t>(used.size()), barrier};
            if (used.size() == slots) {
                start = {used.top().second, used.top().first};
                used.pop();
            }
            used.emplace(start.seconds + seconds, start.slot);
            stage.starts.push_back(start);
            stage.end = std::max(stage.end, start.seconds + seconds);
        }
        stage.start = stage.starts.empty() ? barrier : stage.starts.front().seconds;
        end = std::max(end, stage.end);
    }
    return end;
}

std::vector<double> utilisation(std::span<const Stage> stages, std::uint32_t slots,
                                std::size_t steps)
{
    std::vector<double> busy(steps);
    const double stepSeconds = stages.back().end / static_cast<double>(steps);
    for (const Stage& stage : stages) {
        for (std::size_t task = 0;
             task < stage.starts.size() && !isOnDriver(stage.phase) && stepSeconds > 0; ++task) {
            const double from = stage.starts[task].seconds / stepSeconds;
            const double to = from + stage.taskSeconds[task] / stepSeconds;
            for (auto step = static_cast<std::size_t>(from);
                 step < steps && static_cast<double>(step) < to; ++step) {
                const auto begin = static_cast<double>(step);
                busy[step] += (std::min(to, begin + 1) - std::max(from, begin)) / slots;
            }
        }
    }
    return busy;
}

} // namespace skewscope
