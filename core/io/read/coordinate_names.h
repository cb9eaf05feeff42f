#pragma once

#include "core/base/text.h"

namespace skewscope {

/// Columns, by their numbers from 0, that together hold a geometry.
using Candidate = std::vector<std::size_t>;

/// The columns whose names differ only in saying x or y, in English or Russian.
std::vector<Candidate> pointCandidates(const Names& names);

/// The same for a box's four edges: min x, min y, max x, max y.
std::vector<Candidate> boxCandidates(const Names& names);

/// Whether the name is a usual one for a column of WKT or WKB.
bool isGeometryName(std::string_view name);

/// Throws an Error that lists the candidates.
[[noreturn]] void failToChoose(const std::vector<Candidate>& candidates, const Names& names);

constexpr std::string_view howToChooseGeometry = "choose with --*geometry";

} // namespace skewscope
