#pragma once

#include "core/advice/finding.h"
#include "core/io/source.h"

namespace skewscope {

Subject subjectOf(const Source& source, std::string name, std::optional<Side> side);

/// The ways in which the `rows` that were read are not all of the input.
Findings readingFindings(const Source& source, const Subject& subject, const Reading& reading,
                         const Skipped& skipped, std::uint64_t rows, const std::optional<Crs>& crs);

/// `which` goes before "sample".
Finding sampledFinding(std::string_view which, const Subject& subject);

} // namespace skewscope
