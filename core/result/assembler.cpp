#include "core/result/assembler.h"

#include "core/io/arrays.h"

#include <arrow/array/array_dict.h>
#include <arrow/array/array_nested.h>
#include <arrow/array/util.h>
#include <arrow/compute/api_vector.h>
#include <arrow/datum.h>
#include <arrow/extension_type.h>

#include <numeric>
#include <ranges>

namespace skewscope {
namespace {

constexpr std::size_t mostPairs = std::size_t{1} << 20;
constexpr std::size_t mostPieceRows = std::size_t{1} << 15;
constexpr std::int64_t mostPieceBytes = std::int64_t{16} << 20;

/// About the bytes of some rows of a column in its plain type.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the type, which Arrow bounds
std::int64_t bytesIn(const arrow::Array& column, std::int64_t first, std::int64_t last)
{
    constexpr std::int64_t usualWidth = 8;
    std::int64_t bytes =
        (last - first) * std::max<std::int64_t>(usualWidth, column.type()->byte_width());
    if (const auto* extended = dynamic_cast<const arrow::ExtensionArray*>(&column)) {
        bytes = bytesIn(*extended->storage(), first, last);
    } else if (const auto* text = dynamic_cast<const arrow::BinaryArray*>(&column)) {
        bytes += text->value_offset(last) - text->value_offset(first);
    } else if (const auto* list = dynamic_cast<const arrow::ListArray*>(&column)) {
        bytes += bytesIn(*list->values(), list->value_offset(first), list->value_offset(last));
    } else if (const auto* record = dynamic_cast<const arrow::StructArray*>(&column)) {
        for (const Array& field : record->fields()) {
            bytes += bytesIn(*field, first, last);
        }
    }
    return bytes;
}

/// The bytes of each row of some columns.
class Widths {
public:
    explicit Widths(const Arrays& columns)
    {
        for (const Array& column : columns) {
            m_rows = static_cast<std::uint32_t>(column->length());
            if (arrow::is_binary_like(column->type_id())) {
                m_texts.push_back(&asBinary(column));
            } else if (arrow::is_fixed_width(column->type_id())) {
                m_fixed += bytesIn(*column, 0, 1);
            } else {
                m_others.push_back(column.get());
            }
        }
    }

    std::int64_t at(std::uint32_t row) const
    {
        std::int64_t bytes = m_fixed;
        if (row != noRow) {
            for (const arrow::BinaryArray* column : m_texts) {
                bytes += column->value_length(row);
            }
            for (const arrow::Array* column : m_others) {
                bytes += bytesIn(*column, row, row + 1);
            }
        }
        return bytes;
    }

