#pragma once

#include "core/checks/scan.h"
#include "core/result/selection.h"
#include "core/study/crs_choice.h"

namespace skewscope {

/// Both inputs of a join, open and giving their rows in one CRS.
struct Sources {
    Sides<Source> sides;
    Sides<Batch> firstBatches; ///< as the files have them
    Sides<Subject> subjects;
    CrsChoice choice;

    /// The side with more rows, or on a tie the right.
    Side largerSide() const
    {
        return sides.left.expectedRows() > sides.right.expectedRows() ? Side::Left : Side::Right;
    }

    Side mainSide(const JoinSettings& settings) const;
    Catalogue catalogue(const JoinSettings& settings, const Progress& progress) const;

    /// What reading one of them showed, apart from the checks of its rows.
    Findings findingsOf(Side side, const JoinSettings& settings, const Skipped& skipped,
                        std::uint64_t rows) const;
};

Sources openSources(const JoinSettings& settings, const Progress& progress);

/// Each side's columns for the join's equalities, with no types yet.
Sides<Columns> equalityColumns(const Catalogue& catalogue, const JoinSettings& settings);

/// Through the files; each run sets `skipped`. The arguments must outlive the scan.
Scan scanOf(const Source& source, Skipped& skipped, const Progress& progress);

} // namespace skewscope
