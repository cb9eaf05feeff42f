#pragma once

#include "core/base/progress.h"
#include "core/geometry/batch.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>
#include <optional>
#include <string>

namespace skewscope {

/// A GEOS context, and the way between its geometries and ours. One thread uses it at a time, and
/// it must outlive what it makes. Failures throw Error, and a stop interrupts a long call.
class Geos {
public:
    template <typename T, auto Destroy>
    struct Deleter {
        GEOSContextHandle_t context;
        void operator()(T* object) const { Destroy(context, object); }
    };
    template <typename T, auto Destroy>
    using Owned = std::unique_ptr<T, Deleter<T, Destroy>>;
    using GeometryPtr = Owned<GEOSGeometry, GEOSGeom_destroy_r>;
    using PreparedPtr = Owned<const GEOSPreparedGeometry, GEOSPreparedGeom_destroy_r>;

    explicit Geos(Progress progress = {});
    Geos(const Geos&) = delete;
    Geos& operator=(const Geos&) = delete;
    ~Geos();

    GEOSContextHandle_t context() const { return m_context; }

    /// The geometry must not be blank.
    GeometryPtr convert(Geometry geometry) const;

    /// The geometry must outlive the result.
    PreparedPtr prepare(const GEOSGeometry* geometry) const;

    /// The outcome of a GEOS predicate.
    bool answer(char result) const;

    Point centroid(Geometry geometry) const;

    struct Flaw {
        std::string reason;
        Point place;
    };

    /// What makes a geometry invalid by OGC's rules, if anything.
    std::optional<Flaw> flawOf(Geometry geometry) const;

    /// Throws the last error that GEOS reported.
    [[noreturn]] void fail() const;

    /// Fails if there is no geometry.
    GeometryPtr own(GEOSGeometry* geometry) const;

private:
    GEOSContextHandle_t m_context;
    Progress m_progress;
    std::string m_lastError;
};

} // namespace skewscope
