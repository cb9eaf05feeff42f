#pragma once

#include "core/geometry/crs.h"
#include "core/io/column.h"

#include <filesystem>
#include <functional>

namespace skewscope {

/// Writes rows to one file, some at a time. Its errors do not name the file.
class RowWriter {
public:
    struct Layout {
        Columns columns; ///< with unique names; each that holds geometry has its space
        std::size_t main = 0; ///< the column of the rows' own geometry
        std::string name; ///< of the layer

        /// Of the main geometry.
        std::optional<Crs> crs() const
        {
            const std::string own = columns[main].space.value_or(Space()).crs;
            return own.empty() ? std::nullopt : std::optional(Crs(own));
        }
    };

    /// Puts some rows into the file. For one thread at a time.
    using Append = std::move_only_function<void()>;

    RowWriter() = default;
    RowWriter(const RowWriter&) = delete;
    RowWriter& operator=(const RowWriter&) = delete;
    virtual ~RowWriter() = default;

    /// Does the part of writing that any thread may do at any time. There is an array for each
    /// column.
    virtual Append prepare(Arrays columns) = 0;

    /// The file is whole only after this.
    virtual void close() = 0;
};

/// GeoParquet 1.1, with WKB and Snappy.
std::unique_ptr<RowWriter> writeGeoParquet(const std::filesystem::path& path,
                                           const RowWriter::Layout& layout);

/// UTF-8 with commas. The main geometry is the first column, "WKT".
std::unique_ptr<RowWriter> writeCsv(const std::filesystem::path& path,
                                    const RowWriter::Layout& layout);

std::unique_ptr<RowWriter> writeGeoPackage(const std::filesystem::path& path,
                                           const RowWriter::Layout& layout);

} // namespace skewscope
