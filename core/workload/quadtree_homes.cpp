#include "core/workload/quadtree_homes.h"

#include <bit>
#include <ranges>
#include <tuple>

namespace skewscope {
namespace {

/// The smallest lattice square that holds the box, once flat sides are padded to `least`.
Box homeOf(Box box, double least)
{
    if (box.minX == box.maxX) {
        box.minX -= least / 2;
        box.maxX += least / 2;
    }
    if (box.minY == box.maxY) {
        box.minY -= least / 2;
        box.maxY += least / 2;
    }
    if ((box.minX < 0 && box.maxX > 0) || (box.minY < 0 && box.maxY > 0)) {
        return wholePlane;
    }
    constexpr std::uint64_t exponentBits = std::uint64_t{0x7ff} << 52U;
    const double longer = std::max({box.width(), box.height(), std::numeric_limits<double>::min()});
    auto side = std::bit_cast<double>(std::bit_cast<std::uint64_t>(longer) & exponentBits);
    while (side < infinity) {
        const Point corner{std::floor(box.minX / side) * side, std::floor(box.minY / side) * side};
        const Box square{corner.x, corner.y, corner.x + side, corner.y + side};
        if (square.covers(box)) {
            return square;
        }
        side *= 2;
    }
    return wholePlane;
}

/// JTS pads a flat box to the least side of any box that it has seen so far, starting from 1.
class Padding {
public:
    void see(const WeightedBox& item)
    {
        for (const double side : {item.box.width(), item.box.height()}) {
            if (side > 0 && side < 1) {
                m_sides.emplace_back(item.row, side);
            }
        }
    }

    void finish()
    {
        std::ranges::sort(m_sides);
        for (std::size_t i = 1; i < m_sides.size(); ++i) {
            m_sides[i].second = std::min(m_sides[i].second, m_sides[i - 1].second);
        }
    }

    double at(std::uint32_t row) const
    {
        const auto after = std::ranges::upper_bound(m_sides, std::pair(row, infinity));
        return after == m_sides.begin() ? 1 : std::prev(after)->second;
    }

private:
    std::vector<std::pair<std::uint32_t, double>> m_sides;
};

void addRows(std::vector<Home>& homes, const Home& home)
{
    if (!homes.empty() && homes.back().box == home.box) {
        homes.back().rows += home.rows;
    } else {
        homes.push_back(home);
    }
}

} // namespace

std::vector<Home> quadtreeHomes(const WeightedRows& rows, const Window& window,
                                const Progress& progress)
{
    std::vector<Home> runs;
    std::vector<const WeightedBox*> flat;
    rows.forEach(
        window,
        [&]<typename Item>(const Item& item) {
            const Box box = item.footprint().box;
            if constexpr (std::is_same_v<Item, WeightedBox>) {
                if (box.width() == 0 || box.height() == 0) {
                    flat.push_back(&item);
                    return;
                }
            }
            addRows(runs, {homeOf(box, 1), 1});
        },
        progress);

    if (!flat.empty()) {
        Padding padding;
        rows.boxes.walk(
            window, [](const auto& /*node*/) { return true; },
            [&](const WeightedBox& item) { padding.see(item); });
        padding.finish();
        for (const WeightedBox* item : flat) {
            progress.check();
            addRows(runs, {homeOf(item->box, padding.at(item->row)), 1});
        }
    }

    // Neighbours mostly share a home. Merging the rest a stretch at a time keeps this stoppable.
    std::vector<Home> homes;
    for (const auto& stretch : runs | std::views::chunk(1 << 17)) {
        progress.check();
        std::ranges::sort(stretch, {}, [](const Home& home) {
            return std::tuple(home.box.minX, home.box.minY, home.box.maxX);
        });
        for (const Home& home : stretch) {
            addRows(homes, home);
        }
    }
    return homes;
}

} // namespace skewscope
