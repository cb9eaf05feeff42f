#include "core/io/read/geojson_splitter.h"

#include <array>

namespace skewscope {
namespace {

/// Steps through the strings and brackets of JSON text, holding what it passed since take().
class Scanner {
public:
    Scanner(TextWindow& window, const Progress& progress)
        : m_window(window)
        , m_progress(progress)
    {
    }

    /// The text passed since the last call. It lasts until the scanner moves.
    std::string_view take()
    {
        const std::string_view passed = m_window.text().substr(0, m_place);
        m_window.drop(std::exchange(m_place, 0));
        return passed;
    }

    /// Drops space, commas and the separators of a GeoJSON text sequence. True if an object starts
    /// there, and false at the end of the text or, in an array, of that.
    bool findObject(bool inArray)
    {
        while (hasMore() && std::string_view(" \t\r\n,\x1e").contains(m_window.text().front())) {
            m_window.drop(1);
        }
        if (!hasMore() || (inArray && m_window.text().front() == ']')) {
            return false;
        }
        if (m_window.text().front() != '{') {
            throw Error("it is not valid GeoJSON at {}", quote(m_window.text()));
        }
        return true;
    }

    /// Goes on through an object, `depth` brackets deep. True just inside its "features" array, if
    /// it is to stop there, and false past its end.
    bool passUntilFeatures(std::size_t& depth, bool stops)
    {
        bool followsFeatures = false;
        do {
            const char mark = passMark();
            if (mark == '"') {
                followsFeatures = passString() == "features";
            } else if (mark == '}' || mark == ']') {
                --depth;
            } else if (++depth == 2 && mark == '[' && followsFeatures && stops) {
                return true;
            }
        } while (depth > 0);
        return false;
    }

private:
    bool hasMore() { return m_place < m_window.text().size() || extend(); }

    bool extend()
    {
        constexpr std::size_t longestBytes = std::size_t{1} << 30;
        m_progress.check();
        if (m_place >= longestBytes) {
            throw Error("one of its features takes more than 1 GB");
        }
        while (m_window.extend()) {
            if (m_place < m_window.text().size()) {
                return true;
            }
        }
        return false;
    }

    /// Passes the next letter for which `isWanted` holds, and gives it.
    template <typename IsWanted>
    char passNext(const IsWanted& isWanted)
    {
        while (hasMore()) {
            const std::string_view rest = m_window.text().substr(m_place);
            const auto found = std::ranges::find_if(rest, isWanted);
            m_place += static_cast<std::size_t>(found - rest.begin());
            if (found != rest.end()) {
                ++m_place;
                return *found;
            }
        }
        throw Error("it is cut short: its JSON never closes");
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
        return passNext([](char letter) { return isMark[static_cast<unsigned char>(letter)]; });
    }

    std::string_view passString()
    {
        const std::size_t start = m_place;
        while (passNext([](char letter) { return letter == '"' || letter == '\\'; }) == '\\') {
            passNext([](char /*escaped*/) { return true; });
        }
        return m_window.text().substr(start, m_place - 1 - start);
    }

    TextWindow& m_window;
    const Progress& m_progress;
    std::size_t m_place = 0;
};

} // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): a coroutine outlives references
std::generator<JsonPiece> splitGeoJson(TextWindow window, Progress progress)
{
    Scanner scanner(window, progress);
    while (scanner.findObject(false)) {
        std::string outermost;
        std::size_t depth = 0;
        while (scanner.passUntilFeatures(depth, true)) {
            outermost += scanner.take();
            while (scanner.findObject(true)) {
                std::size_t inFeature = 0;
                scanner.passUntilFeatures(inFeature, false);
                co_yield {scanner.take(), false};
            }
        }
        co_yield {outermost += scanner.take(), true};
    }
}

} // namespace skewscope
