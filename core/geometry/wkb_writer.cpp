#include "core/geometry/wkb_writer.h"

namespace skewscope {

void WkbWriter::addHeader(Kind kind, Extra extra)
{
    const auto code = std::ranges::find(kindsByWkbCode, kind) - kindsByWkbCode.begin();
    m_bytes.push_back(std::endian::native == std::endian::little ? 1 : 0);
    add(static_cast<std::uint32_t>(code + std::to_underlying(extra)));
}

std::size_t WkbWriter::addCount(std::uint32_t count)
{
    add(count);
    return m_bytes.size() - sizeof count;
}

void WkbWriter::setCount(std::size_t place, std::uint32_t count)
{
    std::memcpy(&m_bytes[place], &count, sizeof count);
}

void WkbWriter::addPoint(Point point)
{
    addHeader(Kind::Point);
    add(point);
}

void WkbWriter::addRectangle(const Box& box)
{
    addHeader(Kind::Polygon);
    addCount(1);
    addCount(5);
    add(box.ring());
}

} // namespace skewscope
