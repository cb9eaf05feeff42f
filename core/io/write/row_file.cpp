#include "core/io/write/row_file.h"

#include "core/io/input.h"

namespace skewscope {
namespace {

auto* openerFor(const std::filesystem::path& path)
{
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".parquet" || extension == ".geoparquet") {
        return &writeGeoParquet;
    }
    if (extension == ".csv") {
        return &writeCsv;
    }
    if (extension != ".gpkg") {
        throw Error("{}: end the name in .parquet, .csv or .gpkg, to choose the format",
                    oneLine(path.string()));
    }
    // SQLite would apply the old file's log to the new one.
    if (std::error_code ignored; std::filesystem::exists(path.string() + "-wal", ignored)) {
        throw Error("{}: another program has it open; close it there, or choose another name",
                    oneLine(path.string()));
    }
    return &writeGeoPackage;
}

} // namespace

RowFile::RowFile(std::filesystem::path path, Existing existing,
                 std::vector<std::filesystem::path> inputs)
    : m_path(std::move(path))
    , m_existing(existing)
    , m_inputs(std::move(inputs))
    , m_open(openerFor(m_path))
    , m_file(m_path, existing, m_inputs)
{
}

void RowFile::start(RowWriter::Layout layout)
{
    for (const Column& column : layout.columns) {
        if (column.space && column.space->hasSphericalEdges && m_open != &writeGeoParquet) {
            throw Error(
                "{}: the edges of {} follow great circles, which only GeoParquet can declare; "
                "write that, or choose the other input's geometry",
                oneLine(m_path.string()), quote(column.name));
        }
    }
    if (m_open == &writeCsv) {
        declareBeside(layout.crs());
    }
    layout.name = m_path.stem().string();
    m_writer = m_file.naming([&] { return m_open(m_file.temporaryPath(), layout); });
}

RowWriter::Append RowFile::prepare(Arrays columns)
{
    return [this, append = m_file.naming([&] {
        return m_writer->prepare(std::move(columns));
    })]() mutable { m_file.naming([&] { append(); }); };
}

void RowFile::commit(const Progress& progress)
{
    m_file.naming([&] { m_writer->close(); });
    m_writer.reset();
    progress.check();
    if (m_crsFile) {
        m_crsFile->commit();
    }
    m_file.commit();
}

// CSV has no place for a CRS, so GDAL and QGIS look for one in a .prj of the same name. Without
// that, everyone takes it for WGS 84.
void RowFile::declareBeside(const std::optional<Crs>& crs)
{
    const auto refuse = [&](const std::filesystem::path& companion) {
        throw Error("{}: {} would be taken to describe it, and belongs to another file; choose "
                    "another name",
                    oneLine(m_path.string()), oneLine(companion.filename().string()));
    };
    if (const std::optional<std::filesystem::path> types = companionOf(m_path, ".csvt")) {
        refuse(*types);
    }
    const std::optional<std::filesystem::path> old = companionOf(m_path, ".prj");
    if (!old && (!crs || crs->isWgs84())) {
        return;
    }
    const std::filesystem::path path =
        old.value_or(std::filesystem::path(m_path).replace_extension(".prj"));
    if (!crs || companionOf(m_path, ".shp") || (old && !std::filesystem::exists(m_path))) {
        refuse(path);
        return;
    }
    m_crsFile.emplace(path, m_existing, m_inputs);
    m_crsFile->write(crs->text(Crs::Notation::Wkt) + "\n");
}

} // namespace skewscope
