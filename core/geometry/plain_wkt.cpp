#include "core/geometry/plain_wkt.h"

#include <charconv>

namespace skewscope {
namespace {

/// Each step is false at anything unusual.
class PlainWkt {
public:
    PlainWkt(std::string_view wkt, WkbWriter& wkb)
        : m_rest(wkt)
        , m_wkb(wkb)
    {
    }

    bool translate() { return geometry() && m_rest.empty(); }

private:
    bool geometry()
    {
        if (skip("POINT")) {
            m_wkb.addHeader(Kind::Point);
            return skip("(") && vertex() && skip(")");
        }
        const bool isMulti = skip("MULTI");
        const bool isLine = skip("LINESTRING");
        if (!isLine && !skip("POLYGON")) {
            return false;
        }
        const auto member = [&] {
            m_wkb.addHeader(isLine ? Kind::LineString : Kind::Polygon);
            return isLine ? list([this] { return vertex(); }) >= 2
                          : list([this] { return ring(); }) > 0;
        };
        if (isMulti) {
            m_wkb.addHeader(isLine ? Kind::MultiLineString : Kind::MultiPolygon);
        }
        return isMulti ? list(member) > 0 : member();
    }

    bool ring()
    {
        std::optional<Point> first;
        const std::uint32_t vertices = list([&] {
            const bool isRead = vertex();
            first = first.value_or(m_vertex);
            return isRead;
        });
        return vertices >= 4 && first == m_vertex;
    }

    /// Gives the number of members, or 0.
    template <typename Member>
    std::uint32_t list(const Member& member)
    {
        const std::size_t place = m_wkb.addCount();
        std::uint32_t count = 0;
        for (bool hasMore = skip("("); hasMore; hasMore = skip(",")) {
            if (!member()) {
                return 0;
            }
            ++count;
        }
        m_wkb.setCount(place, count);
        return skip(")") ? count : 0;
    }

    bool vertex() { return number(m_vertex.x) && skip(" ") && number(m_vertex.y); }

    bool number(double& value)
    {
        const char* first = std::to_address(m_rest.begin());
        const auto [end, error] = std::from_chars(first, std::to_address(m_rest.end()), value);
        m_rest.remove_prefix(static_cast<std::size_t>(end - first));
        m_wkb.addCoordinate(value);
        return error == std::errc() && std::isfinite(value);
    }

    /// With the space that may follow it, unless that would make one word of two.
    bool skip(std::string_view token)
    {
        if (!m_rest.starts_with(token)) {
            return false;
        }
        m_rest.remove_prefix(token.size());
        m_rest.remove_prefix(token != "MULTI" && m_rest.starts_with(' ') ? 1 : 0);
        return true;
    }

    std::string_view m_rest;
    WkbWriter& m_wkb;
    Point m_vertex{};
};

} // namespace

bool translatePlainWkt(std::string_view wkt, WkbWriter& wkb)
{
    wkb.clear();
    return PlainWkt(wkt, wkb).translate();
}

} // namespace skewscope
