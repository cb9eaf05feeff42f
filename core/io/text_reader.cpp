#include "core/io/readers.h"

#include "core/base/pipeline.h"
#include "core/base/text.h"
#include "core/geometry/geos.h"
#include "core/io/text_layout.h"

#include <arrow/csv/parser.h>

#include <fstream>
#include <ranges>

namespace skewscope {
namespace {

constexpr std::size_t blockBytes = std::size_t{1} << 20;
constexpr std::size_t longestRowBytes = std::size_t{256} << 20;

/// The unparsed part of a file. It ends in a line break, whether or not the file does.
class Window {
public:
    Window(const std::filesystem::path& path, std::size_t offset)
        : m_file(path, std::ios::binary)
    {
        m_file.seekg(static_cast<std::streamoff>(offset));
        if (!m_file) {
            throw Error("it can no longer be read");
        }
    }

    std::string_view text() const { return std::string_view(m_text).substr(m_start); }
    void drop(std::size_t bytes) { m_start += bytes; }

    /// Reads a block more, or doubles the text if it is longer. False at the end of the file.
    bool extend()
    {
        if (m_file.eof()) {
            return false;
        }
        m_text.erase(0, std::exchange(m_start, 0));
        const std::size_t kept = m_text.size();
        m_text.resize(kept + std::max(kept, blockBytes));
        m_file.read(&m_text[kept], static_cast<std::streamsize>(m_text.size() - kept));
        if (m_file.bad()) {
            throw Error("reading it failed");
        }
        m_text.resize(kept + static_cast<std::size_t>(m_file.gcount()));
        if (m_file.eof()) {
            m_text += '\n';
        }
        return true;
    }

private:
    std::ifstream m_file;
    std::string m_text;
    std::size_t m_start = 0;
};

/// Rows that Arrow has split into fields.
struct Block {
    std::shared_ptr<arrow::csv::BlockParser> parser;
    std::uint64_t firstRow = 0;

    std::vector<std::string_view> column(int number) const
    {
        std::vector<std::string_view> fields;
        fields.reserve(static_cast<std::size_t>(parser->num_rows()));
        std::ignore =
            parser->VisitColumn(number, [&](const void* data, std::uint32_t size, bool /*quoted*/) {
                fields.push_back(trimmed({static_cast<const char*>(data), size}));
                return arrow::Status::OK();
            });
        return fields;
    }

    /// Spreadsheets save an empty row as its separators alone.
    std::vector<bool> emptyRows() const
    {
        std::vector<bool> empty(static_cast<std::size_t>(parser->num_rows()), true);
        for (int number = 0; number < parser->num_cols(); ++number) {
            const std::vector<std::string_view> fields = column(number);
            for (std::size_t row = 0; row < fields.size(); ++row) {
                empty[row] = empty[row] && fields[row].empty();
            }
        }
        return empty;
    }
};

/// The last line of a field that is properly quoted, as it stands in the file.
std::string lastLineAsSaved(std::string_view field)
{
    const std::string_view line = field.substr(field.rfind('\n'));
    return line | std::views::split('"') | std::views::join_with(std::string_view("\"\""))
           | std::ranges::to<std::string>();
}

class TextReader : public Source::Reader {
public:
    explicit TextReader(const Input& input)
        : m_path(input.path)
    {
        Window window(m_path, 0);
        window.extend();
        while (window.text().find_last_of("\r\n") == std::string_view::npos
               && window.text().size() < longestRowBytes) {
            window.extend();
        }
        const std::string_view head =
            window.text().substr(0, window.text().find_last_of("\r\n") + 1);
        m_layout = TextLayout::detect(head, input.geometry);
        facts.format = "delimited text";
        facts.geometry = m_layout.description;

        const auto lines = static_cast<double>(
            std::max(std::ranges::count(head, '\n'), std::ranges::count(head, '\r')));
        facts.rows = static_cast<std::uint64_t>(
            lines * static_cast<double>(std::filesystem::file_size(m_path))
            / static_cast<double>(head.size()));
    }

