#pragma once

#include "core/checks/scan.h"
#include "core/checks/shape_survey.h"
#include "core/checks/stacks.h"

namespace skewscope {

/// The rows that join nothing. Cheap enough to gather during any pass.
struct BlankSurvey {
    Tally nulls;
    Tally empties;
    Tally notFinite;

    void add(const Batch& batch, const Origin& origin);
    void add(const BlankSurvey& survey);
};

/// What the rows of one input show.
struct RowSurvey {
    RowTotals totals;
    BlankSurvey blanks;
    ShapeSurvey shapes;
    Stacks stacks;
    Tally zeros; ///< points at (0, 0)

    // These three mean something only in degrees.
    Tally pastPole; ///< in range if x and y were swapped
    Tally past180; ///< with a longitude from 0 to 360, and over 180
    Tally outOfRange; ///< otherwise

    /// Some rows, in their order, drawn evenly from those that are neither blank nor at (0, 0).
    std::vector<Tally::Example> sample;

    Box bulk; ///< round most rows
    Tally outliers; ///< far beyond the bulk, and not at (0, 0)
    bool isSorted = false; ///< rows that are near in the input are near in space

    /// All the rows, with the first few.
    Tally all;
};

enum class Depth : std::uint8_t {
    Extent, ///< one quick pass, which leaves out the shapes, stacks and outliers
    Full, ///< two passes
};

/// Takes bounded memory.
RowSurvey surveyRows(const Scan& scan, const Progress& progress, Depth depth = Depth::Full);

} // namespace skewscope
