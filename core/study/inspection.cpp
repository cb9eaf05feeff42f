#include "core/study/inspection.h"

#include "core/advice/data_findings.h"

namespace skewscope {

Inspection inspect(const Input& input, const Progress& progress)
{
    const Source source = Source::open(input, progress);
    const RowTotals totals = source.totals(progress);
    return {source.facts().format, source.facts().geometry, source.crs(), totals,
            dataFindings(totals, input.name())};
}

} // namespace skewscope
