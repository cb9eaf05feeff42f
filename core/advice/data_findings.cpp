#include "core/advice/data_findings.h"

namespace skewscope {

Findings dataFindings(const RowTotals& totals, const std::string& name)
{
    Findings findings;
    if (const std::uint64_t rows = totals.count(Kind::Null) + totals.count(Kind::Empty); rows > 0) {
        findings.push_back({"blank-geometry", Severity::Info,
                            std::format("{} has {} with a null or empty geometry. Such rows join "
                                        "nothing, and can stretch Sedona's grid towards (0, 0).",
                                        name, formatCount(rows, "row")),
                            "Filter on geom IS NOT NULL AND NOT ST_IsEmpty(geom)."});
    }
    if (const std::uint64_t rows = totals.count(Kind::NotFinite); rows > 0) {
        findings.push_back(
            {"not-finite", Severity::Warning,
             std::format(
                 "{} has {} with a NaN or infinite coordinate. Such rows are treated as empty.",
                 name, formatCount(rows, "row")),
             "Repair or filter out those rows."});
    }
    return findings;
}

} // namespace skewscope
