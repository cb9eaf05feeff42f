#pragma once

#include "core/advice/finding.h"
#include "core/io/write/output_file.h"
#include "core/result/groups.h"
#include "core/study/study.h"

namespace skewscope {

// A join on this machine. Each holds the input with fewer rows in memory, and streams the other.

struct JoinResult {
    std::uint64_t rows = 0;
    std::optional<std::uint64_t> pairs; ///< the same, for an inner join
    Findings findings; ///< the most severe first
};

JoinResult countRows(const JoinSettings& settings, const Progress& progress);

struct GroupedResult : JoinResult {
    Columns columns; ///< of each group's key
    std::vector<Group> groups; ///< the heaviest first

    double shareOf(const Group& group) const
    {
        return static_cast<double>(group.rows) / static_cast<double>(rows);
    }
};

/// Columns are named as for Catalogue::select().
GroupedResult groupRows(const JoinSettings& settings, const Names& columns,
                        const Progress& progress);

struct Output {
    std::filesystem::path path; ///< as for RowFile
    Names columns; ///< as for Catalogue::selectRows()
    Existing existing = Existing::Refuse;
    std::vector<std::filesystem::path> precious; ///< never replaced, like the inputs
};

/// Each geometry is written as its input has it, in that input's own CRS.
JoinResult writeRows(const JoinSettings& settings, const Output& output, const Progress& progress);

/// The names of all the columns that the result can have, and those that it has if none is chosen.
struct ColumnChoices {
    Names all;
    Names usual;
};

ColumnChoices columnChoices(const JoinSettings& settings, const Progress& progress);

} // namespace skewscope
