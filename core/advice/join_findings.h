#pragma once

#include "core/advice/finding.h"
#include "core/checks/match_survey.h"
#include "core/checks/row_survey.h"
#include "core/geometry/crs.h"

namespace skewscope {

/// Whether the inputs lie apart, and whether swapping x and y of one would mend that.
Findings extentFindings(const Sides<RowSurvey>& surveys, const Sides<Subject>& subjects,
                        const Condition& condition);

/// `main` is the side whose rows are being enriched, and so should match once.
Findings matchFindings(const MatchSurvey& survey, const JoinedRows& joined,
                       const Sides<Subject>& subjects, Side main, const Condition& condition);

/// Nothing unless the join measures on the earth, and a side's sample has shapes. `places` are some
/// rows in degrees.
Findings centroidFindings(const Sides<Subject>& subjects, const Sides<Batch>& samples,
                          const Batch& places, const Condition& condition);

} // namespace skewscope
