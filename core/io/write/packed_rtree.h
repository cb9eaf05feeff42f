#pragma once

#include "core/geometry/batch.h"

#include <string>

struct sqlite3;

namespace skewscope {

/// Fills a GeoPackage's spatial index in one go, with nodes in SQLite's stored format. That is
/// several times faster than GDAL, which inserts rows into a tree one by one. It holds 28 bytes a
/// row. Failures throw Error.
class PackedRtree {
public:
    /// Takes over the index of that name, whose table has no rows yet. The database must outlive
    /// this.
    PackedRtree(sqlite3* database, std::string name);

    /// The table's next rows. Their keys count up from 1.
    void add(const Batch& rows);

    /// Writes the index, and leaves it to its triggers again.
    void finish();

private:
    struct Entry {
        std::uint64_t key; ///< of a row, or of a node below
        std::array<float, 4> edges; ///< west, east, south, north
    };

    /// Gives an entry for each node. A level that fits in one node is the root.
    std::vector<Entry> writeLevel(std::span<Entry> entries, std::uint16_t depth);

    sqlite3* m_database;
    std::string m_name;
    std::string m_trigger; ///< the statement that made the one for inserts
    std::size_t m_nodeBytes;
    std::uint64_t m_rows = 0;
    std::uint32_t m_lastNode = 1; ///< 1 is the root's number
    std::vector<Entry> m_entries;
};

} // namespace skewscope
