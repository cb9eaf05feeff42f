#pragma once

#include "core/io/source.h"

#include <deque>
#include <mutex>

namespace skewscope {

/// One reading of a source: turns what its tables give into the chunks that were asked for.
class Source::Pass {
public:
    /// The arguments must outlive this.
    Pass(const Source& source, const Columns& columns, const Progress& progress);

    std::size_t stretches() const { return m_stretches.size(); }

    /// Its chunks are finished, and may have no rows. Thread-safe.
    Table::Cursor open(std::size_t stretch);

    /// After the last chunk. Throws Error if no row had a geometry.
    Skipped finish();

private:
    struct Stretch {
        std::uint32_t part;
        std::size_t number;
    };

    void complete(Chunk& chunk, std::uint32_t part);
    Arrays wantedColumns(const Chunk& chunk, const Array& wkb) const;
    void dropUnwanted(Chunk& chunk) const;
    void dropMisplaced(Chunk& chunk);
    void parseText(Chunk& chunk) const;
    void reject(RowId row, std::string_view reason);

    const Source& m_source;
    const Columns& m_columns;
    Step m_step;
    std::vector<Stretch> m_stretches;
    std::deque<Table::Request> m_requests; ///< one for each part
    std::atomic<bool> m_hasRows = false;
    std::atomic<bool> m_hasGeometry = false;
    std::mutex m_mutex;
    Skipped m_skipped;
};

} // namespace skewscope
