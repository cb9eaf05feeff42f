#include "core/study/memory.h"

#include "core/io/gdal.h"

#include <arrow/util/byte_size.h>

#include <numeric>
#include <ranges>

namespace skewscope {
namespace {

double rowBytes(const Batch& batch, const RowCost& cost)
{
    return batch.hasShapes() ? cost.shapeBytes : cost.pointBytes;
}

double sum(const auto& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0);
}

/// Down to one significant figure.
double rounded(double share)
{
    const double unit = std::pow(10, std::floor(std::log10(share)));
    return std::floor(share / unit) * unit;
}

} // namespace

double MemoryBudget::Need::estimate() const
{
    // The first rows may be the heaviest, so the file's size bounds what they stand for.
    constexpr double leastBytesOfVertex = 4;
    const auto rows = static_cast<double>(source->facts().rows);
    const double vertices = std::min(rows * static_cast<double>(firstBatch->storedVertices())
                                         / static_cast<double>(firstBatch->size() + 1),
                                     static_cast<double>(source->bytes()) / leastBytesOfVertex);
    return source->input().sample
           * (rows * rowBytes(*firstBatch, cost) + vertices * cost.vertexBytes);
}

MemoryBudget::MemoryBudget(const Reading& reading, std::vector<Need> needs)
    : m_available(available(reading))
    , m_needs(std::move(needs))
    , m_taken(m_needs.size())
    , m_rows(m_needs.size())
{
    const auto bytes =
        m_needs | std::views::transform(&Need::estimate) | std::ranges::to<std::vector>();
    if (!reading.box && sum(bytes) > m_available) {
        refuse(bytes);
    }
}

double MemoryBudget::available(const Reading& reading)
{
    constexpr double shareForRows = 0.8;
    return reading.memoryBytes ? static_cast<double>(*reading.memoryBytes)
                               : shareForRows * usableMemoryBytes();
}

Source::Consumer MemoryBudget::watcher(const Source& source)
{
    const auto own = static_cast<std::size_t>(std::ranges::find(m_needs, &source, &Need::source)
                                              - m_needs.begin());
    return [this, own](const Chunk& chunk) {
        const RowCost& cost = m_needs[own].cost;
        const auto rows = static_cast<double>(chunk.geometry.size());
        double bytes = rows * rowBytes(chunk.geometry, cost)
                       + static_cast<double>(chunk.geometry.storedVertices()) * cost.vertexBytes;
        for (const Array& column : chunk.columns) {
            bytes += 2 * static_cast<double>(arrow::util::TotalBufferSize(*column)); // and its copy
        }
        m_taken[own] += bytes;
        m_rows[own] += rows;
        if (sum(m_taken) <= m_available) {
            return;
        }
        std::vector<double> whole;
        for (const auto& [need, taken, seen] : std::views::zip(m_needs, m_taken, m_rows)) {
            const auto expected = static_cast<double>(need.source->expectedRows());
            whole.push_back(seen > 0 ? taken * std::max(1.0, expected / seen) : need.estimate());
        }
        refuse(whole);
    };
}

void MemoryBudget::refuse(const std::vector<double>& bytes) const
{
    // A sample of both inputs loses pairs twice over, so the smaller stays whole if it can.
    const double room = 0.9 * m_available;
    const double largest = std::ranges::max(bytes);
    const double others = sum(bytes) - largest;
    const bool samplesOne = others < 0.8 * room;
    const double share = samplesOne ? (room - others) / largest : room / sum(bytes);
    Names names;
    Names options;
    for (const auto& [need, own] : std::views::zip(m_needs, bytes)) {
        names.push_back(need.source->input().name());
        if (!samplesOne || own == largest) {
            options.push_back(std::format("{} {:g}", need.source->parts().option("sample"),
                                          rounded(share * need.source->input().sample)));
        }
    }
    throw Error("holding {} would take about {} of memory, and {} can be used; take a sample with "
                "{}, or one region with --box",
                joinWords(names, " and "), formatBytes(sum(bytes)), formatBytes(m_available),
                joinWords(options, " and "));
}

} // namespace skewscope
