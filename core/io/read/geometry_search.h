#pragma once

#include "core/io/read/coordinate_names.h"
#include "core/io/read/table.h"

namespace skewscope {

/// The geometry of a table with typed columns that declares none: the one that the options choose,
/// or else the only candidate by the columns' names and first values. Throws Error.
GeometryLayout searchGeometry(const Table& table, const Table::Options& options);

/// Throws Error for one that is missing, or whose type cannot hold its part of a geometry.
Candidate geometryColumns(const Columns& columns, const Names& wanted);

/// A few values of a column of text or bytes, from the first chunk that has any.
Names firstValues(const Table& table, const std::string& column);

/// Completes a layout from the first of its values that is a geometry.
void learnFrom(const Names& values, GeometryLayout& layout);

} // namespace skewscope
