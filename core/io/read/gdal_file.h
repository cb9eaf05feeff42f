#pragma once

#include "core/io/read/table.h"

class GDALDataset;
class OGRLayer;

namespace skewscope {

/// One layer of a file that GDAL reads, which may be in a zip archive. Nothing is ever written to
/// the file or beside it.
class GdalFile {
public:
    /// `format` is for messages. Throws Error if the layer is not there, or needs choosing.
    GdalFile(const Table::Options& options, std::string format);

    const std::string& format() const { return m_format; }

    /// Keeps its dataset open. For one thread at a time. Throws Error.
    std::shared_ptr<OGRLayer> open() const;

private:
    std::shared_ptr<GDALDataset> openDataset() const;
    void chooseMember(const std::string& wanted);
    void restoreIndex();

    std::string m_path; ///< as GDAL spells it
    std::string m_format;
    std::string m_layer;
    Names m_options;
    std::shared_ptr<const std::string> m_copy; ///< a folder in GDAL's memory, deleted with this
};

} // namespace skewscope
