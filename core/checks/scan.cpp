#include "core/checks/scan.h"

#include "core/base/parallel.h"

namespace skewscope {

Scan Scan::of(const Dataset& dataset, const Progress& progress)
{
    const auto run = [&](const Visitor& visit) {
        Step step(progress, "Checking the data", dataset.size());
        forEachInParallel(dataset.batches().size(), [&](std::size_t i) {
            visit(dataset.batches()[i], dataset.origin(i));
            step.advance(dataset.batches()[i].size());
        });
    };
    return {run, dataset.size()};
}

} // namespace skewscope
