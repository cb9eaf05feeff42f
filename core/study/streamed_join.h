#pragma once

#include "core/checks/row_survey.h"
#include "core/result/keys.h"
#include "core/study/sources.h"

namespace skewscope {

/// A join that holds the input with fewer rows in memory, and streams the other past it.
class StreamedJoin {
public:
    using Choose = std::function<Selection(const Catalogue&)>;

    /// Opens both inputs and loads the one. With no `choose`, the result has no columns. The
    /// settings and the progress must outlive this.
    StreamedJoin(const JoinSettings& settings, const Choose& choose, const Progress& progress);

    const Sources& sources() const { return m_sources; }
    const Selection& selection() const { return m_selection; }
    const Matcher& matcher() const { return *m_matcher; }

    /// The selection's columns of the held side.
    const Arrays& heldColumns() const { return m_heldColumns; }

    // As Source's two ways to read. Each chunk has the selection's columns of the streamed side.

    void stream(const std::function<void(Chunk&, KeyIds)>& consume);
    void
    streamInOrder(const std::function<std::move_only_function<void()>(Chunk&, KeyIds)>& consume);

    /// After streaming. If nothing matched, this reads both inputs again to say why.
    Findings findings() const;

private:
    void chooseColumns(const Choose& choose);
    void hold();
    KeyIds takeKeys(Chunk& chunk);
    Findings diagnosis() const;

    const JoinSettings& m_settings;
    const Progress& m_progress;
    Sources m_sources;
    Side m_streamed;
    Selection m_selection;
    Sides<Columns> m_columns; ///< the selection's, and then the equalities'
    Equalities m_equalities;
    Arrays m_heldColumns;
    std::unique_ptr<Matcher> m_matcher;
    Findings m_centroidFindings;

    std::mutex m_mutex;
    Sides<BlankSurvey> m_blanks;
    Sides<Skipped> m_skipped;
    Sides<std::uint64_t> m_rows;
};

} // namespace skewscope
