#include "core/join/matcher.h"

namespace skewscope {

Matcher::Matcher(Held held, const Condition& condition, How how, std::uint64_t expectedProbes,
                 const Progress& progress)
    : m_index(std::move(held.rows), held.side, condition, expectedProbes, progress)
    , m_side(held.side)
    , m_keys(std::move(held.keys))
    , m_how(how)
    , m_matched(preservedSide(how) == m_side ? m_index.rows().size() : 0)
{
}

void Matcher::match(const Batch& batch, Rows keys, const Receiver& receive) const
{
    std::vector<bool> matched(preservedSide(m_how) == other(m_side) ? batch.size() : 0);
    BulkVector<std::uint32_t> streamed(BoxIndex::mostPairs);
    BulkVector<std::uint32_t> held(BoxIndex::mostPairs);
    const auto sink = [&](const Candidates& candidates) {
        const Rows ours = candidates.rows[m_side];
        const Rows theirs = candidates.rows[other(m_side)];
        std::size_t size = 0;
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const bool agree =
                keys.empty() || (keys[theirs[i]] != noRow && keys[theirs[i]] == m_keys[ours[i]]);
            streamed[size] = theirs[i];
            held[size] = ours[i];
            size += agree ? candidates.matched[i] : 0U;
        }
        for (std::size_t i = 0; i < size && m_how != How::Inner; ++i) {
            if (!matched.empty()) {
                matched[streamed[i]] = true;
            } else if (!m_matched[held[i]].load(std::memory_order_relaxed)) {
                m_matched[held[i]].store(true, std::memory_order_relaxed);
            }
        }
        if (size > 0) {
            noteMatch();
        }
        if (givesPairs(m_how)) {
            receive(Rows(streamed).first(size), Rows(held).first(size));
        }
    };
    m_index.probe(batch, sink, Index::Wanted::Matches);

    streamed.clear();
    for (std::uint32_t row = 0; row < matched.size(); ++row) {
        if (matched[row] == (m_how == How::Semi)) {
            streamed.push_back(row);
        }
    }
    held.assign(streamed.size(), noRow);
    receive(streamed, held);
}

std::uint64_t Matcher::count(const Batch& batch, Rows keys) const
{
    std::uint64_t rows = 0;
    if (m_how != How::Inner || !keys.empty()) {
        match(batch, keys, [&](Rows streamed, Rows /*held*/) { rows += streamed.size(); });
    } else if (rows = m_index.count(batch); rows > 0) {
        noteMatch();
    }
    return rows;
}

std::vector<std::uint32_t> Matcher::rest() const
{
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < m_matched.size(); ++row) {
        if (m_matched[row] == (m_how == How::Semi)) {
            rows.push_back(row);
        }
    }
    return rows;
}

// Written once, since every thread reads this cache line.
void Matcher::noteMatch() const
{
    if (!m_hasMatched.load(std::memory_order_relaxed)) {
        m_hasMatched = true;
    }
}

} // namespace skewscope
