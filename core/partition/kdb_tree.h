#pragma once

#include "core/base/progress.h"
#include "core/partition/cell.h"

#include <span>

namespace skewscope {

/// Sedona's KDBTREE. The boxes' lower left corners arrive in order, and a full leaf is cut at the
/// median of those that it holds by then. `capacity` is at least 1.
Leaves buildKdbTree(const Box& root, std::span<const Box> sample, std::size_t capacity,
                    std::uint32_t deepest, const Progress& progress);

} // namespace skewscope
