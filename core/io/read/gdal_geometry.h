#pragma once

#include <memory>
#include <optional>
#include <string>

class OGRGeometry;

namespace skewscope {

/// As ISO WKB of the seven simple types: curves become many short edges, and meshes, such as a
/// MultiPatch's, become polygons. Throws Error.
std::string simpleWkbOf(std::unique_ptr<OGRGeometry> geometry);

/// The same from WKT or WKB, if that is one of a curve.
std::optional<std::string> simpleWkbOfCurve(std::string_view value);

} // namespace skewscope
