#pragma once

#include <span>
#include <string_view>

namespace skewscope {

// Within quotes, Spark writes a quote as `\"` and a backslash as `\\`. The standard has `""`.

/// Whether some line of the text can only be Spark's.
bool showsSparkQuotes(std::string_view text);

/// Changes each `\"` to `""`.
void standardiseQuotes(std::span<char> text);

} // namespace skewscope
