#pragma once

#include <tbb/global_control.h>
#include <tbb/info.h>

#include <cstdint>
#include <optional>

namespace skewscope {

/// Limits the engine's threads for as long as the result lives.
inline tbb::global_control limitThreads(std::optional<std::uint32_t> threads)
{
    return {tbb::global_control::max_allowed_parallelism,
            threads.value_or(tbb::info::default_concurrency())};
}

} // namespace skewscope
