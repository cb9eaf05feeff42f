#pragma once

#include "core/io/source.h"

namespace skewscope {

// The formats behind Source, which adds the file's name to their errors.

/// GeoParquet with WKB, or plain Parquet with a WKB column. Row groups are read in parallel.
std::unique_ptr<Source::Reader> openParquet(const Input& input);

/// Delimited text with coordinate columns or WKT.
std::unique_ptr<Source::Reader> openText(const Input& input);

std::unique_ptr<Source::Reader> openGeoJson(const Input& input, const Progress& progress);

/// A Shapefile or a GeoPackage; `format` is its name, for messages.
std::unique_ptr<Source::Reader> openWithGdal(const Input& input, const std::string& format);

/// For messages: the first dozen names, quoted.
std::string listNames(std::span<const std::string> names);

constexpr std::string_view howToChooseGeometry =
    "choose with --left-geometry, --right-geometry or, to inspect, --geometry";

} // namespace skewscope