    std::int64_t widest() const
    {
        std::int64_t bytes = m_fixed;
        for (std::uint32_t row = 0; row < m_rows; ++row) {
            bytes = std::max(bytes, at(row));
        }
        return bytes;
    }

private:
    std::vector<const arrow::BinaryArray*> m_texts;
    std::vector<const arrow::Array*> m_others;
    std::int64_t m_fixed = 0;
    std::uint32_t m_rows = 0;
};

bool isEachRowOnce(Rows rows, const Array& column)
{
    return std::ranges::equal(rows,
                              std::views::iota(0U, static_cast<std::uint32_t>(column->length())));
}

} // namespace

Assembler::Assembler(const Matcher& matcher, const Selection& selection, Arrays held)
    : m_matcher(matcher)
    , m_selection(selection)
    , m_held(std::move(held))
    , m_heldColumns(m_held.begin(), m_held.end())
    , m_widestHeld(Widths(m_held).widest())
{
}

Assembler::HeldColumn::HeldColumn(const Array& column)
    : values(column)
{
    if (column->type_id() != arrow::Type::STRING) {
        return;
    }
    const auto encoded =
        valueOf(arrow::compute::DictionaryEncode(column)).array_as<arrow::DictionaryArray>();
    if (2 * encoded->dictionary()->length() < column->length()) {
        values = encoded->dictionary();
        for (const std::optional<int> code :
             dynamic_cast<const arrow::Int32Array&>(*encoded->indices())) {
            codes.push_back(code ? static_cast<std::uint32_t>(*code) : noRow);
        }
    }
}

Array Assembler::HeldColumn::take(Rows rows) const
{
    if (codes.empty()) {
        return skewscope::take(values, rows);
    }
    BulkVector<std::uint32_t> chosen(rows.size());
    std::ranges::transform(rows, chosen.begin(),
                           [&](std::uint32_t row) { return row == noRow ? noRow : codes[row]; });
    return skewscope::take(values, chosen);
}

// NOLINTBEGIN(performance-unnecessary-value-param): a coroutine outlives references
std::generator<Arrays> Assembler::piecesOf(Chunk chunk, KeyIds keys) const
{
    const auto rows = static_cast<std::uint32_t>(chunk.geometry.size());
    std::uint32_t atOnce = rows;
    for (std::uint32_t first = 0; first < rows;) {
        const std::uint32_t size = std::min(atOnce, rows - first);
        std::optional<Pairs> pairs =
            size == rows ? pairsOf(chunk.geometry, keys)
                         : pairsOf(chunk.geometry.select(std::views::iota(first, first + size)
                                                         | std::ranges::to<std::vector>()),
                                   keys.empty() ? Rows() : Rows(keys).subspan(first, size));
        if (!pairs) {
            atOnce = std::max(1U, size / 4);
            continue;
        }
        for (std::uint32_t& row : pairs->streamed) {
            row += first;
        }
        co_yield std::ranges::elements_of(gather(std::move(*pairs), chunk.columns));
        first += size;
    }
}

std::generator<Arrays> Assembler::lastPieces() const
{
    Pairs pairs{.held = m_matcher.rest()};
    pairs.streamed.assign(pairs.held.size(), noRow);
    Arrays none;
    for (const Column& column : columnsOf(m_selection, other(m_matcher.heldSide()))) {
        none.push_back(valueOf(arrow::MakeArrayOfNull(column.type, 1)));
    }
    return gather(std::move(pairs), std::move(none));
}

/// Nothing if there are too many to hold, unless they are all of one row.
std::optional<Assembler::Pairs> Assembler::pairsOf(const Batch& batch, Rows keys) const
{
    struct TooMany : std::exception {};
    Pairs found;
    try {
        m_matcher.match(batch, keys, [&](Rows streamed, Rows held) {
            if (found.held.size() > mostPairs && batch.size() > 1) {
                throw TooMany();
            }
            found.streamed.append_range(streamed);
            found.held.append_range(held);
        });
    } catch (const TooMany&) {
        return std::nullopt;
    }
    // A counting sort by the streamed row, and then each row's own partners.
    std::vector<std::uint32_t> ends(batch.size() + 1);
    for (const std::uint32_t row : found.streamed) {
        ++ends[row + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    Pairs sorted = found;
    for (const auto [streamed, held] : std::views::zip(found.streamed, found.held)) {
        sorted.streamed[ends[streamed]] = streamed;
        sorted.held[ends[streamed]++] = held;
    }
    for (std::uint32_t start = 0; const std::uint32_t end : ends) {
        if (end > start + 1) {
            std::sort(sorted.held.begin() + start, sorted.held.begin() + end);
        }
        start = end;
    }
    return sorted;
}

std::generator<Arrays> Assembler::gather(Pairs pairs, Arrays streamed) const
{
    const Widths streamedWidths(streamed);
    const Widths heldWidths(m_held);
    const std::int64_t widest = streamedWidths.widest() + m_widestHeld;
    for (std::size_t first = 0; first < pairs.held.size();) {
        std::size_t size = std::min(mostPieceRows, pairs.held.size() - first);
        if (widest * static_cast<std::int64_t>(size) > mostPieceBytes) {
            const std::size_t most = std::exchange(size, 0);
            for (std::int64_t bytes = 0; size < most && bytes < mostPieceBytes; ++size) {
                bytes += streamedWidths.at(pairs.streamed[first + size])
                         + heldWidths.at(pairs.held[first + size]);
            }
        }
        const Rows streamedRows = Rows(pairs.streamed).subspan(first, size);
        Arrays piece;
        auto nextHeld = m_heldColumns.begin();
        auto nextStreamed = streamed.begin();
        for (const Selected& selected : m_selection) {
            if (selected.side == m_matcher.heldSide()) {
                piece.push_back(nextHeld++->take(Rows(pairs.held).subspan(first, size)));
            } else {
                const Array& column = *nextStreamed++;
                piece.push_back(isEachRowOnce(streamedRows, column) ? column
                                                                    : take(column, streamedRows));
            }
        }
        co_yield std::move(piece);
        first += size;
    }
}
// NOLINTEND(performance-unnecessary-value-param)

} // namespace skewscope
