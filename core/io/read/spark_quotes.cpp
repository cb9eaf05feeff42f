#include "core/io/read/spark_quotes.h"

#include <algorithm>

namespace skewscope {

bool showsSparkQuotes(std::string_view text)
{
    constexpr std::string_view escaped = "\\\"";
    std::size_t judgedTo = 0;
    for (std::size_t at = text.find(escaped); at != std::string_view::npos;
         at = text.find(escaped, at + 2)) {
        const std::size_t end = at < judgedTo ? judgedTo : text.find_first_of("\r\n", at);
        if (end == std::string_view::npos) {
            return false;
        }
        // In standard text, a quote after a backslash ends its field or is doubled.
        if (!std::string_view("\",;\t|\x01\r\n").contains(text[at + 2])) {
            return true;
        }
        // And there a line's quotes pair off, those after backslashes included.
        if (at >= judgedTo) {
            const std::size_t start = text.find_last_of("\r\n", at) + 1;
            if (std::ranges::count(text.substr(start, end - start), '"') % 2 == 1) {
                return true;
            }
            judgedTo = end;
        }
    }
    return false;
}

void standardiseQuotes(std::span<char> text)
{
    const std::string_view view(text);
    for (std::size_t at = view.find('\\'); !view.empty() && at < view.size() - 1;
         at = view.find('\\', at + 2)) {
        if (view[at + 1] == '"') {
            text[at] = '"';
        }
    }
}

} // namespace skewscope
