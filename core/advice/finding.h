#pragma once

#include "core/base/words.h"

namespace skewscope {

enum class Severity : std::uint8_t { Info, Warning, Error };

template <>
inline std::vector<std::string> wordsFor<Severity>()
{
    return {"info", "warning", "error"};
}

/// Something that the analyst should know about their data or plan.
struct Finding {
    std::string code; ///< stable, for scripts
    Severity severity = Severity::Info;
    std::string message;
    std::string fix; ///< empty if nothing needs doing
};

using Findings = std::vector<Finding>;

} // namespace skewscope
