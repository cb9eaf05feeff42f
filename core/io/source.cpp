#include "core/io/source.h"

#include "core/base/parallel.h"
#include "core/base/pipeline.h"
#include "core/base/random.h"
#include "core/io/arrays.h"
#include "core/io/read/type_guess.h"
#include "core/io/source_pass.h"

#include <arrow/array/concatenate.h>
#include <arrow/array/util.h>
#include <arrow/type_traits.h>
#include <arrow/util/byte_size.h>

#include <map>
#include <ranges>

namespace skewscope {
namespace {

Array concatenated(const Arrays& pieces, const Column& column)
{
    if (pieces.empty()) {
        return valueOf(arrow::MakeEmptyArray(column.type));
    }
    arrow::Result<Array> whole = arrow::Concatenate(pieces);
    if (whole.status().IsInvalid()) {
        throw Error("column {} has more than 2 GB, which is too much to hold; leave it out with "
                    "--columns, or take a sample with --*sample",
                    quote(column.name));
    }
    return valueOf(std::move(whole));
}

} // namespace

Source Source::open(const Input& input, const Progress& progress, const Reading& reading,
                    std::optional<Side> side)
{
    Source source;
    source.m_input = input;
    source.m_parts = std::make_shared<Parts>(input, reading.encoding, side, progress);
    source.m_skipsBadRows = reading.skipBadRows;
    // The two sides of a join of an input with itself get samples of their own.
    source.m_sampleKey = Random(2 * reading.sampleSeed + (side == Side::Right ? 1 : 0)).bits();
    if (const std::string& crs = input.crs.empty() ? source.facts().geometry.crs : input.crs;
        !crs.empty()) {
        source.parts().naming(input.path, [&] { source.m_crs.emplace(crs); });
    }
    return source;
}

Source Source::sibling(const std::filesystem::path& path, const Progress& progress) const
{
    Source source = *this;
    source.m_input.path = path;
    source.m_parts = std::make_shared<Parts>(source.m_input, "", std::nullopt, progress);
    return source;
}

std::uint64_t Source::bytes() const
{
    std::uint64_t bytes = 0;
    for (const Parts::Part& part : parts().all()) {
        bytes += part.file.bytes;
    }
    return bytes;
}

std::uint64_t Source::expectedRows() const
{
    return static_cast<std::uint64_t>(static_cast<double>(facts().rows) * m_input.sample);
}

Columns Source::columns(const Progress& progress) const
{
    Columns columns = parts().columns(progress);
    const Names& geometry = facts().geometry.columns;
    // As in Spark, a directory's value stands in place of a column of the same name.
    std::erase_if(columns, [&](const Column& column) {
        return std::ranges::contains(parts().keys(), column.name);
    });
    for (const std::string& key : parts().keys()) {
        columns.push_back({key});
    }
    const auto own = std::ranges::find(columns, geometry.front(), &Column::name);
    if (geometry.size() == 1 && own != columns.end()) {
        *own = {own->name, arrow::binary(), true};
    } else {
        columns.push_back({unusedName(namesOf(columns), "geometry"), arrow::binary(), true});
    }
    return columns;
}

Columns Source::typed(Columns columns, const Progress& progress) const
{
    const auto isKey = [&](const Column& column) {
        return std::ranges::contains(parts().keys(), column.name);
    };
    const auto inFiles =
        columns
        | std::views::filter([&](const Column& column) { return !column.type && !isKey(column); })
        | std::ranges::to<Columns>();
    std::map<std::string, TypeGuess> guesses;
    std::mutex mutex;
    const auto guess = [&](const Chunk& chunk) {
        const Table& table = *parts().all()[chunk.origin.first.part].table;
        for (const auto& [column, text] : std::views::zip(inFiles, chunk.columns)) {
            TypeGuess some;
            some.see(text, table.facts.geometry.hasDecimalCommas);
            const std::scoped_lock lock(mutex);
            guesses[column.name].add(some);
        }
    };
    if (!inFiles.empty()) {
        unfiltered().read(guess, progress, inFiles);
    }
    for (std::size_t key = 0; key < parts().keys().size(); ++key) {
        guesses[parts().keys()[key]].see(
            makeBinary(arrow::utf8(), std::ssize(parts().all()),
                       [&](std::int64_t part) -> auto& {
                           return parts().all()[static_cast<std::size_t>(part)].file.values[key];
                       }),
            false);
    }
    for (Column& column : columns) {
        if (!column.type) {
            guesses[column.name].apply(
                column, std::ranges::contains(facts().geometry.columns, column.name));
        }
    }
    return columns;
}

void Source::adjust(std::function<void(Batch&)> change)
{
    m_changes.push_back(std::move(change));
}

Skipped Source::read(const Consumer& consume, const Progress& progress,
                     const Columns& columns) const
{
    Pass pass(*this, columns, progress);
    forEachIsolated(pass.stretches(), [&](std::size_t stretch) {
        Table::Cursor cursor = pass.open(stretch);
        runPipeline(cursor, [&](Table::Pending& pending) {
            if (Chunk chunk = pending(); chunk.geometry.size() > 0) {
                consume(chunk);
            }
        });
    });
    return pass.finish();
}

Skipped Source::readInOrder(const OrderedConsumer& consume, const Progress& progress,
                            const Columns& columns) const
{
    Pass pass(*this, columns, progress);
    Table::Cursor cursor;
    std::size_t opened = 0;
    const auto next = [&] {
        Table::Pending pending = cursor ? cursor() : nullptr;
        while (!pending && opened < pass.stretches()) {
            cursor = pass.open(opened++);
            pending = cursor();
        }
        return pending;
    };
    runOrderedPipeline(next, [&](Table::Pending& pending) {
        Chunk chunk = pending();
        return consume(chunk);
    });
    return pass.finish();
}

Loaded Source::load(const Progress& progress, const Columns& columns, const Consumer& watch) const
{
    std::mutex mutex;
    std::map<RowId, Chunk> byPlace;
    std::uint64_t rows = 0;
    const auto keep = [&](Chunk& chunk) {
        if (watch) {
            watch(chunk);
        }
        Chunk exact = chunk; // without the reader's spare capacity
        const std::scoped_lock lock(mutex);
        rows += exact.geometry.size();
        if (rows > Dataset::mostRows) {
            throw Error("{}: it has more than {} rows; take a sample with {}",
                        oneLine(m_input.path.string()), formatCount(Dataset::mostRows),
                        parts().option("sample"));
        }
        byPlace.emplace(chunk.origin.first, std::move(exact));
    };
    Source watched = *this;
    RowTotals all;
    std::uint64_t dropped = 0;
    if (m_input.sample < 1) {
        watched.m_beforeSampling = [&](const Chunk& chunk) {
            RowTotals some;
            some.add(chunk.geometry);
            const std::scoped_lock lock(mutex);
            all.add(some);
            dropped += chunk.dropped.size();
        };
    }
    Loaded loaded{.skipped = watched.read(keep, progress, columns)};
    if (m_input.sample < 1) {
        loaded.allRows = all.rows() - dropped;
        loaded.allBounds = isAdjusted() ? std::nullopt : std::optional(all.bounds);
    }

    std::vector<Batch> batches;
    std::vector<Origin> origins;
    std::vector<Arrays> pieces(columns.size());
    for (Chunk& chunk : byPlace | std::views::values) {
        batches.push_back(std::move(chunk.geometry));
        origins.push_back(std::move(chunk.origin));
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            pieces[i].push_back(std::move(chunk.columns[i]));
        }
    }
    loaded.rows = Dataset(std::move(batches), std::move(origins));
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        progress.check();
        loaded.columns.push_back(parts().naming(
            m_input.path, [&] { return concatenated(std::exchange(pieces[i], {}), columns[i]); }));
    }
    return loaded;
}

