#include "core/advice/data_findings.h"

namespace skewscope {
namespace {

/// By the CRS, or with none by the look of most rows.
bool isInDegrees(const RowSurvey& survey, const std::optional<Crs>& crs)
{
    constexpr Box eitherWay = Box{-180, -90, 360, 90}.expanded(1e-6);
    return crs ? crs->isGeographic()
               : eitherWay.covers(survey.bulk) || degreeRange.covers(survey.bulk.swapped());
}

/// Words each check of one input, if it found anything.
class Reporter {
public:
    Reporter(const RowSurvey& survey, const Subject& subject)
        : m_survey(survey)
        , m_subject(subject)
    {
    }

    Findings take() { return std::move(m_findings); }

    void invalidPolygons()
    {
        const ShapeSurvey& shapes = m_survey.shapes;
        add("invalid-polygons", Severity::Warning, shapes.invalid,
            std::format("{} has {}, the first with a {}. Such a polygon can fail a partitioned "
                        "join in Sedona, or match the wrong rows.",
                        name(), formatCount(shapes.invalid.count, "invalid polygon"),
                        quote(shapes.firstFlaw)),
            "Repair them with ST_MakeValid.");
    }

    void heavyPolygons()
    {
        const ShapeSurvey& shapes = m_survey.shapes;
        Tally heavy;
        heavy.count = shapes.heavyCount;
        Names sizes;
        for (const auto& [vertices, row] : shapes.heaviest) {
            heavy.examples.push_back(row);
            heavy.place.include(row.place);
            sizes.push_back(std::to_string(vertices));
        }
        constexpr std::size_t stalling = 100'000;
        add("heavy-polygons",
            heavy.count > 0 && shapes.heaviest.front().vertices >= stalling ? Severity::Warning
                                                                            : Severity::Info,
            heavy,
            std::format("{} has {} of {} vertices or more; the heaviest: {}. Sedona's partitioned "
                        "join walks all of them in every test.",
                        name(), formatCount(heavy.count, "polygon"),
                        formatCount(ShapeSurvey::heavyVertices), joinWords(sizes)),
            "Broadcast this input, or cut them up with ST_SubDivide.");
    }

    void stackedPoints()
    {
        const Stacks& stacks = m_survey.stacks;
        Tally stacked;
        stacked.count = stacks.rows;
        for (const Stacks::Stack& stack : stacks.tallest) {
            stacked.examples.push_back({stack.first, Box::at(stack.point)});
            stacked.place.include(Box::at(stack.point));
        }
        const std::uint64_t tallest = stacks.tallest.empty() ? 0 : stacks.tallest.front().rows;
        const bool isTall = tallest >= 100 && tallest >= m_survey.totals.rows() / 1000;
        add("stacked-points", isTall ? Severity::Warning : Severity::Info, stacked,
            std::format("{} has {}{} in {} of identical points. The tallest has {} rows, {} of "
                        "all, and no grid can split it.",
                        name(), stacks.isComplete ? "" : "at least ",
                        formatCount(stacks.rows, "row"), formatCount(stacks.count, "stack"),
                        formatCount(tallest), shareOf(tallest)),
            isTall ? "Avoid the quadtree grid, or join the distinct points and join them back."
                   : "");
    }

    void strays()
    {
        const Tally& zeros = m_survey.zeros;
        const Box& bulk = m_survey.bulk;
        // Amid the data, it is a place like any other.
        const bool isApart =
            !bulk.isEmpty()
            && !bulk.expanded(std::max(bulk.width(), bulk.height()) / 10).holds({0, 0});
        if (isApart || zeros.count > 1) {
            add("zero-points", Severity::Warning, zeros,
                std::format("{} has {} at (0, 0), which usually stands for an unknown place{}.",
                            name(), formatCount(zeros.count, "point"),
                            isApart ? " and stretches Sedona's extent" : ""),
                "Filter them out.");
        }
        Box stretched = bulk;
        stretched.include(m_survey.outliers.place);
        add("outliers", Severity::Warning, m_survey.outliers,
            std::format("{} has {} far from the rest. Sedona's extent is {:.3g} times as wide as "
                        "most of the data, which moves every line of a quadtree or equal grid.",
                        name(), formatCount(m_survey.outliers.count, "row"),
                        std::min(1e300, std::round(std::max(stretched.width(), stretched.height())
                                                   / std::max(bulk.width(), bulk.height())))),
            "Filter them out, or use the kdbtree grid.");
    }

    void order()
    {
        if (m_survey.isSorted) {
            add("sorted-input", Severity::Info, m_survey.all,
                std::format("The rows of {} are in spatial order. A kdbtree cuts by the first rows "
                            "that it sees, and so makes thin strips of such input.",
                            name()),
                "If the grid comes from it, shuffle it first with repartition().");
        }
    }

