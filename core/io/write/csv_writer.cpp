#include "core/io/write/row_writer.h"

#include "core/io/arrays.h"
#include "core/io/value_text.h"
#include "core/io/write/csv_text.h"

#include <arrow/io/file.h>

namespace skewscope {
namespace {

class CsvWriter : public RowWriter {
public:
    CsvWriter(const std::filesystem::path& path, const Layout& layout)
        : m_file(valueOf(arrow::io::FileOutputStream::Open(path.string())))
        , m_columns(layout.columns)
        , m_main(static_cast<std::ptrdiff_t>(layout.main))
    {
        Names names = namesOf(m_columns);
        putMainFirst(names);
        names.front() = "WKT"; // which GDAL and QGIS take for the geometry
        for (std::string& name : std::span(names).subspan(1)) {
            name = lowerCase(name) == "wkt" ? unusedName(names, name) : name;
        }
        check(m_file->Write(csvHeader(names)));
    }

    Append prepare(Arrays columns) override
    {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (m_columns[i].space) {
                columns[i] = toWkt(columns[i]);
            }
        }
        putMainFirst(columns);
        return [this, text = csvRows(columns)] { check(m_file->Write(text)); };
    }

    void close() override { check(m_file->Close()); }

private:
    template <typename T>
    void putMainFirst(std::vector<T>& row) const
    {
        std::rotate(row.begin(), row.begin() + m_main, row.begin() + m_main + 1);
    }

    std::shared_ptr<arrow::io::OutputStream> m_file;
    Columns m_columns;
    std::ptrdiff_t m_main;
};

} // namespace

std::unique_ptr<RowWriter> writeCsv(const std::filesystem::path& path,
                                    const RowWriter::Layout& layout)
{
    return std::make_unique<CsvWriter>(path, layout);
}

} // namespace skewscope
