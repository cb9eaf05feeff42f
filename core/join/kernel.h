#pragma once

#include "core/base/side.h"
#include "core/geometry/batch.h"
#include "core/join/box_index.h"
#include "core/join/condition.h"

#include <atomic>
#include <memory>

namespace skewscope {

class InteriorMap;
class Operand;

/// Some candidate pairs (rows.left[i], rows.right[i]), and which of them satisfy the condition.
/// Without a distance, the candidates are exactly the pairs whose boxes meet.
struct Candidates {
    Sides<Rows> rows;
    std::span<const std::uint8_t> matched; ///< 1 or 0

    std::size_t size() const { return matched.size(); }
    std::size_t matches() const;
};

/// Takes candidates as they are found. Rows are numbered within the index and the probing batch.
using Sink = std::function<void(const Candidates&)>;

/// One side of a join, held in memory and ready for any number of threads to probe.
class Index {
public:
    /// `rows` are the join's `side`. `expectedProbes` only tunes the speed.
    Index(Batch rows, Side side, const Condition& condition, std::uint64_t expectedProbes,
          const Progress& progress);
    Index(const Index&) = delete;
    Index& operator=(const Index&) = delete;
    ~Index();

    const Batch& rows() const { return m_rows; }

    enum class Wanted : std::uint8_t {
        Candidates,
        Matches, ///< candidates that do not match may be left out, which is faster
    };

    /// The join kernel: filters by box, refines exactly, and hands the outcome to `sink`. The batch
    /// is of the other side. Works on the calling thread.
    void probe(const Batch& batch, const Sink& sink, Wanted wanted = Wanted::Candidates) const;

    /// The pairs that probe() finds to satisfy the condition.
    std::uint64_t count(const Batch& batch) const;

private:
    class Probe;

    const InteriorMap* interiors(const Batch& probes) const;

    Batch m_rows;
    Side m_side;
    Condition m_condition; ///< with these rows first
    Progress m_progress;
    BulkVector<Box> m_searchBoxes; ///< none if the rows' own boxes serve
    BoxIndex m_boxIndex;
    std::unique_ptr<Operand> m_operand;

    // Built by the first thread that could use it, while the others go on without.
    std::uint64_t m_expectedProbes;
    mutable std::atomic<bool> m_interiorsClaimed = false;
    mutable std::unique_ptr<InteriorMap> m_ownedInteriors;
    mutable std::atomic<const InteriorMap*> m_interiors = nullptr;
};

} // namespace skewscope
