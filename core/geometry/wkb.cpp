#include "core/geometry/wkb.h"

#include "core/base/error.h"

namespace skewscope {
namespace {

// PostGIS's extended WKB marks these in the type's high bits.
constexpr std::uint32_t hasZ = 0x80000000U;
constexpr std::uint32_t hasM = 0x40000000U;
constexpr std::uint32_t hasSrid = 0x20000000U;

bool mayHold(Kind parent, Kind member)
{
    return parent == Kind::Collection || (parent == Kind::MultiPoint && member == Kind::Point)
           || (parent == Kind::MultiLineString && member == Kind::LineString)
           || (parent == Kind::MultiPolygon && member == Kind::Polygon);
}

class WkbReader {
public:
    explicit WkbReader(Bytes wkb)
        : m_rest(wkb)
    {
    }

    /// The last one read.
    const WkbHeader& header() const { return m_header; }

    Kind readHeader()
    {
        const std::uint8_t byteOrder = take(1).front();
        if (byteOrder > 1) {
            throw Error("the geometry is not WKB");
        }
        m_swap = (byteOrder == 1) != (std::endian::native == std::endian::little);

        const auto type = read<std::uint32_t>();
        const std::uint32_t iso = type & ~(hasZ | hasM | hasSrid);
        const std::uint32_t code = iso % 1000;
        if (code == 0 || code >= kindsByWkbCode.size() || iso >= 4000) {
            throw Error("WKB type {} is not a point, line, polygon or collection of them", iso);
        }
        m_header = {iso != type, (type & hasSrid) != 0 ? read<std::uint32_t>() : 0};
        const int extra =
            iso >= 1000 ? std::popcount(iso / 1000) : std::popcount(type & (hasZ | hasM));
        m_vertexBytes = sizeof(Point) + static_cast<std::size_t>(extra) * sizeof(double);
        return kindsByWkbCode[code];
    }

    // NOLINTNEXTLINE(misc-no-recursion): bounded by deepestNesting
    void readBody(Batch& batch, Kind kind, int depth)
    {
        if (kind == Kind::Point) {
            const Point point = decode(take(m_vertexBytes).data());
            if (!std::isnan(point.x) || !std::isnan(point.y)) {
                batch.addPath(Role::Point, 1).front() = point;
            }
        } else if (kind == Kind::LineString) {
            readPath(batch, Role::Line);
        } else if (kind == Kind::Polygon) {
            readRings(batch);
        } else if (depth == deepestNesting) {
            throw Error("collections are nested more than {} deep", deepestNesting);
        } else {
            for (auto members = read<std::uint32_t>(); members > 0; --members) {
                const Kind member = readHeader();
                if (!mayHold(kind, member)) {
                    throw Error("a multi-part geometry holds a part of another type");
                }
                readBody(batch, member, depth + 1);
            }
        }
    }

private:
    Bytes take(std::size_t count)
    {
        if (count > m_rest.size()) {
            throw Error("the WKB is cut short");
        }
        const Bytes taken = m_rest.first(count);
        m_rest = m_rest.subspan(count);
        return taken;
    }

    template <typename Word>
    Word load(const std::uint8_t* bytes) const
    {
        Word word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return m_swap ? std::byteswap(word) : word;
    }

    template <typename Word>
    Word read()
    {
        return load<Word>(take(sizeof(Word)).data());
    }

    Point decode(const std::uint8_t* bytes) const
    {
        return {std::bit_cast<double>(load<std::uint64_t>(bytes)),
                std::bit_cast<double>(load<std::uint64_t>(bytes + sizeof(double)))};
    }

    std::size_t readPath(Batch& batch, Role role)
    {
        const std::size_t count = read<std::uint32_t>();
        const std::uint8_t* bytes = take(count * m_vertexBytes).data();
        const std::span<Point> path = batch.addPath(role, count);
        if (!m_swap && m_vertexBytes == sizeof(Point) && count > 0) {
            std::memcpy(path.data(), bytes, path.size_bytes());
            return count;
        }
        for (Point& vertex : path) {
            vertex = decode(bytes);
            bytes += m_vertexBytes;
        }
        return count;
    }

    void readRings(Batch& batch)
    {
        const auto rings = read<std::uint32_t>();
        const bool hasShell = rings > 0 && readPath(batch, Role::Shell) > 0;
        for (std::uint32_t ring = 1; ring < rings; ++ring) {
            if (readPath(batch, Role::Hole) > 0 && !hasShell) {
                throw Error("a polygon has holes but no shell");
            }
        }
    }

    Bytes m_rest;
    WkbHeader m_header;
    bool m_swap = false;
    std::size_t m_vertexBytes = sizeof(Point);
};

} // namespace

bool isWkb(Bytes bytes)
{
    try {
        Batch batch;
        addWkb(batch, bytes);
        return true;
    } catch (const Error&) {
        return false;
    }
}

WkbHeader wkbHeader(Bytes wkb)
{
    WkbReader reader(wkb);
    reader.readHeader();
    return reader.header();
}

void detail::addGeneralWkb(Batch& batch, Bytes wkb)
{
    WkbReader reader(wkb);
    const Kind kind = reader.readHeader();
    reader.readBody(batch, kind, 0);
    batch.finishRow(kind);
}

} // namespace skewscope
