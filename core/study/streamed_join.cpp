#include "core/study/streamed_join.h"

#include "core/advice/data_findings.h"
#include "core/advice/join_findings.h"
#include "core/study/memory.h"

#include <ranges>

namespace skewscope {
namespace {

/// Moves the last so many out.
template <typename T>
std::vector<T> takeLast(std::vector<T>& all, std::size_t count)
{
    std::vector<T> last(std::from_range, std::span(all).last(count));
    all.resize(all.size() - count);
    return last;
}

/// Whether it is in degrees, and yet has a latitude that there is not.
bool passesPoles(const Batch& batch, const std::optional<Crs>& crs)
{
    RowTotals totals;
    totals.add(batch);
    return (!crs || crs->isGeographic()) && !degreeRange.covers(totals.bounds)
           && degreeRange.covers(totals.bounds.swapped());
}

} // namespace

StreamedJoin::StreamedJoin(const JoinSettings& settings, const Choose& choose,
                           const Progress& progress)
    : m_settings(settings)
    , m_progress(progress)
    , m_sources(openSources(settings, progress))
    , m_streamed(m_sources.largerSide())
{
    if (choose || !settings.equalities.empty()) {
        chooseColumns(choose);
    }
    hold();
}

void StreamedJoin::stream(const std::function<void(Chunk&, KeyIds)>& consume)
{
    m_skipped[m_streamed] = m_sources.sides[m_streamed].read(
        [&](Chunk& chunk) { consume(chunk, takeKeys(chunk)); }, m_progress, m_columns[m_streamed]);
}

void StreamedJoin::streamInOrder(
    const std::function<std::move_only_function<void()>(Chunk&, KeyIds)>& consume)
{
    m_skipped[m_streamed] = m_sources.sides[m_streamed].readInOrder(
        [&](Chunk& chunk) { return consume(chunk, takeKeys(chunk)); }, m_progress,
        m_columns[m_streamed]);
}

Findings StreamedJoin::findings() const
{
    Findings findings = m_centroidFindings;
    bool isSuspect = !m_matcher->hasMatched();
    for (const Side side : bothSides) {
        findings.append_range(
            m_sources.findingsOf(side, m_settings, m_skipped[side], m_rows[side]));
        findings.append_range(blankFindings(m_blanks[side], m_sources.subjects[side]));
        findings.append_range(m_sources.choice.findings[side]);
        isSuspect =
            isSuspect || passesPoles(m_sources.firstBatches[side], m_sources.choice.own[side]);
    }
    return merged(isSuspect ? diagnosis() : Findings(), findings);
}

void StreamedJoin::chooseColumns(const Choose& choose)
{
    const Catalogue catalogue = m_sources.catalogue(m_settings, m_progress);
    m_selection = choose ? choose(catalogue) : Selection();
    const Sides<Columns> compared = equalityColumns(catalogue, m_settings);
    for (const Side side : bothSides) {
        Columns columns = columnsOf(m_selection, side);
        columns.append_range(compared[side]);
        m_columns[side] = m_sources.sides[side].typed(std::move(columns), m_progress);
        auto typed = m_columns[side].begin();
        for (Selected& selected : m_selection) {
            if (selected.side == side) {
                selected.column = *typed++;
            }
        }
    }
}

void StreamedJoin::hold()
{
    const Side side = other(m_streamed);
    const Source& source = m_sources.sides[side];
    MemoryBudget budget(m_settings.reading,
                        {{&source, &m_sources.firstBatches[side], costToLoad + costToIndex}});
    Loaded loaded = source.load(m_progress, m_columns[side], budget.watcher(source));
    for (std::size_t i = 0; i < loaded.rows.batches().size(); ++i) {
        m_blanks[side].add(loaded.rows.batches()[i], loaded.rows.origin(i));
    }
    m_skipped[side] = loaded.skipped;
    m_rows[side] = loaded.rows.size();

    const std::size_t equalities = m_settings.equalities.size();
    const Arrays compared = takeLast(loaded.columns, equalities);
    Sides<Columns> columns = m_columns;
    m_equalities = Equalities(
        {takeLast(columns.left, equalities), takeLast(columns.right, equalities)}, compared);
    m_heldColumns = std::move(loaded.columns);

    Matcher::Held held{std::exchange(loaded.rows, {}).merged(m_progress), side,
                       m_equalities.idsOf(compared)};
    m_centroidFindings = centroidFindings(m_sources.subjects, m_sources.firstBatches, held.rows,
                                          m_settings.condition);
    m_matcher = std::make_unique<Matcher>(std::move(held), m_settings.condition, m_settings.how,
                                          m_sources.sides[m_streamed].expectedRows(), m_progress);
}

KeyIds StreamedJoin::takeKeys(Chunk& chunk)
{
    BlankSurvey blanks;
    blanks.add(chunk.geometry, chunk.origin);
    {
        const std::scoped_lock lock(m_mutex);
        m_blanks[m_streamed].add(blanks);
        m_rows[m_streamed] += chunk.geometry.size();
    }
    return m_equalities.idsOf(takeLast(chunk.columns, m_settings.equalities.size()));
}

Findings StreamedJoin::diagnosis() const
{
    Sides<RowSurvey> surveys;
    Findings findings;
    for (const Side side : bothSides) {
        Skipped known;
        surveys[side] =
            surveyRows(scanOf(m_sources.sides[side], known, m_progress), m_progress, Depth::Extent);
        findings.append_range(
            rangeFindings(surveys[side], m_sources.subjects[side], m_sources.choice.crs));
    }
    findings.append_range(extentFindings(surveys, m_sources.subjects, m_settings.condition));
    if (findings.empty() && !m_settings.equalities.empty() && !m_matcher->hasMatched()) {
        findings.push_back({"unmatched", Severity::Warning,
                            "No row matches, although the inputs meet.",
                            "Check that the columns which must be equal are spelt alike."});
    }
    return findings;
}

} // namespace skewscope
