#pragma once

#include "core/geometry/batch.h"
#include "core/geometry/wkb.h"

#include <vector>

namespace skewscope {

/// Builds one geometry at a time in ISO WKB, in this machine's byte order.
class WkbWriter {
public:
    /// The coordinates past x and y, valued as in WKB's type codes.
    enum class Extra : std::uint16_t { None = 0, Z = 1000, M = 2000, ZM = 3000 };

    /// Of all that was added since clear().
    Bytes bytes() const { return m_bytes; }
    void clear() { m_bytes.clear(); }

    void addHeader(Kind kind, Extra extra = Extra::None);
    void addCoordinate(double value) { add(value); }

    /// Adds the length of a list, and gives its place for setCount().
    std::size_t addCount(std::uint32_t count = 0);
    void setCount(std::size_t place, std::uint32_t count);

    // These two add a whole geometry.
    void addPoint(Point point);
    void addRectangle(const Box& box);

private:
    template <typename T>
    void add(const T& value)
    {
        m_bytes.append_range(std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(value));
    }

    std::vector<std::uint8_t> m_bytes;
};

} // namespace skewscope
