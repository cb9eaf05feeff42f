#include "core/workload/curve_sort.h"

#include "core/base/parallel.h"
#include "core/geometry/lattice.h"
#include "core/partition/cell.h"

#include <bit>

namespace skewscope {
namespace {

constexpr std::uint32_t curveBits = 6;
constexpr std::uint32_t curveSide = 1U << curveBits;
constexpr std::uint32_t sizeClasses = 16;
constexpr std::size_t chunkItems = std::size_t{1} << 17;

/// As many as a leaf holds, whose order does not matter.
template <typename Item>
constexpr std::size_t fewItems =
    std::is_same_v<Item, Point> ? WeightedPoints::leafItems : WeightedBoxes::leafItems;

/// Only freak data gets this deep, and it is then slower to sum but still right.
constexpr int deepest = 12;

/// Each tile's place along the curve.
constexpr auto curve = [] {
    std::array<std::uint16_t, std::size_t{curveSide} * curveSide> places{};
    for (std::uint32_t tile = 0; tile < places.size(); ++tile) {
        std::uint32_t x = tile % curveSide;
        std::uint32_t y = tile / curveSide;
        std::uint32_t place = 0;
        for (std::uint32_t half = curveSide / 2; half > 0; half /= 2) {
            const bool east = (x & half) != 0;
            const bool north = (y & half) != 0;
            place = place * 4 + (east ? 2U : 0U) + (east != north ? 1U : 0U);
            if (!north) {
                x = east ? ~x : x;
                y = east ? ~y : y;
                std::swap(x, y);
            }
        }
        places[tile] = static_cast<std::uint16_t>(place);
    }
    return places;
}();

Point centreOf(Point point)
{
    return point;
}

Point centreOf(const WeightedBox& item)
{
    return item.box.centre();
}

/// Sorts items into buckets along one curve over `extent`.
class CurveBuckets {
public:
    CurveBuckets(const Box& extent, std::size_t items)
        : m_lattice(squareOver(extent), curveSide, curveSide)
        , m_shift(2
                  * (curveBits
                     - std::clamp(static_cast<std::uint32_t>(std::bit_width(items / 2)) / 2, 1U,
                                  curveBits)))
    {
    }

    std::size_t count() const { return curve.size() >> m_shift; }

    template <typename Item>
    std::size_t operator()(const Item& item) const
    {
        return static_cast<std::size_t>(curve[m_lattice.tile(centreOf(item))]) >> m_shift;
    }

private:
    static Box squareOver(const Box& box)
    {
        const double side = std::max(box.width(), box.height());
        return {box.minX, box.minY, box.minX + side, box.minY + side};
    }

    Lattice m_lattice;
    std::uint32_t m_shift;
};

/// Sorts boxes into buckets that are each a quarter as long as the one before.
class SizeBuckets {
public:
    explicit SizeBuckets(const Box& extent)
        : m_largest(exponentOf(extent))
    {
    }

    static std::size_t count() { return sizeClasses; }

    std::size_t operator()(const WeightedBox& item) const
    {
        return std::min<std::size_t>((m_largest - exponentOf(item.box)) / 2, sizeClasses - 1);
    }

private:
    static std::size_t exponentOf(const Box& box)
    {
        return std::bit_cast<std::uint64_t>(std::abs(std::max(box.width(), box.height()))) >> 52U;
    }

