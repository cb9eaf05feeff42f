#include "core/io/write/csv_text.h"

#include "core/io/arrays.h"
#include "core/io/value_text.h"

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

/// Where the list separator is a semicolon, Excel starts a cell after one, and after a line break,
/// whatever the quotes. Lists such as "a;-b" and "- item" are common and can do no harm.
bool looksLikeInnerFormula(std::string_view text)
{
    const std::string_view cell = trimmed(text.substr(0, text.find_first_of(";\r\n")));
    return looksLikeFormula(cell)
           && (cell.starts_with('=')
               || (cell.find_first_of("(|") != std::string_view::npos && cell[1] != ' '));
}

std::string_view guarded(std::string_view text, std::string& buffer)
{
    const auto isCut = [](char letter) {
        return letter == ';' || letter == '\t' || letter == '\r' || letter == '\n';
    };
    if (!looksLikeFormula(text) && std::ranges::count_if(text, isCut) == 0) {
        return text;
    }
    buffer.assign(looksLikeFormula(text) ? "'" : "");
    for (std::size_t i = 0; i < text.size(); ++i) {
        buffer += text[i];
        if (isCut(text[i]) && looksLikeInnerFormula(text.substr(i + 1, 1000))) {
            buffer += '\'';
        }
    }
    return buffer;
}

/// Arrow leaves numbers and dates unquoted, and quotes all text.
Array asField(const Array& column)
{
    const arrow::Type::type type = column->type_id();
    if (arrow::is_numeric(type) || type == arrow::Type::BOOL || type == arrow::Type::DATE32) {
        return column;
    }
    std::string buffer;
    return mapBinary(toText(column), arrow::utf8(),
                     [&](std::string_view text) { return guarded(text, buffer); });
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
