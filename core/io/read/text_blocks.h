#pragma once

#include "core/io/read/text_layout.h"
#include "core/io/read/text_window.h"

namespace arrow::csv {
class BlockParser;
}

namespace skewscope {

constexpr std::size_t longestRowBytes = std::size_t{256} << 20;

/// Rows of delimited text that Arrow has split into fields.
struct TextBlock {
    std::shared_ptr<arrow::csv::BlockParser> parser;
    Origin origin;
    bool hasSparkQuotes = false;

    /// Fields without quotes are trimmed. An empty one, and Hive's `\N`, are null.
    Array column(std::size_t number) const;

    /// Spreadsheets save an empty row as its separators alone.
    std::vector<std::uint32_t> emptyRows() const;
};

/// Cuts delimited text into blocks. A row with too many or too few fields is rejected.
class TextBlocks {
public:
    /// The window is at the file's start. The other two must outlive this.
    TextBlocks(TextWindow window, const TextLayout& layout, const Table::Reject& reject);

    /// Nothing at the end of the file. Throws Error.
    std::optional<TextBlock> next();

private:
    TextBlock parse();
    void mendQuotes();
    void rejectRagged(std::uint64_t row, std::string_view text, int fields) const;
    void checkQuotes(const TextBlock& block, std::string_view text) const;

    TextWindow m_window;
    const TextLayout& m_layout;
    const Table::Reject& m_reject;
    std::uint64_t m_row = 0;
    bool m_hasSparkQuotes = false; ///< from the first line that shows it
};

} // namespace skewscope