    void range()
    {
        const Tally& swapped = m_survey.pastPole;
        const bool looksSwapped = degreeRange.covers(m_survey.bulk.swapped())
                                  && 20 * swapped.count >= m_survey.totals.rows();
        Tally beyond = m_survey.outOfRange;
        if (looksSwapped) {
            add("swapped-axes", Severity::Warning, swapped,
                std::format("{} has {} with a latitude past 90°, so x and y look swapped.", name(),
                            formatCount(swapped.count, "row")),
                "Put the longitude first, by naming the columns or with ST_FlipCoordinates.");
        } else {
            beyond.add(swapped);
        }
        add("out-of-range", Severity::Warning, beyond,
            std::format("{} is in degrees, but has {} outside the range of longitude and latitude.",
                        name(), formatCount(beyond.count, "row")),
            "Check its CRS, or filter them out.");
    }

    void antimeridian()
    {
        const ShapeSurvey& shapes = m_survey.shapes;
        if (shapes.jumping.count > 0) {
            add("antimeridian", Severity::Warning, shapes.jumping,
                std::format("{} has {} with an edge over 180° long. If it is meant to cross 180°, "
                            "Sedona and we still draw it the long way round the world.",
                            name(), formatCount(shapes.jumping.count, "shape")),
                "Cut such shapes at 180°.");
        } else {
            add("antimeridian", Severity::Info, shapes.wide,
                std::format("{} has {} on both sides of 180°, with a box that spans the world. "
                            "Sedona copies such a shape to every cell along that band.",
                            name(), formatCount(shapes.wide.count, "shape")),
                "Split them into their parts with ST_Dump.");
        }
        add("antimeridian", Severity::Warning, m_survey.past180,
            std::format("{} has {} with a longitude past 180°, where data from -180° to 180° never "
                        "lies.",
                        name(), formatCount(m_survey.past180.count, "row")),
            "Subtract 360 from those longitudes.");
    }

private:
    const std::string& name() const { return m_subject.name; }

    std::string shareOf(std::uint64_t rows) const
    {
        return formatShare(static_cast<double>(rows) / static_cast<double>(m_survey.totals.rows()));
    }

    void add(std::string code, Severity severity, const Tally& rows, std::string message,
             std::string fix)
    {
        if (rows.count > 0) {
            m_findings.push_back({std::move(code), severity, std::move(message), std::move(fix),
                                  m_subject.evidence(rows)});
        }
    }

    const RowSurvey& m_survey;
    const Subject& m_subject;
    Findings m_findings;
};

} // namespace

Findings blankFindings(const BlankSurvey& blanks, const Subject& subject)
{
    Findings findings;
    Tally absent = blanks.nulls;
    absent.add(blanks.empties);
    if (absent.count > 0) {
        findings.push_back(
            {"blank-geometry", Severity::Info,
             std::format("{} has {} without a geometry: {} null and {} empty. Such rows join "
                         "nothing, and can stretch Sedona's grid towards (0, 0).",
                         subject.name, formatCount(absent.count, "row"),
                         formatCount(blanks.nulls.count), formatCount(blanks.empties.count)),
             "Filter on geom IS NOT NULL AND NOT ST_IsEmpty(geom).", subject.evidence(absent)});
    }
    if (blanks.notFinite.count > 0) {
        findings.push_back(
            {"not-finite", Severity::Warning,
             std::format("{} has {} with a NaN or infinite coordinate. Such rows are treated as "
                         "empty.",
                         subject.name, formatCount(blanks.notFinite.count, "row")),
             "Repair or filter out those rows.", subject.evidence(blanks.notFinite)});
    }
    return findings;
}

Findings dataFindings(const RowSurvey& survey, const Subject& subject,
                      const std::optional<Crs>& crs)
{
    Reporter reporter(survey, subject);
    reporter.invalidPolygons();
    reporter.strays();
    reporter.stackedPoints();
    if (isInDegrees(survey, crs)) {
        reporter.range();
        reporter.antimeridian();
    }
    reporter.heavyPolygons();
    reporter.order();
    return merged(blankFindings(survey.blanks, subject), reporter.take());
}

Findings rangeFindings(const RowSurvey& survey, const Subject& subject,
                       const std::optional<Crs>& crs)
{
    Reporter reporter(survey, subject);
    if (isInDegrees(survey, crs)) {
        reporter.range();
    }
    return reporter.take();
}

Finding undeclaredCrsFinding(const RowSurvey& survey, const Subject& subject)
{
    return {"crs-undeclared", Severity::Info,
            std::format("{} declares no CRS. Its coordinates {} degrees.", subject.name,
                        isInDegrees(survey, std::nullopt) ? "look like" : "are not"),
            std::format("Name it with --{}crs.", subject.side ? wordFor(*subject.side) + "-" : ""),
            subject.evidence(survey.all)};
}

} // namespace skewscope
