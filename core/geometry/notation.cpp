#include "core/geometry/notation.h"

#include "core/base/text.h"
#include "core/geometry/plain_wkt.h"

#include <charconv>
#include <regex>

namespace skewscope {
namespace {

/// PostgreSQL starts bytes with "\x", and SQL Server with "0x".
std::string_view hexDigitsOf(std::string_view text)
{
    return text.substr(text.starts_with("\\x") || text.starts_with("0x") ? 2 : 0);
}

bool decodeHex(std::string_view digits, std::string& bytes)
{
    bytes.resize(digits.size() / 2);
    const char* next = digits.data();
    for (char& byte : bytes) {
        std::uint8_t value = 0;
        if (std::from_chars(next, next + 2, value, 16).ptr != next + 2) {
            return false;
        }
        byte = static_cast<char>(value);
        next += 2;
    }
    return digits.size() % 2 == 0;
}

bool isBinary(std::string_view value)
{
    return !value.empty() && static_cast<unsigned char>(value.front()) <= 1;
}

/// With the fewest digits that give it back.
std::string& appendNumber(std::string& text, double number)
{
    std::array<char, 32> digits{};
    return text.append(digits.data(),
                       std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// GEOS's reader recurses.
void checkNesting(std::string_view wkt)
{
    constexpr int bracketsOfMultiPolygon = 3;
    int depth = 0;
    for (const char letter : wkt) {
        depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
        if (depth > deepestNesting + bracketsOfMultiPolygon) {
            throw Error("collections are nested more than {} deep", deepestNesting);
        }
    }
}

/// Whether nothing follows the geometry that the text starts with.
bool endsWithItsWkt(std::string_view text)
{
    const std::size_t open = text.find('(');
    const std::size_t empty = lowerCase(text.substr(0, open)).find("empty");
    if (empty != std::string_view::npos) {
        return text.size() == empty + std::string_view("empty").size();
    }
    int depth = 0;
    const auto closes = [&](char letter) {
        depth += letter == '(' ? 1 : 0;
        return letter == ')' && --depth == 0;
    };
    return std::ranges::find_if(text, closes) == text.end() - 1;
}

} // namespace

bool startsLikeHexWkb(std::string_view text)
{
    static const std::regex start("^0[01][0-9a-fA-F]{12}");
    return std::regex_search(std::string(hexDigitsOf(text).substr(0, 20)), start);
}

bool startsLikeWkt(std::string_view text)
{
    static const std::regex start("^(srid=\\d+; *)?((multi)?(point|linestring|polygon)|"
                                  "geometrycollection|multisurface|multicurve|curvepolygon|"
                                  "compoundcurve|circularstring) *[zm]* *(\\(|empty)");
    return std::regex_search(lowerCase(text.substr(0, 60)), start);
}

bool looksLikeGeometry(std::string_view value)
{
    if (isBinary(value)) {
        return isWkb(asBytes(value));
    }
    value = trimmed(value);
    if (startsLikeWkt(value)) {
        return endsWithItsWkt(value);
    }
    std::string bytes;
    return decodeHex(hexDigitsOf(value), bytes) && isWkb(asBytes(bytes));
}

Translator::Translator()
    : m_wktReader(GEOSWKTReader_create_r(m_geos.context()), {m_geos.context()})
    , m_wkbReader(GEOSWKBReader_create_r(m_geos.context()), {m_geos.context()})
    , m_wktWriter(GEOSWKTWriter_create_r(m_geos.context()), {m_geos.context()})
    , m_wkbWriter(GEOSWKBWriter_create_r(m_geos.context()), {m_geos.context()})
    , m_written(nullptr, {m_geos.context()})
{
    constexpr int everyDecimal = 30;
    GEOSWKTReader_setFixStructure_r(m_geos.context(), m_wktReader.get(), 1);
    GEOSWKBReader_setFixStructure_r(m_geos.context(), m_wkbReader.get(), 1);
    GEOSWKTWriter_setRoundingPrecision_r(m_geos.context(), m_wktWriter.get(), everyDecimal);
    GEOSWKBWriter_setFlavor_r(m_geos.context(), m_wkbWriter.get(), GEOS_WKB_ISO);
}

Translator::IsoWkb Translator::toWkb(std::string_view value)
{
    if (isBinary(value)) {
        return fromWkb(asBytes(value));
    }
    value = trimmed(value);
    const std::string_view digits = hexDigitsOf(value);
    if (!digits.starts_with('0')) {
        return fromWkt(value);
    }
    if (!decodeHex(digits, m_text)) {
        throw Error("{} is not WKB in hexadecimal", quote(value));
    }
    return fromWkb(asBytes(m_text));
}

std::string_view Translator::toWkt(Bytes wkb)
{
    if (const std::optional<Point> point = plainPointOf(wkb);
        point && std::isfinite(point->x + point->y)) {
        m_text = "POINT (";
        appendNumber(m_text, point->x) += ' ';
        return appendNumber(m_text, point->y) += ')';
    }
    const Geos::Owned<char, GEOSFree_r> wkt(
        GEOSWKTWriter_write_r(m_geos.context(), m_wktWriter.get(), read(wkb).get()),
        {m_geos.context()});
    if (!wkt) {
        m_geos.fail();
    }
    return m_text = wkt.get();
}

Bytes Translator::toWkb(const Geos::GeometryPtr& geometry)
{
    std::size_t size = 0;
    m_written.reset(
        GEOSWKBWriter_write_r(m_geos.context(), m_wkbWriter.get(), geometry.get(), &size));
    if (!m_written) {
        m_geos.fail();
    }
    return {m_written.get(), size};
}

Translator::IsoWkb Translator::fromWkb(Bytes wkb)
{
    const WkbHeader header = wkbHeader(wkb);
    if (!header.isExtended) {
        return {wkb};
    }
    Batch checked; // against our limits, which GEOS does not share
    addWkb(checked, wkb);
    return {toWkb(read(wkb)), header.srid};
}

Translator::IsoWkb Translator::fromWkt(std::string_view wkt)
{
    constexpr std::string_view prefix = "srid=";
    std::uint32_t srid = 0;
    if (lowerCase(wkt.substr(0, prefix.size())) == prefix && wkt.contains(';')) {
        std::from_chars(&wkt[prefix.size()], &wkt[wkt.find(';')], srid);
        wkt = trimmed(wkt.substr(wkt.find(';') + 1));
    }
    if (translatePlainWkt(wkt, m_plain)) {
        return {m_plain.bytes(), srid};
    }
    checkNesting(wkt);
    m_text = wkt;
    GEOSGeometry* geometry =
        GEOSWKTReader_read_r(m_geos.context(), m_wktReader.get(), m_text.c_str());
    try {
        return {toWkb(m_geos.own(geometry)), srid};
    } catch (const Error& error) {
        throw Error("{} is not WKT ({})", quote(wkt), error.what());
    }
}

Geos::GeometryPtr Translator::read(Bytes wkb) const
{
    return m_geos.own(
        GEOSWKBReader_read_r(m_geos.context(), m_wkbReader.get(), wkb.data(), wkb.size()));
}

} // namespace skewscope
