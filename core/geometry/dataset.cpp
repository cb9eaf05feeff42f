#include "core/geometry/dataset.h"

#include "core/base/parallel.h"

#include <numeric>

namespace skewscope {

void RowTotals::add(const Batch& batch)
{
    Box box;
    for (std::size_t row = 0; row < batch.size(); ++row) {
        box.include(batch.box(row));
    }
    bounds.include(box);

    const auto points = static_cast<std::size_t>(std::ranges::count(batch.kinds(), Kind::Point));
    byKind[static_cast<std::size_t>(Kind::Point)] += points;
    vertices += points;
    if (points == batch.size()) {
        return;
    }
    for (std::size_t row = 0; row < batch.size(); ++row) {
        if (batch.kind(row) != Kind::Point) {
            ++byKind[static_cast<std::size_t>(batch.kind(row))];
            vertices += batch.vertexCount(row);
        }
    }
}

void RowTotals::add(const RowTotals& totals)
{
    std::ranges::transform(byKind, totals.byKind, byKind.begin(), std::plus());
    vertices += totals.vertices;
    bounds.include(totals.bounds);
}

std::uint64_t RowTotals::rows() const
{
    return std::reduce(byKind.begin(), byKind.end());
}

std::uint64_t RowTotals::blanks() const
{
    return count(Kind::Null) + count(Kind::Empty) + count(Kind::NotFinite);
}

std::map<std::string, std::uint64_t> RowTotals::byType() const
{
    std::map<std::string, std::uint64_t> types{
        {"Point", count(Kind::Point)},
        {"LineString", count(Kind::LineString)},
        {"Polygon", count(Kind::Polygon) + count(Kind::Rectangle)},
        {"MultiPoint", count(Kind::MultiPoint)},
        {"MultiLineString", count(Kind::MultiLineString)},
        {"MultiPolygon", count(Kind::MultiPolygon)},
        {"GeometryCollection", count(Kind::Collection)}};
    std::erase_if(types, [](const auto& type) { return type.second == 0; });
    return types;
}

Dataset::Dataset(std::vector<Batch> batches, std::vector<Origin> origins)
    : m_batches(std::move(batches))
    , m_origins(std::move(origins))
{
    std::vector<RowTotals> totals(m_batches.size());
    forEachInParallel(m_batches.size(), [&](std::size_t i) { totals[i].add(m_batches[i]); });
    for (std::uint32_t i = 0; i < m_batches.size(); ++i) {
        m_totals.add(totals[i]);
        if (i == m_origins.size()) {
            m_origins.push_back({.first = {0, size()}});
        }
        m_firstRows.push_back(size() + m_batches[i].size());
        m_batchOfStride.resize(chunkCount(size(), Batch::usualRows), i);
    }
}

Geometry Dataset::operator[](std::size_t row) const
{
    std::size_t batch = m_batchOfStride[row / Batch::usualRows];
    while (m_firstRows[batch + 1] <= row) {
        ++batch;
    }
    return {&m_batches[batch], static_cast<std::uint32_t>(row - m_firstRows[batch])};
}

Batch Dataset::sample() const
{
    constexpr std::size_t sampleRows = 4000;
    constexpr std::size_t mostVertices = 1'000'000;
    Batch some;
    for (std::size_t row = 0; row < size() && some.storedVertices() < mostVertices;
         row += size() / sampleRows + 1) {
        some.addRow(*(*this)[row].batch, (*this)[row].row);
    }
    return some;
}

Dataset Dataset::filtered(const std::function<bool(Geometry)>& keep, const Progress& progress) const
{
    std::vector<Batch> kept(m_batches.size());
    forEachInParallel(kept.size(), [&](std::size_t i) {
        progress.check();
        for (std::uint32_t row = 0; row < m_batches[i].size(); ++row) {
            if (keep({&m_batches[i], row})) {
                kept[i].addRow(m_batches[i], row);
            }
        }
    });
    return Dataset(std::move(kept));
}

Batch Dataset::merged(const Progress& progress) const
{
    return Batch::merged(m_batches, progress);
}

} // namespace skewscope
