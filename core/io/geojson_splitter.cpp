#include "core/io/geojson_splitter.h"

#include "core/base/text.h"

#include <array>

namespace skewscope {
namespace {

/// Steps through the strings and brackets of JSON text.
class Scanner {
public:
    Scanner(std::string_view text, const Progress& progress)
        : m_text(text)
        , m_progress(progress)
    {
    }

    std::size_t place() const { return m_place; }
    std::string_view since(std::size_t start) const
    {
        return m_text.substr(start, m_place - start);
    }

    /// Passes space and commas. True if an object starts there, and false at `closer` or the end.
    bool findObject(char closer)
    {
        m_place = std::min(m_text.find_first_not_of(" \t\r\n,", m_place), m_text.size());
        if (m_place == m_text.size() || m_text[m_place] == closer) {
            return false;
        }
        if (m_text[m_place] != '{') {
            throw Error("it is not valid GeoJSON at {}", quote(m_text.substr(m_place)));
        }
        return true;
    }

    /// Passes one object, and calls `enterArray(key)` just inside each array among its members.
    template <typename EnterArray>
    void passObject(const EnterArray& enterArray)
    {
        m_progress.check();
        std::string_view key;
        std::size_t depth = 0;
        do {
            const char mark = passMark();
            if (mark == '"') {
                key = passString();
            } else if (mark == '}' || mark == ']') {
                --depth;
            } else if (++depth == 2 && mark == '[') {
                enterArray(key);
            }
        } while (depth > 0);
    }

private:
    char next()
    {
        if (m_place == m_text.size()) {
            throw Error("it is cut short: its JSON never closes");
        }
        return m_text[m_place++];
    }

    char passMark()
    {
        static constexpr auto isMark = [] {
            std::array<bool, 256> marks{};
            for (const char mark : std::string_view("\"{}[]")) {
                marks[static_cast<unsigned char>(mark)] = true;
            }
            return marks;
        }();
        char letter = next();
        while (!isMark[static_cast<unsigned char>(letter)]) {
            letter = next();
        }
        return letter;
    }

    std::string_view passString()
    {
        const std::size_t start = m_place;
        for (char letter = next(); letter != '"'; letter = next()) {
            if (letter == '\\') {
                next();
            }
        }
        return m_text.substr(start, m_place - 1 - start);
    }

    std::string_view m_text;
    const Progress& m_progress;
    std::size_t m_place = 0;
};

} // namespace

void splitGeoJson(std::string_view text, const std::function<void(std::string_view)>& feature,
                  const std::function<void(std::string_view)>& object, const Progress& progress)
{
    Scanner scanner(text, progress);
    while (scanner.findObject('\0')) {
        std::string outer;
        std::size_t kept = scanner.place();
        scanner.passObject([&](std::string_view key) {
            if (key != "features") {
                return;
            }
            outer += scanner.since(kept);
            while (scanner.findObject(']')) {
                const std::size_t start = scanner.place();
                scanner.passObject([](std::string_view /*key*/) {});
                feature(scanner.since(start));
            }
            kept = scanner.place();
        });
        object(outer.append(scanner.since(kept)));
    }
    if (scanner.place() < text.size()) {
        throw Error("it is damaged: it holds zero bytes");
    }
}

} // namespace skewscope
