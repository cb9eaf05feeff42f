#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace skewscope {

/// The five figures of the summary table on Spark's stage page.
struct Percentiles {
    static constexpr std::array<std::string_view, 5> titles{"Min", "25th", "Median", "75th", "Max"};

    /// Picks values as Spark does, without interpolating. All are 0 if there are none.
    static Percentiles of(std::span<const double> values);

    double median() const { return values[2]; }
    double max() const { return values[4]; }

    std::array<double, 5> values{};
};

/// How long a stage takes when each task, in order, goes to the first core that is free.
double stageSeconds(std::span<const double> taskSeconds, std::uint32_t cores);

} // namespace skewscope
