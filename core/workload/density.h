#pragma once

#include "core/workload/workload.h"

namespace skewscope {

/// Counts rows by the centres of their boxes, in `columns` × `rows` bins over `view`, from the
/// bottom row up. Crowds that fit one bin are taken whole, so the cost follows the bins in use.
std::vector<std::uint32_t> binRows(const WeightedRows& side, const Box& view, std::uint32_t columns,
                                   std::uint32_t rows, const Progress& progress);

} // namespace skewscope
