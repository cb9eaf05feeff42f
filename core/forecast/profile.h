#pragma once

#include "core/forecast/costs.h"

#include <filesystem>

namespace skewscope {

/// What Sedona's work costs on some cluster. Our own timings never feed it: we prepare geometry and
/// Sedona's partitioned join does not, so they would hide the polygons that stall it.
struct Profile {
    ByCost microseconds; ///< of one slot, or of the driver
    double spread = 0; ///< the standard deviation of log(actual / forecast) for a whole job

    /// Fitted by tests/sedona/fit.py.
    static const Profile& shipped();

    /// The shipped one if the path is empty. What the file leaves out is as shipped. Throws Error.
    static Profile read(const std::filesystem::path& path);

    /// What read() takes.
    std::string text() const;

    double seconds(const Effort& effort) const;

    /// The part of that which is one group's.
    double seconds(const Effort& effort, CostGroup group) const;
};

} // namespace skewscope
