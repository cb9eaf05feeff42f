#include "core/geometry/bulk.h"

#include <functional>
#include <ranges>
#include <vector>

namespace skewscope {

Box bulkOf(std::span<const Box> boxes, double strays)
{
    if (boxes.empty()) {
        return {};
    }
    const auto edge = [&](double Box::* member, auto fromOutside) {
        auto edges = boxes | std::views::transform(member) | std::ranges::to<std::vector>();
        const auto kept =
            edges.begin() + static_cast<std::ptrdiff_t>(strays * static_cast<double>(edges.size()));
        std::ranges::nth_element(edges, kept, fromOutside);
        return *kept;
    };
    return {edge(&Box::minX, std::less()), edge(&Box::minY, std::less()),
            edge(&Box::maxX, std::greater()), edge(&Box::maxY, std::greater())};
}

} // namespace skewscope
