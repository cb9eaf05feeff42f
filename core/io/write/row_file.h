#pragma once

#include "core/base/progress.h"
#include "core/io/write/output_file.h"
#include "core/io/write/row_writer.h"

namespace skewscope {

/// A file of rows with geometry, in the format that its extension names: .parquet, .csv or .gpkg.
/// It appears whole or not at all, and every Error names it.
class RowFile {
public:
    /// Refuses at once what OutputFile does, and an extension that names no format.
    RowFile(std::filesystem::path path, Existing existing,
            std::vector<std::filesystem::path> inputs = {});

    /// For inputs that are known only later, such as the files that a folder links to.
    void keepClearOf(std::span<const std::filesystem::path> inputs) const
    {
        m_file.keepClearOf(inputs);
    }

    /// Once, before any rows. The layer is named after the file.
    void start(RowWriter::Layout layout);

    /// As RowWriter's.
    RowWriter::Append prepare(Arrays columns);

    void commit(const Progress& progress);

private:
    void declareBeside(const std::optional<Crs>& crs);

    std::filesystem::path m_path;
    Existing m_existing;
    std::vector<std::filesystem::path> m_inputs;
    decltype(&writeCsv) m_open;
    OutputFile m_file;
    std::optional<OutputFile> m_crsFile;
    std::unique_ptr<RowWriter> m_writer;
};

} // namespace skewscope
