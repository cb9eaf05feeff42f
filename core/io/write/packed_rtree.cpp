#include "core/io/write/packed_rtree.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

#include <sqlite3.h>
#include <tbb/parallel_sort.h>

#include <bit>
#include <ranges>

namespace skewscope {
namespace {

class Statement {
public:
    /// `pattern` may have %w for a name, or %q for text.
    Statement(sqlite3* database, const char* pattern, const std::string& name)
        : m_database(database)
    {
        const std::unique_ptr<char, decltype(&sqlite3_free)> sql(
            sqlite3_mprintf(pattern, name.c_str()), sqlite3_free);
        sqlite3_stmt* statement = nullptr;
        require(sqlite3_prepare_v2(database, sql.get(), -1, &statement, nullptr) == SQLITE_OK);
        m_statement.reset(statement);
    }

    void run()
    {
        require(sqlite3_step(m_statement.get()) == SQLITE_DONE);
        sqlite3_reset(m_statement.get());
    }

    void run(std::size_t number, std::string_view bytes)
    {
        sqlite3_bind_int64(m_statement.get(), 1, static_cast<std::int64_t>(number));
        sqlite3_bind_blob64(m_statement.get(), 2, bytes.data(), bytes.size(), nullptr);
        run();
    }

    /// Of the first column of the first row.
    std::string bytes()
    {
        require(sqlite3_step(m_statement.get()) == SQLITE_ROW);
        const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement.get(), 0));
        return {data, static_cast<std::size_t>(sqlite3_column_bytes(m_statement.get(), 0))};
    }

private:
    void require(bool succeeded) const
    {
        if (!succeeded) {
            throw Error("{}", sqlite3_errmsg(m_database));
        }
    }

    sqlite3* m_database;
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> m_statement{nullptr,
                                                                           sqlite3_finalize};
};

/// The least float that is not below it.
float roundedUp(double value)
{
    constexpr double most = std::numeric_limits<float>::max();
    const auto near = static_cast<float>(std::clamp(value, -most, most));
    return near < value ? std::nextafter(near, std::numeric_limits<float>::infinity()) : near;
}

template <typename Word>
void appendBigEndian(std::string& bytes, Word word)
{
    word = std::endian::native == std::endian::big ? word : std::byteswap(word);
    bytes.append(std::bit_cast<std::array<char, sizeof word>>(word).data(), sizeof word);
}

} // namespace

PackedRtree::PackedRtree(sqlite3* database, std::string name)
    : m_database(database)
    , m_name(std::move(name))
    , m_trigger(
          Statement(database, "SELECT sql FROM sqlite_master WHERE name = '%q_insert'", m_name)
              .bytes())
    , m_nodeBytes(Statement(database, R"(SELECT data FROM "%w_node")", m_name).bytes().size())
{
    Statement(database, R"(DROP TRIGGER "%w_insert")", m_name).run();
}

void PackedRtree::add(const Batch& rows)
{
    for (std::size_t row = 0; row < rows.size(); ++row) {
        ++m_rows;
        if (const Box box = rows.box(row); !box.isEmpty()) {
            m_entries.push_back({m_rows,
                                 {-roundedUp(-box.minX), roundedUp(box.maxX), -roundedUp(-box.minY),
                                  roundedUp(box.maxY)}});
        }
    }
}

void PackedRtree::finish()
{
    for (std::uint16_t depth = 0; !m_entries.empty(); ++depth) {
        m_entries = writeLevel(m_entries, depth);
    }
    Statement(m_database, "%s", m_trigger).run();
}

// Sort-tile-recursive packing: strips from west to east, each cut into nodes from south to north.
std::vector<PackedRtree::Entry> PackedRtree::writeLevel(std::span<Entry> entries,
                                                        std::uint16_t depth)
{
    constexpr std::size_t headerBytes = 4;
    const std::size_t each = (m_nodeBytes - headerBytes) / sizeof(Entry);
    const auto nodes = static_cast<double>(chunkCount(entries.size(), each));
    const auto along = [](std::size_t edge) {
        return [edge](const Entry& a, const Entry& b) {
            return std::pair(a.edges[edge], a.key) < std::pair(b.edges[edge], b.key);
        };
    };
    tbb::parallel_sort(entries, along(0));
    forChunksInParallel(entries.size(), each * static_cast<std::size_t>(std::sqrt(nodes)),
                        [&](std::size_t first, std::size_t last) {
                            std::ranges::sort(entries.subspan(first, last - first), along(2));
                        });

    const bool isRoot = entries.size() <= each;
    std::vector<Entry> above;
    std::vector<std::uint32_t> nodeOfKey((depth == 0 ? m_rows : m_lastNode) + 1);
    Statement addNode(m_database, R"(INSERT OR REPLACE INTO "%w_node" VALUES (?, ?))", m_name);
    std::string bytes;
    for (const auto members : entries | std::views::chunk(each)) {
        const std::uint32_t node = isRoot ? 1 : ++m_lastNode;
        bytes.clear();
        appendBigEndian(bytes, isRoot ? depth : std::uint16_t{0});
        appendBigEndian(bytes, static_cast<std::uint16_t>(members.size()));
        std::array hull = members.front().edges;
        for (const auto& [key, edges] : members) {
            nodeOfKey[key] = node;
            appendBigEndian(bytes, key);
            for (const float edge : edges) {
                appendBigEndian(bytes, std::bit_cast<std::uint32_t>(edge));
            }
            hull = {std::min(hull[0], edges[0]), std::max(hull[1], edges[1]),
                    std::min(hull[2], edges[2]), std::max(hull[3], edges[3])};
        }
        bytes.resize(m_nodeBytes);
        addNode.run(node, bytes);
        above.push_back({node, hull});
    }

    // Many rows to a statement, as a list in JSON, take a third of the time.
    Statement link(
        m_database,
        R"(INSERT INTO "%w" SELECT ? + key, value FROM json_each(CAST(? AS TEXT)) WHERE value > 0)",
        m_name + (depth == 0 ? "_rowid" : "_parent"));
    constexpr std::size_t keysAtOnce = 1 << 11;
    for (const auto [number, some] :
         nodeOfKey | std::views::chunk(keysAtOnce) | std::views::enumerate) {
        link.run(static_cast<std::size_t>(number) * keysAtOnce, std::format("{}", some));
    }
    return isRoot ? std::vector<Entry>() : above;
}

} // namespace skewscope
