#include "core/report/cells.h"

#include "core/report/json_parts.h"

namespace skewscope {

Json cellFigures(const Preview& preview, std::size_t id)
{
    const CellLoad& load = preview.loads[id];
    Json cell{{"id", id}, {"left_rows", load.rows.left}, {"right_rows", load.rows.right}};
    cell.update(toJson(load.counters));
    const auto [slot, start] = preview.forecast.join().starts[id];
    cell.update({{"forecast_seconds", preview.forecast.taskSeconds()[id]},
                 {"start_seconds", start},
                 {"slot", slot},
                 {"measured_seconds",
                  preview.measurement ? Json(preview.measurement->taskSeconds[id]) : Json()}});
    return cell;
}

Box extentOf(const Preview& preview)
{
    Box extent;
    for (const Side side : bothSides) {
        extent.include(preview.joined->workload.sides[side].placed->totals().bounds);
        extent.include(preview.scale.bounds[side].value_or(Box()));
    }
    return extent;
}

} // namespace skewscope
