#pragma once

#include "core/io/chunk.h"
#include "core/result/selection.h"

#include <generator>

namespace skewscope {

/// Builds the rows of a join's result, in pieces of a bounded size however many partners a row has.
/// They come in the order of the streamed rows, and for each of those in the order of its partners.
/// Thread-safe.
class Assembler {
public:
    /// `held` are the selection's columns of the held side. The other two must outlive this.
    Assembler(const Matcher& matcher, const Selection& selection, Arrays held);

    /// The chunk has the selection's columns of its side. Each piece has all of the selection's.
    std::generator<Arrays> piecesOf(Chunk chunk, KeyIds keys) const;

    /// Once all has been streamed: Matcher::rest().
    std::generator<Arrays> lastPieces() const;

private:
    struct Pairs {
        std::vector<std::uint32_t> streamed;
        std::vector<std::uint32_t> held;
    };

    /// Text that repeats is held once, with a code for each row. It then stays in the cache.
    struct HeldColumn {
        explicit HeldColumn(const Array& column);
        Array take(Rows rows) const;

        Array values;
        std::vector<std::uint32_t> codes; ///< none if `values` has one for each row
    };

    std::optional<Pairs> pairsOf(const Batch& batch, Rows keys) const;
    std::generator<Arrays> gather(Pairs pairs, Arrays streamed) const;

    const Matcher& m_matcher;
    const Selection& m_selection;
    Arrays m_held;
    std::vector<HeldColumn> m_heldColumns;
    std::int64_t m_widestHeld;
};

} // namespace skewscope
