#include "core/io/source_pass.h"

#include "core/base/random.h"
#include "core/io/arrays.h"
#include "core/io/read/geometry_decoder.h"
#include "core/io/read/text_window.h"
#include "core/io/read/type_guess.h"

#include <numeric>

namespace skewscope {
namespace {

void checkUtf8(const Array& text, const Column& column, const Origin& origin)
{
    const arrow::BinaryArray& values = asBinary(text);
    for (std::int64_t row = 0; row < values.length(); ++row) {
        const std::string_view value = values.GetView(row);
        if (std::ranges::any_of(value, [](unsigned char byte) { return byte > 0x7f; })
            && !isUtf8(value)) {
            throw Error("row {}: the text in column {} is not UTF-8; {}",
                        formatCount(origin[static_cast<std::size_t>(row)].row + 1),
                        quote(column.name), howToNameEncoding);
        }
    }
}

} // namespace

Source::Pass::Pass(const Source& source, const Columns& columns, const Progress& progress)
    : m_source(source)
    , m_columns(columns)
    , m_step(progress, "Reading " + source.m_input.name(), source.facts().rows)
{
    Names names = source.facts().geometry.columns;
    for (const Column& column : columns) {
        if (!isUtf8(column.name)) {
            source.parts().naming(source.m_input.path, [] {
                throw Error("the names of its columns are not UTF-8; {}", howToNameEncoding);
            });
        }
        if (!column.isGeometry && !std::ranges::contains(source.parts().keys(), column.name)) {
            names.push_back(column.name);
        }
    }
    for (std::uint32_t part = 0; part < source.parts().all().size(); ++part) {
        m_requests.push_back(
            {names, columns.empty(),
             [this, part](std::uint64_t row, std::string_view why) { reject({part, row}, why); },
             progress.silent()});
        for (std::size_t i = 0; i < source.parts().all()[part].table->stretches(); ++i) {
            m_stretches.push_back({part, i});
        }
    }
}

Table::Cursor Source::Pass::open(std::size_t stretch)
{
    const auto [number, within] = m_stretches[stretch];
    const Parts& parts = m_source.parts();
    const Parts::Part& part = parts.all()[number];
    Table::Cursor cursor =
        parts.naming(part.file.path, [&] { return part.table->read(within, m_requests[number]); });
    return [this, &parts, &part, number, own = std::move(cursor)]() mutable -> Table::Pending {
        Table::Pending pending = parts.naming(part.file.path, [&] { return own(); });
        if (!pending) {
            return {};
        }
        return [this, &parts, &part, number, raw = std::move(pending)]() mutable {
            return parts.naming(part.file.path, [&] {
                Chunk chunk = raw();
                complete(chunk, number);
                return chunk;
            });
        };
    };
}

Skipped Source::Pass::finish()
{
    if (m_hasRows && !m_hasGeometry) {
        throw Error("{}: it has no geometry: that of every row is null{}",
                    oneLine(m_source.m_input.path.string()),
                    m_skipped.rows.count > 0 ? " or cannot be read" : "");
    }
    return m_skipped;
}

void Source::Pass::complete(Chunk& chunk, std::uint32_t part)
{
    chunk.origin.first.part = part;
    const GeometryLayout& layout = m_source.parts().all()[part].table->facts.geometry;
    if (!chunk.columns.empty()) {
        const Array wkb =
            GeometryDecoder(layout, chunk, m_requests[part].reject)
                .addAll({chunk.columns.begin(), chunk.columns.begin() + std::ssize(layout.columns)},
                        std::ranges::any_of(m_columns, &Column::isGeometry));
        chunk.columns = wantedColumns(chunk, wkb);
    }
    const std::span<const Kind> kinds = chunk.geometry.kinds();
    m_step.advance(kinds.size());
    if (!m_hasGeometry && kinds.size() > chunk.dropped.size()) {
        m_hasRows = true;
        if (std::ranges::any_of(kinds, [](Kind kind) { return kind != Kind::Null; })) {
            m_hasGeometry = true;
        }
    }
    if (m_source.m_beforeSampling) {
        m_source.m_beforeSampling(chunk);
    }
    dropUnwanted(chunk);
    for (const auto& change : m_source.m_changes) {
        change(chunk.geometry);
    }
    dropMisplaced(chunk);
    parseText(chunk);
}

Arrays Source::Pass::wantedColumns(const Chunk& chunk, const Array& wkb) const
{
    const Names& keys = m_source.parts().keys();
    const Folder::File& file = m_source.parts().all()[chunk.origin.first.part].file;
    auto stored = chunk.columns.begin() + std::ssize(m_source.facts().geometry.columns);
    Arrays arrays;
    for (const Column& column : m_columns) {
        if (column.isGeometry) {
            arrays.push_back(cast(wkb, arrow::binary()));
        } else if (const auto key = std::ranges::find(keys, column.name); key != keys.end()) {
            const auto& value = *(file.values.begin() + (key - keys.begin()));
            arrays.push_back(makeBinary(arrow::utf8(), std::ssize(chunk.geometry),
                                        [&](std::int64_t /*row*/) -> auto& { return value; }));
        } else {
            arrays.push_back(*stored++);
        }
    }
    return arrays;
}

void Source::Pass::dropUnwanted(Chunk& chunk) const
{
    const double share = m_source.m_input.sample;
    if (chunk.dropped.empty() && share == 1) {
        return;
    }
    std::ranges::sort(chunk.dropped);
    const std::uint64_t key = Random(m_source.m_sampleKey + chunk.origin.first.part).bits();
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < chunk.geometry.size(); ++row) {
        // By the row's number alone, so that neither threads nor chunks change the sample.
        if (Random(key + chunk.origin[row].row).share() <= share
            && !std::ranges::binary_search(chunk.dropped, row)) {
            rows.push_back(row);
        }
    }
    chunk.keepOnly(rows);
}

void Source::Pass::dropMisplaced(Chunk& chunk)
{
    const std::optional<Box>& wanted = m_source.m_box;
    const auto& range = m_source.m_range;
    if (!wanted && !range) {
        return;
    }
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < chunk.geometry.size(); ++row) {
        const Box box = chunk.geometry.box(row);
        if (wanted && !wanted->meets(box)) {
            continue;
        }
        if (range && !range->first.covers(box) && !box.isEmpty()) {
            reject(chunk.origin[row], std::format("it lies near ({:.8g}, {:.8g}), but {}",
                                                  box.centre().x, box.centre().y, range->second));
        } else {
            rows.push_back(row);
        }
    }
    chunk.keepOnly(rows);
}

void Source::Pass::parseText(Chunk& chunk) const
{
    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        Array& array = chunk.columns[i];
        const Column& column = m_columns[i];
        if (array->type_id() == arrow::Type::NA) {
            array = cast(array, column.type); // which other parts have shown
        }
        if (!column.type || array->type_id() != arrow::Type::STRING) {
            continue;
        }
        array = parseColumn(array, column);
        if (m_source.facts().hasForeignText && array->type_id() == arrow::Type::STRING) {
            checkUtf8(array, column, chunk.origin);
        }
    }
}

void Source::Pass::reject(RowId row, std::string_view reason)
{
    if (!m_source.m_skipsBadRows) {
        throw Error("row {}: {}; to leave out and count such rows, use --skip-bad-rows",
                    formatCount(row.row + 1), reason);
    }
    const std::scoped_lock lock(m_mutex);
    m_skipped.rows.add(row, {});
    if (m_skipped.rows.examples.front().id == row) {
        m_skipped.firstReason = m_source.parts().withOptions(reason);
    }
}

} // namespace skewscope