    void read(const Source::Consumer& consume) override
    {
        Window window(m_path, m_layout.firstRowOffset);
        std::uint64_t rows = 0;
        const auto next = [&](Block& block) {
            block.firstRow = rows;
            const bool more = parseBlock(window, block);
            rows += static_cast<std::uint64_t>(block.parser->num_rows());
            return more;
        };
        runPipeline<Block>(next, [&](const Block& block) {
            Batch batch = convert(block);
            consume(block.firstRow, batch);
        });
    }

private:
    /// False at the end of the file.
    bool parseBlock(Window& window, Block& block) const
    {
        const auto ragged = std::make_shared<std::string>();
        arrow::csv::ParseOptions options;
        options.delimiter = m_layout.separator;
        options.newlines_in_values = true;
        options.invalid_row_handler = [ragged, separator = m_layout.separator](
                                          const arrow::csv::InvalidRow& row) {
            if (row.text.find_first_not_of(std::string(" \t\r\n\x1a") + separator)
                == std::string_view::npos) {
                return arrow::csv::InvalidRowResult::Skip;
            }
            *ragged =
                std::format("row {} has {} where {} were expected: {}",
                            formatCount(static_cast<std::uint64_t>(row.number)),
                            formatCount(static_cast<std::uint64_t>(row.actual_columns), "field"),
                            row.expected_columns, quote(row.text));
            return arrow::csv::InvalidRowResult::Error;
        };
        do {
            block.parser = std::make_shared<arrow::csv::BlockParser>(
                options, m_layout.columns, block.firstRow + 1, Batch::usualRows);
            std::uint32_t parsed = 0;
            if (const arrow::Status status = block.parser->Parse(window.text(), &parsed);
                !status.ok()) {
                throw Error("{}", ragged->empty() ? status.message() : *ragged);
            }
            checkQuotes(block, window.text().substr(0, parsed));
            window.drop(parsed);
            if (block.parser->num_rows() > 0) {
                return true;
            }
        } while (window.text().size() < longestRowBytes && window.extend());

        if (!trimmed(window.text()).empty()) {
            throw Error("row {} opens a quote that is never closed, or is longer than {} MB: {}",
                        formatCount(block.firstRow + 1), longestRowBytes >> 20U,
                        quote(window.text()));
        }
        return false;
    }

    /// A stray quote runs on to the next one, rows later, and Arrow takes all between for one
    /// field. Such a field has the separators of whole rows, and does not end where its quotes do.
    void checkQuotes(const Block& block, std::string_view text) const
    {
        if (!text.contains('"') || std::ranges::count(text, '\n') <= block.parser->num_rows()) {
            return;
        }
        for (int number = 0; number < m_layout.columns; ++number) {
            std::size_t from = 0;
            for (const auto& [row, field] : std::views::enumerate(block.column(number))) {
                const auto lines = std::ranges::count(field, '\n');
                if (lines == 0
                    || std::ranges::count(field, m_layout.separator)
                           < lines * (m_layout.columns - 1)) {
                    continue;
                }
                from = text.find(lastLineAsSaved(field), from);
                if (from == std::string_view::npos) {
                    throw Error("row {} has a stray quote, which swallows the rows after it: {}",
                                formatCount(block.firstRow + static_cast<std::uint64_t>(row) + 1),
                                quote(field));
                }
            }
        }
    }

    Batch convert(const Block& block) const
    {
        const bool isWkt = m_layout.geometry.size() == 1;
        const std::vector<std::string_view> first = block.column(m_layout.geometry.front());
        const std::vector<std::string_view> second =
            isWkt ? first : block.column(m_layout.geometry.back());
        const std::vector<bool> empty =
            std::ranges::contains(first, "") ? block.emptyRows() : std::vector<bool>(first.size());
        const Geos geos;
        Batch batch;
        for (std::size_t row = 0; row < first.size(); ++row) {
            try {
                if (empty[row]) {
                    continue;
                }
                if (isNullField(first[row]) || isNullField(second[row])) {
                    batch.addBlank(Kind::Null);
                } else if (isWkt) {
                    geos.addWkt(batch, std::string(first[row]));
                } else {
                    batch.addPoint({coordinate(first[row]), coordinate(second[row])});
                }
            } catch (const Error& error) {
                throw Error("row {}: {}", formatCount(block.firstRow + row + 1), error.what());
            }
        }
        return batch;
    }

    double coordinate(std::string_view field) const
    {
        if (const std::optional<double> number = m_layout.parseCoordinate(field)) {
            return *number;
        }
        throw Error("{} is not a coordinate{}", quote(field),
                    field.contains(',')
                        ? "; write it with a decimal point and no thousands separator"
                        : "");
    }

    std::filesystem::path m_path;
    TextLayout m_layout;
};

} // namespace

std::unique_ptr<Source::Reader> openText(const Input& input)
{
    return std::make_unique<TextReader>(input);
}

} // namespace skewscope
