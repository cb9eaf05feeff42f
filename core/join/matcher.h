#pragma once

#include "core/join/kernel.h"

namespace skewscope {

/// Which rows a join gives, as in SQL. Semi and Anti give rows of the left input.
enum class How : std::uint8_t { Inner, Left, Right, Semi, Anti };

template <>
inline std::vector<std::string> wordsFor<How>()
{
    return {"inner", "left", "right", "semi", "anti"};
}

/// The side whose rows the result is about, whether or not they match. None for an inner join.
constexpr std::optional<Side> preservedSide(How how)
{
    if (how == How::Inner) {
        return std::nullopt;
    }
    return how == How::Right ? Side::Right : Side::Left;
}

constexpr bool givesPairs(How how)
{
    return how != How::Semi && how != How::Anti;
}

/// A number for each row, the same where rows agree on a join's equalities. noRow agrees with
/// nothing. Empty if the join has no equalities.
using KeyIds = std::vector<std::uint32_t>;

/// Turns the kernel's pairs into the rows of a join's result. It holds one side, and any number of
/// threads stream the other past it.
class Matcher {
public:
    /// Gets rows of the result, in no order: (streamed[i], held[i]), where noRow stands for nulls.
    using Receiver = std::function<void(Rows streamed, Rows held)>;

    struct Held {
        Batch rows;
        Side side;
        KeyIds keys;
    };

    /// `expectedProbes` only tunes the speed.
    Matcher(Held held, const Condition& condition, How how, std::uint64_t expectedProbes,
            const Progress& progress);

    Side heldSide() const { return m_side; }

    /// Rows may be streamed again, as when `receive` threw.
    void match(const Batch& batch, Rows keys, const Receiver& receive) const;

    /// The rows that match() would give.
    std::uint64_t count(const Batch& batch, Rows keys) const;

    /// Once all has been streamed: the held rows that are in the result without a partner.
    std::vector<std::uint32_t> rest() const;

    bool hasMatched() const { return m_hasMatched; }

private:
    void noteMatch() const;

    Index m_index;
    Side m_side;
    KeyIds m_keys;
    How m_how;
    mutable std::vector<std::atomic<bool>> m_matched; ///< if the held side is preserved
    mutable std::atomic<bool> m_hasMatched = false;
};

} // namespace skewscope
