#pragma once

#include <cstdint>

namespace skewscope {

/// SplitMix64. Unlike the standard distributions, it draws the same numbers on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed)
        : m_state(seed)
    {
    }

    std::uint64_t bits()
    {
        std::uint64_t mixed = m_state += 0x9e3779b97f4a7c15U;
        mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
        return mixed ^ (mixed >> 31U);
    }

    /// Uniform in (0, 1].
    double share() { return static_cast<double>((bits() >> 11U) + 1) * 0x1p-53; }

    double between(double low, double high) { return low + (high - low) * share(); }

    std::uint64_t below(std::uint64_t end) { return bits() % end; }

private:
    std::uint64_t m_state;
};

} // namespace skewscope
