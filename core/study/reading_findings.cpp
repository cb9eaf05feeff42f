#include "core/study/reading_findings.h"

namespace skewscope {

Subject subjectOf(const Source& source, std::string name, std::optional<Side> side)
{
    Subject subject{std::move(name), side};
    for (std::size_t part = 0; part < source.parts().all().size(); ++part) {
        subject.parts.push_back(source.parts().nameOf(part));
    }
    return subject;
}

Finding sampledFinding(std::string_view which, const Subject& subject)
{
    return {"sampled", Severity::Info,
            std::format("Only {} sample of {} is read. Results and data checks are of that sample.",
                        which, subject.name),
            ""};
}

Findings readingFindings(const Source& source, const Subject& subject, const Reading& reading,
                         const Skipped& skipped, std::uint64_t rows, const std::optional<Crs>& crs)
{
    Findings findings;
    if (skipped.rows.count > 0) {
        findings.push_back(
            {"skipped-rows", Severity::Warning,
             std::format("Left out {} of {} that could not be read. In the first, {}.",
                         formatCount(skipped.rows.count, "row"), subject.name, skipped.firstReason),
             "", subject.evidence(skipped.rows)});
    }
    if (reading.box && rows == 0) {
        findings.push_back({"empty-box", Severity::Warning,
                            std::format("No row of {} meets the box, which is read in {}.",
                                        subject.name, crs ? crs->name() : "the rows' own units"),
                            "Write it as min x,min y,max x,max y."});
    }
    if (const double share = source.input().sample; share < 1) {
        findings.push_back(sampledFinding("a " + formatShare(share), subject));
    }
    return findings;
}

} // namespace skewscope
