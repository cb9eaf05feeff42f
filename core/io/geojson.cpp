#include "core/io/geojson.h"

#include "core/base/text.h"
#include "core/io/geojson_splitter.h"

#include <simdjson.h>

#include <map>
#include <ranges>

namespace skewscope {
namespace {

using Object = simdjson::ondemand::object;
using Value = simdjson::ondemand::value;

/// Nothing if the member is missing or null.
std::optional<Value> member(Object& object, std::string_view key)
{
    auto found = object[key];
    if (found.error() == simdjson::NO_SUCH_FIELD || found.is_null().value()) {
        return std::nullopt;
    }
    return found.value();
}

std::string typeOf(Object& object)
{
    std::optional<Value> type = member(object, "type");
    return type ? lowerCase(trimmed(type->get_string().value())) : "";
}

class Parser {
public:
    void addFeature(std::string_view text)
    {
        parse(text, [this](Object object) { addFeature(object); });
    }

    /// A FeatureCollection's features have been added already.
    void addOutermost(std::string_view text)
    {
        parse(text, [this](Object object) { addObject(object); });
        ++m_objects;
    }

    GeoJson take() { return std::move(m_result); }

private:
    template <typename Use>
    void parse(std::string_view text, const Use& use)
    {
        m_padded.assign(text).append(simdjson::SIMDJSON_PADDING, ' ');
        try {
            simdjson::ondemand::document document =
                m_parser.iterate(m_padded.data(), text.size(), m_padded.size());
            use(document.get_object());
        } catch (const simdjson::simdjson_error& error) {
            throw Error("row {} is not valid GeoJSON ({})", formatCount(m_rows + 1), error.what());
        }
    }

    void addObject(Object object)
    {
        const std::string type = typeOf(object);
        const std::string before = m_result.crs;
        readCrs(object);
        if (m_objects > 0 && m_result.crs != before) {
            throw Error("its object {} has another CRS than those before it",
                        formatCount(m_objects + 1));
        }
        if (type == "feature") {
            addFeature(object);
        } else if (kindOf(type)) {
            addRow(object);
        } else if (type != "featurecollection") {
            throw Error("it has no geometry: it is JSON, but not GeoJSON");
        }
    }

    void readCrs(Object& object)
    {
        if (std::optional<Value> crs = member(object, "crs")) {
            Object properties = (*crs)["properties"].get_object();
            if (std::optional<Value> name = member(properties, "name")) {
                const std::string_view text = name->get_string();
                m_result.crs = text.ends_with("CRS84") ? GeoJson().crs : text;
            } else if (std::optional<Value> code = member(properties, "code")) {
                m_result.crs = std::format("EPSG:{}", code->get_uint64().value());
            } else {
                m_result.crs.clear();
            }
        }
    }

    void addFeature(Object feature)
    {
        std::optional<Value> geometry = member(feature, "geometry");
        addRow(geometry ? std::optional<Object>(geometry->get_object()) : std::nullopt);
    }

    void addRow(std::optional<Object> geometry)
    {
        if (m_rows % Batch::usualRows == 0) {
            m_result.batches.emplace_back();
        }
        Batch& batch = m_result.batches.back();
        if (geometry) {
            batch.finishRow(addPaths(*geometry, 0));
        } else {
            batch.addBlank(Kind::Null);
        }
        ++m_rows;
    }

    static std::optional<Kind> kindOf(const std::string& type)
    {
        static const std::map<std::string, Kind> kinds{{"point", Kind::Point},
                                                       {"linestring", Kind::LineString},
                                                       {"polygon", Kind::Polygon},
                                                       {"multipoint", Kind::MultiPoint},
                                                       {"multilinestring", Kind::MultiLineString},
                                                       {"multipolygon", Kind::MultiPolygon},
                                                       {"geometrycollection", Kind::Collection}};
        const auto found = kinds.find(type);
        return found == kinds.end() ? std::nullopt : std::optional(found->second);
    }

    // NOLINTNEXTLINE(misc-no-recursion): bounded by deepestNesting
    Kind addPaths(Object geometry, int depth)
    {
        const std::string type = typeOf(geometry);
        const std::optional<Kind> kind = kindOf(type);
        if (!kind) {
            throw Error("row {}: {} is not a type of geometry", formatCount(m_rows + 1),
                        quote(type));
        }
        if (depth == deepestNesting) {
            throw Error("row {}: collections are nested more than {} deep", formatCount(m_rows + 1),
                        deepestNesting);
        }
        if (*kind == Kind::Point || *kind == Kind::LineString || *kind == Kind::Polygon) {
            addPart(*kind, geometry["coordinates"]);
        } else if (*kind == Kind::Collection) {
            for (auto part : geometry["geometries"].get_array()) {
                addPaths(part.get_object(), depth + 1);
            }
        } else {
            for (auto part : geometry["coordinates"].get_array()) {
                addPart(*kind, part.value());
            }
        }
        return *kind;
    }

    void addPart(Kind kind, Value coordinates)
    {
        if (kind == Kind::Point || kind == Kind::MultiPoint) {
            m_vertices.clear();
            addVertex(coordinates);
            finishPath(Role::Point);
        } else if (kind == Kind::LineString || kind == Kind::MultiLineString) {
            addPath(Role::Line, coordinates);
        } else {
            Role role = Role::Shell;
            for (auto ring : coordinates.get_array()) {
                addPath(role, ring.value());
                role = m_vertices.empty() ? role : Role::Hole;
            }
        }
    }

    void addPath(Role role, Value positions)
    {
        m_vertices.clear();
        for (auto position : positions.get_array()) {
            addVertex(position.value());
        }
        finishPath(role);
    }

    /// An empty position is an empty point.
    void addVertex(Value position)
    {
        std::array<double, 2> xy{};
        std::size_t count = 0;
        for (auto number : position.get_array()) {
            if (count < xy.size()) {
                xy[count++] = number.get_double();
            }
        }
        if (count == 1) {
            throw Error("row {}: a position has only one coordinate", formatCount(m_rows + 1));
        }
        if (count == 2) {
            m_vertices.push_back({xy[0], xy[1]});
        }
    }

    void finishPath(Role role) { m_result.batches.back().addPath(role, m_vertices); }

    std::string m_padded;
    simdjson::ondemand::parser m_parser;
    std::vector<Point> m_vertices;
    std::uint64_t m_rows = 0;
    std::uint64_t m_objects = 0;
    GeoJson m_result;
};

} // namespace

GeoJson parseGeoJson(std::string text, const Progress& progress)
{
    // Geometry is all ASCII. Blanking the rest drops a byte-order mark, admits attributes in any
    // encoding, and clears the separators of a GeoJSON text sequence.
    for (const auto& some : text | std::views::chunk(1 << 24)) {
        progress.check();
        std::ranges::transform(some, some.begin(), [](char byte) {
            return static_cast<unsigned char>(byte) > 0x7f || byte == '\x1e' ? ' ' : byte;
        });
    }
    Parser parser;
    splitGeoJson(
        text, [&](std::string_view feature) { parser.addFeature(feature); },
        [&](std::string_view object) { parser.addOutermost(object); }, progress);
    return parser.take();
}

} // namespace skewscope
