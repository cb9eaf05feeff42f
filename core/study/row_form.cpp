#include "core/study/row_form.h"

namespace skewscope {
namespace {

void addOutlines(RowForm& form, const Batch& sample)
{
    double vertices = 0;
    for (std::size_t row = 0; row < sample.size(); ++row) {
        sample.forEachPath(row, [&](Role /*role*/, Vertices path) {
            const auto quadrant = [&](std::size_t i) {
                return std::pair(path[i].x >= path[i - 1].x, path[i].y >= path[i - 1].y);
            };
            for (std::size_t i = 2; i < path.size(); ++i) {
                form.turnShare += quadrant(i) != quadrant(i - 1) ? 1 : 0;
            }
            ++form.pathShare;
            vertices += static_cast<double>(path.size());
        });
    }
    form.turnShare /= std::max(1.0, vertices);
    form.pathShare /= std::max(1.0, vertices);
}

} // namespace

RowForm formOf(const Dataset& rows, RowWidth width)
{
    const RowTotals& totals = rows.totals();
    const std::uint64_t located = totals.rows() - totals.blanks();
    const std::uint64_t areas = totals.count(Kind::Rectangle) + totals.count(Kind::Polygon)
                                + totals.count(Kind::MultiPolygon);
    const auto each = [&](std::uint64_t total) {
        return static_cast<double>(total)
               / static_cast<double>(std::max<std::uint64_t>(1, located));
    };
    RowForm form{each(located - totals.count(Kind::Point)), each(areas) > 0.5,
                 std::max(1.0, each(totals.vertices)), width};
    addOutlines(form, rows.sample());
    return form;
}

} // namespace skewscope
