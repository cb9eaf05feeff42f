#pragma once

#include <set>
#include <string>

namespace skewscope {

/// Keeps a log's passwords, keys and tokens out of the few texts of it that we show.
class Secrets {
public:
    /// Remembers the value if the key names a secret, and any secret within the value.
    void learn(std::string_view key, std::string_view value);

    void learn(Secrets&& more) { m_values.merge(std::move(more).m_values); }

    /// One short line, with stars for those values and for whatever else looks like a secret.
    std::string hide(std::string_view text) const;

private:
    std::set<std::string, std::less<>> m_values;
};

} // namespace skewscope
