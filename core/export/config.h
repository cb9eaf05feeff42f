#pragma once

#include "core/spark/plan.h"

namespace skewscope {

enum class ConfigFormat : std::uint8_t {
    Defaults, ///< lines for spark-defaults.conf
    Submit, ///< a shell script that passes its own arguments on to spark-submit
};

template <>
inline std::vector<std::string> wordsFor<ConfigFormat>()
{
    return {"defaults", "submit"};
}

/// `notes` are what the job must do besides. They and the names go into comments, and stay there
/// whatever they hold.
std::string writeConfig(ConfigFormat format, const Plan& plan, const Sides<std::string>& names,
                        std::span<const std::string> notes);

} // namespace skewscope
