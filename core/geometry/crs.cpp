#include "core/geometry/crs.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <proj.h>
#include <proj_experimental.h>
#include <tbb/enumerable_thread_specific.h>

#include <vector>

namespace skewscope {
namespace {

template <auto Destroy>
using Deleter = decltype([](auto* object) { Destroy(object); });
using Context = std::unique_ptr<PJ_CONTEXT, Deleter<proj_context_destroy>>;
using Object = std::unique_ptr<PJ, Deleter<proj_destroy>>;

Context offlineContext()
{
    Context context(proj_context_create());
    proj_context_set_enable_network(context.get(), 0);
    proj_log_level(context.get(), PJ_LOG_NONE);
    return context;
}

/// The two horizontal axes of a system, without heights or a bound datum shift.
Object horizontalCrs(const Context& context, const std::string& definition)
{
    Object crs(proj_create(context.get(), definition.c_str()));
    if (!crs || proj_is_crs(crs.get()) == 0) {
        throw Error("{} is not a CRS that PROJ knows; name one like EPSG:4326", quote(definition));
    }
    if (proj_get_type(crs.get()) == PJ_TYPE_BOUND_CRS) {
        crs.reset(proj_get_source_crs(context.get(), crs.get()));
    }
    Object flat(proj_crs_demote_to_2D(context.get(), nullptr, crs.get()));
    return flat ? std::move(flat) : std::move(crs);
}

/// The registered system that this one is, if it carries no code itself: Esri's files never do.
Object registered(const Context& context, Object crs)
{
    if (proj_get_id_code(crs.get(), 0) != nullptr) {
        return crs;
    }
    int* confidences = nullptr;
    const std::unique_ptr<PJ_OBJ_LIST, Deleter<proj_list_destroy>> matches(
        proj_identify(context.get(), crs.get(), "EPSG", nullptr, &confidences));
    constexpr int equivalent = 70;
    const bool found =
        matches && proj_list_get_count(matches.get()) > 0 && *confidences >= equivalent;
    proj_int_list_destroy(confidences);
    return found ? Object(proj_list_get(context.get(), matches.get(), 0)) : std::move(crs);
}

Box usableRound(Box areaOfUse)
{
    constexpr double marginDegrees = 15;
    constexpr double nearPole = 89.9; // Mercator cannot show a pole
    if (areaOfUse.minX > areaOfUse.maxX) {
        areaOfUse = {-180, areaOfUse.minY, 180, areaOfUse.maxY}; // across the antimeridian
    }
    Box usable =
        areaOfUse.expanded(marginDegrees).overlap({-infinity, -nearPole, infinity, nearPole});
    usable.include(areaOfUse.expanded(degreeRange.maxY - 90));
    return usable;
}

} // namespace

Crs::Crs(std::string definition)
    : m_definition(std::move(definition))
    , m_name(m_definition)
{
    if (isWgs84()) {
        return;
    }
    if (m_definition.starts_with('+') && !m_definition.contains("type=crs")) {
        m_definition += " +type=crs";
    }
    const Context context = offlineContext();
    const Object crs = registered(context, horizontalCrs(context, m_definition));
    const char* code = proj_get_id_code(crs.get(), 0);
    m_name = code == nullptr ? oneLine(proj_get_name(crs.get()))
                             : std::format("{}:{}", proj_get_id_auth_name(crs.get(), 0), code);
    m_geographic = proj_get_type(crs.get()) == PJ_TYPE_GEOGRAPHIC_2D_CRS;

    Box area;
    if (!m_geographic
        && proj_get_area_of_use(context.get(), crs.get(), &area.minX, &area.minY, &area.maxX,
                                &area.maxY, nullptr)
               != 0
        && degreeRange.holds(area.min())) {
        m_usableArea = usableRound(area);
    }
}

bool Crs::matches(const Crs& crs) const
{
    if (m_definition == crs.m_definition || (isWgs84() && crs.isWgs84())) {
        return true;
    }
    const Context context = offlineContext();
    const Object ours = registered(context, horizontalCrs(context, m_definition));
    const Object theirs = registered(context, horizontalCrs(context, crs.m_definition));
    return proj_is_equivalent_to_with_ctx(context.get(), ours.get(), theirs.get(),
                                          PJ_COMP_EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS)
           != 0;
}

std::string Crs::text(Notation notation) const
{
    const Context context = offlineContext();
    Object crs(proj_create(context.get(), m_definition.c_str()));
    if (proj_get_type(crs.get()) != PJ_TYPE_BOUND_CRS) {
        crs = registered(context, std::move(crs));
    }
    const std::array<const char*, 2> options{"MULTILINE=NO", nullptr};
    const char* text = notation == Notation::ProjJson
                           ? proj_as_projjson(context.get(), crs.get(), options.data())
                           : proj_as_wkt(context.get(), crs.get(), PJ_WKT2_2019, options.data());
    if (text == nullptr) {
        throw Error("PROJ cannot write the CRS {}", m_name);
    }
    return text;
}

bool Crs::isWgs84() const
{
    return m_name == "OGC:CRS84" || m_name == "EPSG:4326";
}

/// PROJ's objects are not thread-safe, so each thread makes its own.
struct CrsTransform::Operations {
    struct Operation {
        Context context = offlineContext();
        Object object;
    };

    PJ* local(const Crs& from, const Crs& to)
    {
        auto& [context, object] = byThread.local();
        if (!object) {
            const Object found(proj_create_crs_to_crs(context.get(), from.definition().c_str(),
                                                      to.definition().c_str(), nullptr));
            object.reset(found ? proj_normalize_for_visualization(context.get(), found.get())
                               : nullptr);
        }
        if (!object) {
            throw Error("PROJ knows no way from {} to {}", from.name(), to.name());
        }
        return object.get();
    }

    tbb::enumerable_thread_specific<Operation> byThread;
};

CrsTransform::CrsTransform(Crs from, Crs to)
    : m_from(std::move(from))
    , m_to(std::move(to))
    , m_operations(std::make_unique<Operations>())
{
    m_operations->local(m_from, m_to);
}

CrsTransform::~CrsTransform() = default;

void CrsTransform::apply(std::span<Point> points) const
{
    if (!points.empty()) {
        proj_trans_generic(m_operations->local(m_from, m_to), PJ_FWD, &points.front().x,
                           sizeof(Point), points.size(), &points.front().y, sizeof(Point),
                           points.size(), nullptr, 0, 0, nullptr, 0, 0);
    }
}

Batch CrsTransform::apply(const Batch& batch) const
{
    Batch moved;
    for (std::size_t row = 0; row < batch.size(); ++row) {
        if (isBlank(batch.kind(row))) {
            moved.addBlank(batch.kind(row));
            continue;
        }
        batch.forEachPath(
            row, [&](Role role, Vertices vertices) { apply(moved.addPath(role, vertices)); });
        moved.finishRow(batch.kind(row));
        if (isBlank(moved.kind(row))) {
            const Point near = batch.box(row).centre();
            throw Error("the geometry near ({:.8g}, {:.8g}) in {} has no place in {}; check the "
                        "file's CRS, or "
                        "choose the one to join in with --crs",
                        near.x, near.y, m_from.name(), m_to.name());
        }
    }
    return moved;
}

} // namespace skewscope