Dataset Source::glimpse(std::size_t chunks, const Progress& progress) const
{
    constexpr std::size_t mostStretches = 12;
    const Columns none;
    Pass pass(*this, none, progress);
    std::vector<std::vector<Batch>> batches(std::min(pass.stretches(), mostStretches));
    forEachInParallel(batches.size(), [&](std::size_t i) {
        Table::Cursor cursor = pass.open(i * pass.stretches() / batches.size());
        for (std::size_t left = chunkCount(chunks, batches.size()); left > 0; --left) {
            Table::Pending pending = cursor();
            if (!pending) {
                break;
            }
            if (Chunk chunk = pending(); chunk.geometry.size() > 0) {
                batches[i].push_back(std::move(chunk.geometry));
            }
        }
    });
    return Dataset(batches | std::views::join | std::views::as_rvalue
                   | std::ranges::to<std::vector>());
}

RowWidth Source::rowWidth(const Progress& progress) const
{
    const Parts::Part& part = *std::ranges::max_element(
        parts().all(), {}, [](const Parts::Part& one) { return one.file.bytes; });
    const Names& geometry = facts().geometry.columns;
    Table::Request request{.columns = geometry,
                           .reject = [](std::uint64_t /*row*/, std::string_view /*reason*/) {},
                           .progress = progress.silent()};
    RowWidth width{static_cast<std::uint32_t>(parts().keys().size())};
    try {
        for (const Column& column : part.table->columns(request.progress)) {
            if (!std::ranges::contains(geometry, column.name)) {
                request.columns.push_back(column.name);
                ++width.columns;
            }
        }
        Table::Cursor cursor = part.table->stretches() > 0 ? part.table->read(0, request) : nullptr;
        Table::Pending first = cursor ? cursor() : nullptr;
        const Chunk chunk = first ? first() : Chunk();
        for (const Array& array : chunk.columns | std::views::drop(geometry.size())) {
            if (!arrow::is_fixed_width(array->type_id()) && array->length() > 0) {
                width.bytes +=
                    static_cast<double>(valueOf(arrow::util::ReferencedBufferSize(*array)))
                    / static_cast<double>(array->length());
            }
        }
    } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch)
        // A column that cannot be read matters only to whoever asks for it, and is told to them.
    }
    width.bytes += RowWidth::columnBytes * width.columns;
    return width;
}

RowTotals Source::totals(const Progress& progress) const
{
    std::mutex mutex;
    RowTotals all;
    read(
        [&](const Chunk& chunk) {
            RowTotals some;
            some.add(chunk.geometry);
            const std::scoped_lock lock(mutex);
            all.add(some);
        },
        progress);
    return all;
}

Batch Source::firstBatch(const Progress& progress) const
{
    const Source whole = unfiltered();
    const Columns none;
    const Progress silent = progress.silent();
    Pass pass(whole, none, silent);
    for (std::size_t stretch = 0; stretch < pass.stretches(); ++stretch) {
        Table::Cursor cursor = pass.open(stretch);
        while (Table::Pending pending = cursor()) {
            if (Chunk chunk = pending(); !std::ranges::all_of(chunk.geometry.kinds(), isBlank)) {
                return std::move(chunk.geometry);
            }
        }
    }
    return {};
}

Source Source::unfiltered() const
{
    Source source = *this;
    source.m_input.sample = 1;
    source.m_box.reset();
    source.m_range.reset();
    source.m_changes.clear();
    return source;
}

} // namespace skewscope
