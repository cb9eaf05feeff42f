#include "core/io/read/text_blocks.h"

#include "core/geometry/wkb.h"
#include "core/io/arrays.h"
#include "core/io/read/spark_quotes.h"

#include <arrow/csv/parser.h>

#include <map>
#include <ranges>

namespace skewscope {
namespace {

template <typename Visit>
void forEachField(const TextBlock& block, std::size_t column, const Visit& visit)
{
    std::ignore = block.parser->VisitColumn(
        static_cast<int>(column), [&](const std::uint8_t* data, std::uint32_t size, bool isQuoted) {
            visit(asText({data, size}), isQuoted);
            return arrow::Status::OK();
        });
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to)
{
    return text | std::views::split(from) | std::views::join_with(to)
           | std::ranges::to<std::string>();
}

/// Those that more text follows.
std::ptrdiff_t lineBreaksIn(std::string_view field)
{
    return std::ranges::count_if(
        trimmed(field) | std::views::split('\n') | std::views::drop(1),
        [](const auto& line) { return !trimmed(std::string_view(line)).empty(); });
}

[[noreturn]] void failAtStrayQuote(std::uint64_t row, std::string_view text)
{
    throw Error("row {} has a stray quote, which swallows the rows after it: {}",
                formatCount(row + 1), quote(text));
}

/// The last line of a field that is properly quoted, as it stands in the file.
std::string lastLineAsSaved(std::string_view field)
{
    return replaced(field.substr(field.rfind('\n')), "\"", "\"\"");
}

} // namespace

Array TextBlock::column(std::size_t number) const
{
    arrow::StringBuilder builder;
    std::int64_t bytes = 0;
    forEachField(*this, number,
                 [&](std::string_view field, bool /*isQuoted*/) { bytes += std::ssize(field); });
    check(builder.Reserve(parser->num_rows()));
    check(builder.ReserveData(bytes));
    forEachField(*this, number, [&](std::string_view field, bool isQuoted) {
        const std::string_view value = isQuoted ? field : trimmed(field);
        if (value.empty() || value == "\\N") {
            builder.UnsafeAppendNull();
        } else if (isQuoted && hasSparkQuotes && value.contains('\\')) {
            builder.UnsafeAppend(replaced(value, "\\\\", "\\"));
        } else {
            builder.UnsafeAppend(value);
        }
    });
    return valueOf(builder.Finish());
}

std::vector<std::uint32_t> TextBlock::emptyRows() const
{
    std::vector<bool> hasText(static_cast<std::size_t>(parser->num_rows()));
    for (std::size_t column = 0; std::cmp_less(column, parser->num_cols()); ++column) {
        auto row = hasText.begin();
        forEachField(*this, column, [&](std::string_view field, bool /*isQuoted*/) {
            *row = *row || !trimmed(field).empty();
            ++row;
        });
    }
    return std::views::iota(0U, static_cast<std::uint32_t>(hasText.size()))
           | std::views::filter([&](std::uint32_t row) { return !hasText[row]; })
           | std::ranges::to<std::vector>();
}

TextBlocks::TextBlocks(TextWindow window, const TextLayout& layout, const Table::Reject& reject)
    : m_window(std::move(window))
    , m_layout(layout)
    , m_reject(reject)
{
    while (m_window.text().size() <= layout.firstRowOffset && m_window.extend()) {
    }
    m_window.drop(std::min(layout.firstRowOffset, m_window.text().size()));
    mendQuotes();
}

std::optional<TextBlock> TextBlocks::next()
{
    while (true) {
        const std::size_t unparsed = m_window.text().size();
        TextBlock block = parse();
        if (block.parser->num_rows() > 0) {
            return block;
        }
        if (m_window.text().size() == unparsed) {
            if (unparsed >= longestRowBytes || !m_window.extend()) {
                break;
            }
            mendQuotes();
        }
    }
    if (!trimmed(m_window.text()).empty()) {
        throw Error("row {} opens a quote that is never closed, or is longer than {} MB: {}",
                    formatCount(m_row + 1), longestRowBytes >> 20U, quote(m_window.text()));
    }
    return std::nullopt;
}

void TextBlocks::mendQuotes()
{
    m_hasSparkQuotes = m_hasSparkQuotes || (m_layout.isQuoted && showsSparkQuotes(m_window.text()));
    if (m_hasSparkQuotes) {
        standardiseQuotes(m_window.editable());
    }
}

TextBlock TextBlocks::parse()
{
    // The text and the number of fields of each row that Arrow leaves out, by its place.
    const auto omitted = std::make_shared<std::map<std::uint32_t, std::pair<std::string, int>>>();
    arrow::csv::ParseOptions options;
    options.delimiter = m_layout.separator;
    options.quoting = m_layout.isQuoted;
    options.newlines_in_values = true;
    options.invalid_row_handler = [omitted](const arrow::csv::InvalidRow& row) {
        (*omitted)[static_cast<std::uint32_t>(row.number - 1)] = {std::string(row.text),
                                                                  row.actual_columns};
        return arrow::csv::InvalidRowResult::Skip;
    };
    TextBlock block{std::make_shared<arrow::csv::BlockParser>(options, m_layout.names.size(), 1,
                                                              Batch::usualRows),
                    {.first = {.row = m_row}},
                    m_hasSparkQuotes};
    std::uint32_t parsed = 0;
    check(block.parser->Parse(m_window.text(), &parsed));

    const auto rows = static_cast<std::uint32_t>(block.parser->total_num_rows());
    for (std::uint32_t row = 0; row < rows && !omitted->empty(); ++row) {
        if (const auto found = omitted->find(row); found == omitted->end()) {
            block.origin.offsets.push_back(row);
        } else {
            rejectRagged(m_row + row, found->second.first, found->second.second);
        }
    }
    checkQuotes(block, m_window.text().substr(0, parsed));
    m_window.drop(parsed);
    m_row += rows;
    return block;
}

void TextBlocks::rejectRagged(std::uint64_t row, std::string_view text, int fields) const
{
    if (lineBreaksIn(text) > 0) {
        failAtStrayQuote(row, text); // nothing tells how many rows it stands for
    }
    if (text.find_first_not_of(std::string(" \t\r\n\x1a") + m_layout.separator)
        != std::string_view::npos) {
        m_reject(row, std::format("it has {} where {} were expected: {}",
                                  formatCount(static_cast<std::uint64_t>(fields), "field"),
                                  m_layout.names.size(), quote(text)));
    }
}

// A stray quote runs on to the next one, rows later, and Arrow takes all between for one field.
// Such a field has the separators of whole rows, and does not end where its quotes do.
void TextBlocks::checkQuotes(const TextBlock& block, std::string_view text) const
{
    if (!text.contains('"') || std::ranges::count(text, '\n') <= block.parser->num_rows()) {
        return;
    }
    for (std::size_t column = 0; column < m_layout.names.size(); ++column) {
        std::size_t from = 0;
        std::size_t row = 0;
        forEachField(block, column, [&](std::string_view field, bool /*isQuoted*/) {
            const auto lines = field.contains('\n') ? lineBreaksIn(field) : 0;
            if (lines > 0
                && std::ranges::count(field, m_layout.separator)
                       >= lines * (std::ssize(m_layout.names) - 1)) {
                from = text.find(lastLineAsSaved(trimmed(field)), from);
            }
            if (from == std::string_view::npos) {
                failAtStrayQuote(block.origin[row].row, field);
            }
            ++row;
        });
    }
}

} // namespace skewscope
