#pragma once

#include <cstdint>

namespace skewscope {

struct Cluster {
    static constexpr std::uint32_t mostExecutors = 100'000;
    static constexpr std::uint32_t mostExecutorCores = 1024;

    std::uint32_t executors = 4;
    std::uint32_t executorCores = 4;

    std::uint32_t cores() const { return executors * executorCores; }
    bool operator==(const Cluster&) const = default;
};

} // namespace skewscope
