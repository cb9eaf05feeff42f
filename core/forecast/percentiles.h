#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skewscope {

/// The five figures of the summary table on Spark's stage page.
struct Percentiles {
    static constexpr std::array<std::string_view, 5> titles{"Min", "25th", "Median", "75th", "Max"};

    /// Picks values as Spark does, without interpolating. All are 0 if there are none.
    static Percentiles of(std::span<const double> values);

    double median() const { return values[2]; }
    double max() const { return values[4]; }

    /// The greatest over the median.
    double skew() const { return median() > 0 ? max() / median() : 1; }

    /// In two figures: "1.4", "5,900".
    std::string skewText() const;

    std::array<double, 5> values{};
};

/// The first of the longest. There must be a task.
std::size_t slowestOf(std::span<const double> taskSeconds);

/// The tasks that a stage waits for: they take four times the median, twice a slot's fair share of
/// the stage, and a quarter of the slowest, which comes first.
std::vector<std::uint32_t> stragglersOf(std::span<const double> taskSeconds, std::uint32_t slots);

} // namespace skewscope
