#include "core/io/write/csv_text.h"

#include "core/io/arrays.h"

#include <arrow/csv/writer.h>
#include <arrow/io/memory.h>
#include <arrow/record_batch.h>

#include <cmath>

namespace skewscope {
namespace {

bool looksLikeFormula(std::string_view text)
{
    const std::string_view visible = trimmed(text);
    if (text.starts_with('\t') || text.starts_with('\r')) {
        return true;
    }
    return !visible.empty() && std::string_view("=+-@").contains(visible.front())
           && !std::isfinite(parseNumber(visible).value_or(infinity));
}

/// Arrow leaves numbers and dates unquoted, and quotes all text.
Array asField(const Array& column)
{
    const arrow::Type::type type = column->type_id();
    if (arrow::is_numeric(type) || arrow::is_decimal(type) || type == arrow::Type::BOOL
        || type == arrow::Type::DATE32) {
        return column;
    }
    std::string guarded;
    return mapBinary(toText(column), arrow::utf8(), [&](std::string_view text) {
        return looksLikeFormula(text) ? guarded.assign("'").append(text) : text;
    });
}

} // namespace

std::string csvHeader(const Names& names)
{
    Arrays row;
    for (const std::string& name : names) {
        row.push_back(
            makeBinary(arrow::utf8(), 1, [&](std::int64_t /*row*/) -> auto& { return name; }));
    }
    return csvRows(row);
}

std::string csvRows(const Arrays& columns)
{
    arrow::FieldVector fields;
    Arrays arrays;
    for (const Array& column : columns) {
        arrays.push_back(asField(column));
        fields.push_back(arrow::field("", arrays.back()->type()));
    }
    arrow::csv::WriteOptions options;
    options.include_header = false;
    const auto text = valueOf(arrow::io::BufferOutputStream::Create());
    check(arrow::csv::WriteCSV(
        *arrow::RecordBatch::Make(arrow::schema(fields), columns.front()->length(), arrays),
        options, text.get()));
    return valueOf(text->Finish())->ToString();
}

} // namespace skewscope
