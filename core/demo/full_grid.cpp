#include "core/demo/full_grid.h"

#include <ranges>

namespace skewscope {
namespace {

Batch boxesOf(std::span<const Rectangle> tiles)
{
    Batch batch;
    for (const Rectangle& tile : tiles) {
        batch.addBox(tile.box);
    }
    return batch;
}

} // namespace

FullGrid::FullGrid(std::span<const Rectangle> tiles, std::uint64_t count, const Progress& progress)
    : m_tiles(tiles)
    , m_across(static_cast<std::uint64_t>(std::max(
          1.0,
          std::round(std::sqrt(static_cast<double>(count) / static_cast<double>(tiles.size()))))))
    , m_index(boxesOf(tiles), Side::Left, {}, tiles.size(), progress)
{
    for (const Rectangle& tile : tiles) {
        m_bounds.include(tile.box);
    }
}

std::vector<Rectangle> FullGrid::uniformSample(Random& random) const
{
    std::vector<Rectangle> sample(m_tiles.size());
    std::ranges::generate(
        sample, [&] { return rectangle(random.below(m_tiles.size() * m_across * m_across)); });
    return sample;
}

void FullGrid::meet(const Batch& points)
{
    const auto part = [&](double offset, double length) {
        return std::min(m_across - 1, static_cast<std::uint64_t>(offset / length
                                                                 * static_cast<double>(m_across)));
    };
    m_index.probe(points, [&](const Candidates& candidates) {
        for (const auto [tile, row] :
             std::views::zip(candidates.rows.left, candidates.rows.right)) {
            const Box& box = m_tiles[tile].box;
            const Point point = points.points()[row];
            m_met.push_back((tile * m_across + part(point.y - box.minY, box.height())) * m_across
                            + part(point.x - box.minX, box.width()));
        }
    });
}

std::vector<Rectangle> FullGrid::partners() &&
{
    std::ranges::sort(m_met);
    m_met.erase(std::ranges::unique(m_met).begin(), m_met.end());
    return m_met | std::views::transform([this](std::uint64_t number) { return rectangle(number); })
           | std::ranges::to<std::vector>();
}

Rectangle FullGrid::rectangle(std::uint64_t number) const
{
    const auto& [box, town] = m_tiles[number / m_across / m_across];
    const auto corner = [&](std::uint64_t step) {
        const auto share = [&](std::uint64_t part) {
            return static_cast<double>(part % m_across + step) / static_cast<double>(m_across);
        };
        return Point{std::lerp(box.minX, box.maxX, share(number)),
                     std::lerp(box.minY, box.maxY, share(number / m_across))};
    };
    return {Box::spanning(corner(0), corner(1)), town};
}

} // namespace skewscope
