#include "core/demo/tables.h"

#include "core/geometry/wkb_writer.h"
#include "core/io/arrays.h"

#include <arrow/array/builder_primitive.h>

#include <numbers>
#include <numeric>
#include <ranges>

namespace skewscope {
namespace {

constexpr std::uint64_t rowGroupRows = 1 << 17;

template <typename Builder, typename ValueOf>
std::shared_ptr<arrow::Array> column(const std::shared_ptr<arrow::DataType>& type, std::size_t rows,
                                     const ValueOf& valueOf)
{
    Builder builder(type, arrow::default_memory_pool());
    for (std::size_t row = 0; row < rows; ++row) {
        check(builder.Append(valueOf(row)));
    }
    return skewscope::valueOf(builder.Finish());
}

/// With `add(writer, row)` for each row.
template <typename Add>
Array geometries(std::size_t rows, const Add& add)
{
    WkbWriter writer;
    return makeBinary(arrow::binary(), static_cast<std::int64_t>(rows), [&](std::int64_t row) {
        writer.clear();
        add(writer, static_cast<std::size_t>(row));
        return asText(writer.bytes());
    });
}

void start(RowFile& file, Columns attributes)
{
    attributes.push_back({"geometry", arrow::binary(), true, Space{Crs::wgs84().definition()}});
    file.start({attributes, attributes.size() - 1});
}

/// Draws a town by population, then a heavy-tailed step from it that grows with its size.
class EventCloud {
public:
    explicit EventCloud(std::span<const Town> towns)
        : m_towns(towns)
        , m_peopleUpTo(towns.size())
    {
        std::transform_inclusive_scan(towns.begin(), towns.end(), m_peopleUpTo.begin(), std::plus(),
                                      [](const Town& town) { return town.population; });
    }

    Point draw(Random& random) const
    {
        const auto chosen =
            std::ranges::lower_bound(m_peopleUpTo, random.share() * m_peopleUpTo.back());
        const Town& town = m_towns[static_cast<std::size_t>(chosen - m_peopleUpTo.begin())];
        constexpr double farthestKm = 150;
        const double spreadKm = 4 + 0.004 * std::sqrt(town.population);
        const double leastShare = 1 / (1 + farthestKm * farthestKm / (spreadKm * spreadKm));
        const double degrees =
            spreadKm * std::sqrt(1 / random.between(leastShare, 1) - 1) / kmPerDegree;
        const double bearing = 2 * std::numbers::pi * random.share();
        const double east =
            degrees * std::sin(bearing) / std::cos(town.position.y * std::numbers::pi / 180);
        return {std::min(180.0, town.position.x + east),
                town.position.y + degrees * std::cos(bearing)};
    }

private:
    std::span<const Town> m_towns;
    std::vector<double> m_peopleUpTo;
};

} // namespace

void writeEvents(RowFile& file, const Russia& russia, std::uint64_t count, Random random,
                 const Progress& progress, const std::function<void(const Batch&)>& see)
{
    constexpr std::uint64_t eventsPerSubscriber = 200;
    constexpr std::uint64_t dayMillis = 86'400'000;
    constexpr std::uint64_t dayStart = 20'000 * dayMillis;
    const auto subscriber = [&](std::size_t /*row*/) {
        return static_cast<std::int64_t>(
            Random(random.below(count / eventsPerSubscriber + 1)).bits());
    };
    const auto time = [&](std::size_t /*row*/) {
        return static_cast<std::int64_t>(dayStart + random.below(dayMillis));
    };
    const auto timeType = arrow::timestamp(arrow::TimeUnit::MILLI, "UTC");

    Step step(progress, "Making the demo's events", count);
    const EventCloud cloud(russia.towns);
    start(file, {{"subscriber", arrow::int64()}, {"time", timeType}});
    for (std::uint64_t written = 0; written < count; written += rowGroupRows) {
        const std::size_t rows = std::min(rowGroupRows, count - written);
        Batch drawn;
        while (drawn.size() < rows) {
            drawn.addPoint(cloud.draw(random));
        }
        if (see) {
            see(drawn);
        }
        const Array points = geometries(rows, [&](WkbWriter& writer, std::size_t row) {
            writer.addPoint(drawn.points()[row]);
        });
        file.prepare({column<arrow::Int64Builder>(arrow::int64(), rows, subscriber),
                      column<arrow::TimestampBuilder>(timeType, rows, time), points})();
        step.advance(rows);
    }
}

void writeRectangles(RowFile& file, const Russia& russia, std::vector<Rectangle> rectangles,
                     Random& random, const Progress& progress)
{
    Step step(progress, "Making the demo's rectangles", rectangles.size());
    for (std::size_t rest = rectangles.size(); rest > 1; --rest) {
        std::swap(rectangles[rest - 1], rectangles[random.below(rest)]);
    }
    std::vector<std::string> regions;
    for (const Town& town : russia.towns) {
        constexpr double leastRegionalCentre = 200'000;
        regions.push_back(
            russia.towns[nearestTown(russia.towns, town.position, leastRegionalCentre)].name
            + " region");
    }

    start(file, {{"id", arrow::int64()}, {"region", arrow::utf8()}, {"district", arrow::utf8()}});
    std::int64_t id = 0;
    for (const std::span<const Rectangle> group : rectangles | std::views::chunk(rowGroupRows)) {
        const Array boxes = geometries(group.size(), [&](WkbWriter& writer, std::size_t row) {
            writer.addRectangle(group[row].box);
        });
        file.prepare({column<arrow::Int64Builder>(arrow::int64(), group.size(),
                                                  [&](std::size_t /*row*/) { return id++; }),
                      column<arrow::StringBuilder>(
                          arrow::utf8(), group.size(),
                          [&](std::size_t row) { return regions[group[row].town]; }),
                      column<arrow::StringBuilder>(arrow::utf8(), group.size(),
                                                   [&](std::size_t row) {
                                                       return russia.towns[group[row].town].name
                                                              + " district";
                                                   }),
                      boxes})();
        step.advance(group.size());
    }
}

} // namespace skewscope
