#pragma once

#include "core/io/source.h"

#include <QStringList>

namespace skewscope::test {

/// A column to write. Its values are a JSON array, where bytes are strings of hexadecimal digits.
struct Values {
    std::string name;
    Type type;
    std::string json;
};

/// With no metadata. Both make the folders above the file.
void writeParquet(const std::filesystem::path& path, const std::vector<Values>& columns);
void writeOrc(const std::filesystem::path& path, const std::vector<Values>& columns);

void writeCompressed(const std::filesystem::path& path, std::string_view text,
                     const std::string& codec = "gzip");

/// Each row's values with "|" between them, a geometry as WKT, and "null" for null. With no
/// `names`, all the columns.
QStringList rowsOf(const Input& input, const Names& names = {}, const Reading& reading = {});

/// "name:type" for each column.
QString schemaOf(const Input& input);

} // namespace skewscope::test
