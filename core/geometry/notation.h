#pragma once

#include "core/geometry/geos.h"
#include "core/geometry/wkb_writer.h"

namespace skewscope {

/// Whether text starts as WKT does, with or without PostGIS's "SRID=4326;".
bool startsLikeWkt(std::string_view text);

bool startsLikeHexWkb(std::string_view text);

/// Whether a value is one whole geometry in a notation that Translator reads. WKT is judged by its
/// start and its brackets.
bool looksLikeGeometry(std::string_view value);

/// Converts between the notations of a geometry, keeping Z and M. For one thread. Each result lasts
/// until the next call, and each call throws an Error that says what is wrong.
class Translator {
public:
    Translator();

    struct IsoWkb {
        Bytes bytes;
        std::uint32_t srid = 0; ///< that the value named
    };

    /// From WKT, WKB, or WKB in hexadecimal, each in ISO's form or PostGIS's. ISO WKB is given back
    /// where it lies, with only its header checked.
    IsoWkb toWkb(std::string_view value);

    /// Loses no digit.
    std::string_view toWkt(Bytes wkb);

    /// Adds one row.
    void addTo(Batch& batch, std::string_view value) { addWkb(batch, toWkb(value).bytes); }

    Bytes toWkb(const Geos::GeometryPtr& geometry);
    const Geos& geos() const { return m_geos; }

private:
    IsoWkb fromWkb(Bytes wkb);
    IsoWkb fromWkt(std::string_view wkt);
    Geos::GeometryPtr read(Bytes wkb) const;

    Geos m_geos;
    Geos::Owned<GEOSWKTReader, GEOSWKTReader_destroy_r> m_wktReader;
    Geos::Owned<GEOSWKBReader, GEOSWKBReader_destroy_r> m_wkbReader;
    Geos::Owned<GEOSWKTWriter, GEOSWKTWriter_destroy_r> m_wktWriter;
    Geos::Owned<GEOSWKBWriter, GEOSWKBWriter_destroy_r> m_wkbWriter;
    Geos::Owned<std::uint8_t, GEOSFree_r> m_written;
    WkbWriter m_plain;
    std::string m_text;
};

} // namespace skewscope
