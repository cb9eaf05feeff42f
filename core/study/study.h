#pragma once

#include "core/io/source.h"
#include "core/spark/plan.h"

namespace skewscope {

/// A column of each input, whose values must be the same.
struct Equality {
    Sides<std::string> columns;

    /// "left column=right column", or one name for both. Throws Error.
    static Equality parse(std::string_view text);

    std::string text() const { return columns.left + "=" + columns.right; }
    bool operator==(const Equality&) const = default;
};

/// The part of a study that decides which rows the result has.
struct JoinSettings {
    Sides<Input> inputs;
    Condition condition;

    /// The CRS to join in; empty to leave the choice to openSources().
    std::string crs;

    How how = How::Inner;
    std::vector<Equality> equalities;
    Reading reading; ///< its box is in the CRS that the join is in

    /// The inputs' names, told apart if they are the same.
    Sides<std::string> names() const;

    /// Input::files() of both.
    std::vector<std::filesystem::path> files() const;

    /// The side whose rows the join enriches: the one that it preserves, or that lies inside the
    /// other, or whose sample has the fewer dimensions, or that has more rows, or else the left.
    Side mainSide(const Sides<Batch>& samples, const Sides<std::uint64_t>& rows) const;

    bool operator==(const JoinSettings&) const = default;
};

/// Everything that the user chooses. The window and the command line both edit one, and get all
/// their results from it.
struct Study {
    JoinSettings join;

    /// The partitions in which Spark reads each input, where known. They set Sedona's default N.
    Sides<std::optional<std::uint32_t>> inputPartitions;
    PlanSettings plan;
    Sampling sampling;
    Cluster cluster;

    bool operator==(const Study&) const = default;
};

} // namespace skewscope
