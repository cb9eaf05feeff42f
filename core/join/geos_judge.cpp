#include "core/join/geos_judge.h"

namespace skewscope {
namespace {

constexpr std::size_t mostKeptVertices = 4'000'000;
constexpr std::size_t overheadInVertices = 20;

struct Functions {
    decltype(&GEOSContains_r) plain;
    decltype(&GEOSPreparedContains_r) prepared;
};

/// In the order of Predicate, without DWithin.
constexpr std::array functions{
    Functions{GEOSContains_r, GEOSPreparedContains_r},
    Functions{GEOSIntersects_r, GEOSPreparedIntersects_r},
    Functions{GEOSWithin_r, GEOSPreparedWithin_r},
    Functions{GEOSCovers_r, GEOSPreparedCovers_r},
    Functions{GEOSCoveredBy_r, GEOSPreparedCoveredBy_r},
    Functions{GEOSTouches_r, GEOSPreparedTouches_r},
    Functions{GEOSOverlaps_r, GEOSPreparedOverlaps_r},
    Functions{GEOSCrosses_r, GEOSPreparedCrosses_r},
    Functions{GEOSEquals_r, nullptr},
};

} // namespace

GeosJudge::GeosJudge(const Batch& batch, const Progress& progress)
    : m_batch(batch)
    , m_geos(progress)
{
}

bool GeosJudge::test(const Condition& condition, std::uint32_t row, Geometry geometry)
{
    // GEOS's prepared forms mishandle some mixed collections.
    if (condition.predicate == Predicate::Equals || m_batch.kind(row) == Kind::Collection
        || geometry.kind() == Kind::Collection) {
        return testUnprepared(condition, row, geometry);
    }
    const GEOSPreparedGeometry* first = entry(row).prepared.get();
    const Geos::GeometryPtr second = m_geos.convert(geometry);
    return answer(condition.hasDistance()
                      ? GEOSPreparedDistanceWithin_r(m_geos.context(), first, second.get(),
                                                     condition.distance.length)
                      : functions.at(std::to_underlying(condition.predicate))
                            .prepared(m_geos.context(), first, second.get()),
                  geometry);
}

bool GeosJudge::testUnprepared(const Condition& condition, std::uint32_t row, Geometry geometry)
{
    const GEOSGeometry* first = entry(row).plain.get();
    const Geos::GeometryPtr second = m_geos.convert(geometry);
    return answer(
        condition.hasDistance()
            ? GEOSDistanceWithin_r(m_geos.context(), first, second.get(), condition.distance.length)
            : functions.at(std::to_underlying(condition.predicate))
                  .plain(m_geos.context(), first, second.get()),
        geometry);
}

const GeosJudge::Entry& GeosJudge::entry(std::uint32_t row)
{
    if (const auto found = m_entries.find(row); found != m_entries.end()) {
        return found->second;
    }
    if (m_vertices > mostKeptVertices) {
        m_entries.clear();
        m_vertices = 0;
    }
    m_vertices += m_batch.vertexCount(row) + overheadInVertices;
    Geos::GeometryPtr plain = m_geos.convert({&m_batch, row});
    Geos::PreparedPtr prepared = m_geos.prepare(plain.get());
    return m_entries.emplace(row, Entry{std::move(plain), std::move(prepared)}).first->second;
}

bool GeosJudge::answer(char result, Geometry geometry) const
{
    try {
        return m_geos.answer(result);
    } catch (const Error& error) {
        const Point near = geometry.box().centre();
        throw Error("GEOS cannot test the pair near ({:.8g}, {:.8g}), probably because a polygon "
                    "is invalid: {}",
                    near.x, near.y, error.what());
    }
}

} // namespace skewscope
