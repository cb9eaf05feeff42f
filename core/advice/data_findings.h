#pragma once

#include "core/advice/finding.h"
#include "core/checks/row_survey.h"
#include "core/geometry/crs.h"

namespace skewscope {

Findings blankFindings(const BlankSurvey& blanks, const Subject& subject);

/// What is amiss in the rows of one input, whose coordinates are in `crs`.
Findings dataFindings(const RowSurvey& survey, const Subject& subject,
                      const std::optional<Crs>& crs);

/// Only those about coordinates that degrees cannot have.
Findings rangeFindings(const RowSurvey& survey, const Subject& subject,
                       const std::optional<Crs>& crs);

Finding undeclaredCrsFinding(const RowSurvey& survey, const Subject& subject);

} // namespace skewscope
