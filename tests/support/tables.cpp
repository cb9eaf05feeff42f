#include "core/io/arrays.h"
#include "core/io/value_text.h"

#include <arrow/adapters/orc/adapter.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/json/from_string.h>
#include <arrow/table.h>
#include <arrow/util/compression.h>
#include <parquet/arrow/writer.h>

// After Arrow, which has a parameter called `signals`.
#include "tests/support/tables.h"

namespace skewscope::test {
namespace {

std::shared_ptr<arrow::Table> tableOf(const std::vector<Values>& columns)
{
    arrow::FieldVector fields;
    Arrays arrays;
    for (const auto& [name, type, json] : columns) {
        Array array = valueOf(arrow::json::ArrayFromJSONString(type, json));
        std::string bytes;
        if (type->id() == arrow::Type::BINARY) {
            array = mapBinary(array, type, [&](std::string_view hex) -> auto& {
                return bytes = QByteArray::fromHex(QByteArray(hex)).toStdString();
            });
        }
        fields.push_back(arrow::field(name, type));
        arrays.push_back(array);
    }
    return arrow::Table::Make(arrow::schema(fields), arrays);
}

std::shared_ptr<arrow::io::OutputStream> create(const std::filesystem::path& path)
{
    std::filesystem::create_directories(path.parent_path());
    return valueOf(arrow::io::FileOutputStream::Open(path.string()));
}

} // namespace

void writeParquet(const std::filesystem::path& path, const std::vector<Values>& columns)
{
    check(
        parquet::arrow::WriteTable(*tableOf(columns), arrow::default_memory_pool(), create(path)));
}

void writeOrc(const std::filesystem::path& path, const std::vector<Values>& columns)
{
    const auto file = create(path);
    const auto writer = valueOf(arrow::adapters::orc::ORCFileWriter::Open(file.get()));
    check(writer->Write(*tableOf(columns)));
    check(writer->Close());
}

void writeCompressed(const std::filesystem::path& path, std::string_view text,
                     const std::string& codec)
{
    using arrow::util::Codec;
    const auto own = valueOf(Codec::Create(valueOf(Codec::GetCompressionType(codec))));
    const auto stream = valueOf(arrow::io::CompressedOutputStream::Make(own.get(), create(path)));
    check(stream->Write(text));
    check(stream->Close());
}

QStringList rowsOf(const Input& input, const Names& names, const Reading& reading)
{
    Source source = Source::open(input, {}, reading);
    if (reading.box) {
        source.restrictTo(*reading.box);
    }
    const Columns all = source.columns({});
    Columns columns = names.empty() ? all : Columns();
    for (const std::string& name : names) {
        columns.push_back(all.at(findName(namesOf(all), name).value_or(all.size())));
    }
    const Loaded loaded = source.load({}, source.typed(columns, {}));
    QStringList rows(static_cast<qsizetype>(loaded.rows.size()));
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const Array text =
            columns[i].isGeometry ? toWkt(loaded.columns[i]) : toText(loaded.columns[i]);
        for (qsizetype row = 0; const std::optional<std::string_view> value : asBinary(text)) {
            rows[row++] += (i == 0 ? "" : "|") + QString::fromUtf8(value.value_or("null"));
        }
    }
    return rows;
}

QString schemaOf(const Input& input)
{
    const Source source = Source::open(input, {});
    QStringList columns;
    for (const Column& column : source.typed(source.columns({}), {})) {
        columns.append(QString::fromStdString(column.name + ":" + typeName(column)));
    }
    return columns.join(' ');
}

} // namespace skewscope::test
