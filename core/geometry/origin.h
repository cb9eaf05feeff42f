#pragma once

#include "core/geometry/box.h"

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace skewscope {

/// A row of an input: its file among the input's parts, and its number in that file, both from 0.
struct RowId {
    std::uint32_t part = 0;
    std::uint64_t row = 0;

    auto operator<=>(const RowId&) const = default;
};

/// Where in its input each row of a batch came from.
struct Origin {
    RowId first;
    std::vector<std::uint32_t> offsets; ///< from `first`; none if no row was left out

    RowId operator[](std::size_t row) const
    {
        return {first.part, first.row + (offsets.empty() ? row : offsets[row])};
    }

    /// Of some of its rows.
    Origin select(std::span<const std::uint32_t> rows) const;
};

/// Counts rows of one sort, and keeps the first few. The order of adding makes no difference.
struct Tally {
    static constexpr std::size_t mostExamples = 5;

    struct Example {
        RowId id;
        Box place;
    };

    std::uint64_t count = 0;
    Box place; ///< round them all
    std::vector<Example> examples;

    void add(RowId id, const Box& box);
    void add(const Tally& tally);

private:
    void offer(const Example& example);
};

} // namespace skewscope