    std::size_t m_largest;
};

/// A counting sort. `source(chunk, visit)` calls `visit(item)` for each item of a chunk, and is
/// run twice. Gives the buckets of `sorted` that are worth sorting further.
template <typename Item, typename Source, typename Buckets>
std::vector<std::span<Item>> scatter(std::size_t chunks, const Source& source,
                                     const Buckets& buckets, std::span<Item> sorted,
                                     const Progress& progress)
{
    const std::size_t count = buckets.count();
    std::vector<std::uint32_t> next(chunks * count);
    forEachInParallel(chunks, [&](std::size_t chunk) {
        progress.check();
        source(chunk,
               [buckets, own = &next[chunk * count]](const Item& item) { ++own[buckets(item)]; });
    });
    std::vector<std::span<Item>> large;
    std::uint32_t placed = 0;
    for (std::size_t bucket = 0; bucket < count; ++bucket) {
        const std::uint32_t first = placed;
        for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
            placed += std::exchange(next[chunk * count + bucket], placed);
        }
        if (placed - first > fewItems<Item>) {
            large.push_back(sorted.subspan(first, placed - first));
        }
    }
    forEachInParallel(chunks, [&](std::size_t chunk) {
        progress.check();
        source(chunk, [buckets, sorted, own = &next[chunk * count]](const Item& item) {
            sorted[own[buckets(item)]++] = item;
        });
    });
    return large;
}

template <typename Item, typename Buckets>
std::vector<std::span<Item>> scatter(std::span<const Item> items, const Buckets& buckets,
                                     std::span<Item> sorted, const Progress& progress)
{
    const auto source = [&](std::size_t chunk, const auto& visit) {
        std::ranges::for_each(
            items.subspan(chunk * chunkItems,
                          std::min(chunkItems, items.size() - chunk * chunkItems)),
            visit);
    };
    return scatter(chunkCount(items.size(), chunkItems), source, buckets, sorted, progress);
}

/// Sorts each bucket along a curve of its own, and so on down.
template <typename Item>
// NOLINTNEXTLINE(misc-no-recursion): bounded by `deepest`
void sortBuckets(const std::vector<std::span<Item>>& buckets, int depth, Step& step,
                 const Progress& progress)
{
    // NOLINTNEXTLINE(misc-no-recursion)
    const auto sortBucket = [&](std::size_t number) {
        const std::span<Item> items = buckets[number];
        BulkVector<Item> copy(items.size());
        std::vector<Box> extents(chunkCount(items.size(), chunkItems));
        forChunksInParallel(items.size(), chunkItems, [&](std::size_t first, std::size_t last) {
            progress.check();
            Box extent;
            for (std::size_t i = first; i < last; ++i) {
                copy[i] = items[i];
                extent.include(Box::at(centreOf(items[i])));
            }
            extents[first / chunkItems] = extent;
        });
        Box extent;
        std::ranges::for_each(extents, [&](const Box& box) { extent.include(box); });
        if (extent.min() != extent.max() && depth < deepest) {
            const auto finer =
                scatter<Item>(copy, CurveBuckets(extent, items.size()), items, progress);
            copy = BulkVector<Item>();
            sortBuckets(finer, depth + 1, step, progress);
        }
        if (depth == 0) {
            step.advance(items.size());
        }
    };
    if (!buckets.empty()) {
        forEachInParallel(buckets.size(), sortBucket);
    }
}

/// `itemOf(batch, row in it, row in the dataset)` makes an item.
template <typename Item, typename Buckets, typename ItemOf>
BulkVector<Item> sortedRows(const Dataset& dataset, const Buckets& buckets, const ItemOf& itemOf,
                            const Progress& progress)
{
    constexpr std::size_t chunkBatches = chunkItems / Batch::usualRows;
    const std::span<const Batch> batches = dataset.batches();
    const auto source = [&](std::size_t chunk, const auto& visit) {
        for (std::size_t i = chunk * chunkBatches;
             i < std::min(batches.size(), (chunk + 1) * chunkBatches); ++i) {
            const Batch& batch = batches[i];
            for (std::size_t row = 0; row < batch.size(); ++row) {
                if (!isBlank(batch.kind(row))) {
                    visit(itemOf(batch, row, dataset.firstRow(i) + row));
                }
            }
        }
    };
    BulkVector<Item> items(dataset.size() - dataset.totals().blanks());
    Step step(progress, "Sorting", items.size());
    sortBuckets(
        scatter<Item>(chunkCount(batches.size(), chunkBatches), source, buckets, items, progress),
        0, step, progress);
    return items;
}

} // namespace

WeightedPoints sortedPoints(const Dataset& dataset, const Progress& progress)
{
    const auto itemOf = [](const Batch& batch, std::size_t row, std::size_t /*number*/) {
        return batch.points()[row];
    };
    return WeightedPoints(sortedRows<Point>(
        dataset, CurveBuckets(dataset.totals().bounds, dataset.size()), itemOf, progress));
}

WeightedBoxes sortedBoxes(const Dataset& dataset, const Dataset& shapes, const Progress& progress)
{
    const auto itemOf = [&](const Batch& batch, std::size_t row, std::size_t number) {
        const Box box = batch.box(row);
        return WeightedBox{box,
                           asQuadBox(box).max(),
                           {},
                           static_cast<std::uint32_t>(number),
                           batch.kind(row) == Kind::Point,
                           static_cast<std::uint32_t>(shapes[number].vertexCount()) & 0x7fffffffU};
    };
    return WeightedBoxes(
        sortedRows<WeightedBox>(dataset, SizeBuckets(dataset.totals().bounds), itemOf, progress));
}

WeightedBoxes sortedBoxes(std::span<const WeightedBox> boxes, const Progress& progress)
{
    Box extent;
    for (const WeightedBox& item : boxes) {
        extent.include(item.box);
    }
    BulkVector<WeightedBox> items(boxes.size());
    Step step(progress, "Sorting", items.size());
    sortBuckets(scatter<WeightedBox>(boxes, SizeBuckets(extent), items, progress), 0, step,
                progress);
    return WeightedBoxes(std::move(items));
}

} // namespace skewscope
