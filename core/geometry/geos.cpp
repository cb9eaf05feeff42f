#include "core/geometry/geos.h"

#include "core/base/text.h"

#include <vector>

namespace skewscope {
namespace {

int collectionType(Kind kind)
{
    switch (kind) {
    case Kind::MultiPoint:
        return GEOS_MULTIPOINT;
    case Kind::MultiLineString:
        return GEOS_MULTILINESTRING;
    case Kind::MultiPolygon:
        return GEOS_MULTIPOLYGON;
    default:
        return GEOS_GEOMETRYCOLLECTION;
    }
}

/// GEOS's constructors take over their parts.
std::vector<GEOSGeometry*> releaseAll(std::vector<Geos::GeometryPtr>& parts)
{
    std::vector<GEOSGeometry*> released;
    released.reserve(parts.size());
    for (Geos::GeometryPtr& part : parts) {
        released.push_back(part.release());
    }
    parts.clear();
    return released;
}

Point pointOf(const Geos& geos, const Geos::GeometryPtr& geometry)
{
    Point point{};
    if (GEOSGeomGetX_r(geos.context(), geometry.get(), &point.x) != 1
        || GEOSGeomGetY_r(geos.context(), geometry.get(), &point.y) != 1) {
        geos.fail();
    }
    return point;
}

} // namespace

Geos::Geos(Progress progress)
    : m_context(GEOS_init_r())
    , m_progress(std::move(progress))
{
    GEOSContext_setErrorMessageHandler_r(
        m_context,
        [](const char* message, void* self) { static_cast<Geos*>(self)->m_lastError = message; },
        this);
    GEOSContext_setInterruptCallback_r(
        m_context,
        [](void* self) { return static_cast<Geos*>(self)->m_progress.cancelled() ? 1 : 0; }, this);
}

Geos::~Geos()
{
    GEOS_finish_r(m_context);
}

Geos::GeometryPtr Geos::convert(Geometry geometry) const
{
    if (geometry.kind() == Kind::Point) {
        return own(
            GEOSGeom_createPointFromXY_r(m_context, geometry.box().minX, geometry.box().minY));
    }
    std::vector<GeometryPtr> parts;
    std::vector<GeometryPtr> rings;
    const auto finishPolygon = [&] {
        if (!rings.empty()) {
            std::vector<GEOSGeometry*> all = releaseAll(rings);
            const auto holes = static_cast<unsigned>(all.size() - 1);
            parts.push_back(
                own(GEOSGeom_createPolygon_r(m_context, all.front(), all.data() + 1, holes)));
        }
    };
    geometry.forEachPath([&](Role role, Vertices vertices) {
        if (role != Role::Hole) {
            finishPolygon();
        }
        GEOSCoordSequence* sequence = GEOSCoordSeq_copyFromBuffer_r(
            m_context, &vertices.front().x, static_cast<unsigned>(vertices.size()), 0, 0);
        if (sequence == nullptr) {
            fail();
        }
        if (role == Role::Point) {
            parts.push_back(own(GEOSGeom_createPoint_r(m_context, sequence)));
        } else if (role == Role::Line) {
            parts.push_back(own(GEOSGeom_createLineString_r(m_context, sequence)));
        } else {
            rings.push_back(own(GEOSGeom_createLinearRing_r(m_context, sequence)));
        }
    });
    finishPolygon();

    const Kind kind = geometry.kind();
    if (kind == Kind::LineString || kind == Kind::Polygon || kind == Kind::Rectangle) {
        return std::move(parts.front());
    }
    std::vector<GEOSGeometry*> all = releaseAll(parts);
    return own(GEOSGeom_createCollection_r(m_context, collectionType(kind), all.data(),
                                           static_cast<unsigned>(all.size())));
}

Geos::PreparedPtr Geos::prepare(const GEOSGeometry* geometry) const
{
    PreparedPtr prepared(GEOSPrepare_r(m_context, geometry), {m_context});
    if (!prepared) {
        fail();
    }
    return prepared;
}

bool Geos::answer(char result) const
{
    if (result == 2) {
        fail();
    }
    return result == 1;
}

Point Geos::centroid(Geometry geometry) const
{
    return pointOf(*this, own(GEOSGetCentroid_r(m_context, convert(geometry).get())));
}

std::optional<Geos::Flaw> Geos::flawOf(Geometry geometry) const
{
    char* reason = nullptr;
    GEOSGeometry* place = nullptr;
    if (answer(GEOSisValidDetail_r(m_context, convert(geometry).get(), 0, &reason, &place))) {
        return std::nullopt;
    }
    const Owned<char, GEOSFree_r> ownedReason(reason, {m_context});
    return Flaw{lowerCase(reason), pointOf(*this, own(place))};
}

void Geos::fail() const
{
    m_progress.check();
    throw Error("{}", oneLine(m_lastError));
}

Geos::GeometryPtr Geos::own(GEOSGeometry* geometry) const
{
    if (geometry == nullptr) {
        fail();
    }
    return {geometry, {m_context}};
}

} // namespace skewscope
