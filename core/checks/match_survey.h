#pragma once

#include "core/geometry/dataset.h"
#include "core/join/matcher.h"

namespace skewscope {

/// Both inputs of a join in memory, in one CRS.
struct JoinedRows {
    Sides<std::shared_ptr<const Dataset>> rows;
    Sides<std::shared_ptr<const KeyIds>> keys; ///< null if the join has no equalities

    /// The side with more rows, or on a tie the right.
    Side largerSide() const
    {
        return rows.left->size() > rows.right->size() ? Side::Left : Side::Right;
    }
};

/// How the rows of a join fare. Blank rows are in no tally.
struct MatchSurvey {
    std::uint64_t pairs = 0;
    Sides<Tally> unmatched;
    Sides<Tally> repeated; ///< with more than one partner

    /// For `contains` and `within`: the inner side's rows that match nothing only because they lie
    /// on an outline.
    Tally onEdge;

    /// The size of the result.
    std::uint64_t rows(How how, const JoinedRows& joined) const;
};

MatchSurvey surveyMatches(const JoinedRows& joined, const Condition& condition,
                          const Progress& progress);

} // namespace skewscope
