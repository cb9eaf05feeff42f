#pragma once

#include "core/geometry/batch.h"

#include <memory>
#include <string>

namespace skewscope {

/// A coordinate reference system. Whatever its authority says, x is longitude or easting, as in
/// every format that we read. PROJ's database is not opened for WGS 84, which saves start-up time.
class Crs {
public:
    /// Takes what PROJ does: an authority code, WKT, PROJJSON or a PROJ string. Throws Error.
    explicit Crs(std::string definition);

    static Crs wgs84() { return Crs("OGC:CRS84"); }

    const std::string& definition() const { return m_definition; }

    /// An authority code such as "EPSG:27700" where one fits, or else the system's own name.
    const std::string& name() const { return m_name; }

    bool isGeographic() const { return m_geographic; }
    bool isWgs84() const;

    enum class Notation : std::uint8_t { ProjJson, Wkt };

    /// In full, for a file to declare, with its authority's code where one fits.
    std::string text(Notation notation) const;

    /// In degrees, what can be brought into this system sensibly: for a projection, its area of use
    /// and a margin. Far outside that, a polygon can come to cover anything.
    const Box& usableArea() const { return m_usableArea; }

    /// Whether coordinates mean the same in both.
    bool matches(const Crs& crs) const;

private:
    std::string m_definition;
    std::string m_name;
    bool m_geographic = true;
    Box m_usableArea = degreeRange;
};

/// Moves geometry from one system to another, vertex by vertex, with no network. Thread-safe.
class CrsTransform {
public:
    /// Throws Error if PROJ knows no way.
    CrsTransform(Crs from, Crs to);
    CrsTransform(const CrsTransform&) = delete;
    CrsTransform& operator=(const CrsTransform&) = delete;
    ~CrsTransform();

    /// A point that has no place in the target becomes infinite.
    void apply(std::span<Point> points) const;

    /// Throws Error for a vertex that has no place in the target.
    Batch apply(const Batch& batch) const;

private:
    struct Operations;

    Crs m_from;
    Crs m_to;
    std::unique_ptr<Operations> m_operations;
};

} // namespace skewscope
