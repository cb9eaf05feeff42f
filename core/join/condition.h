#pragma once

#include "core/base/side.h"
#include "core/geometry/box.h"

#include <cstdint>
#include <optional>

namespace skewscope {

enum class Predicate : std::uint8_t {
    Contains,
    Intersects,
    Within,
    Covers,
    CoveredBy,
    Touches,
    Overlaps,
    Crosses,
    Equals,
    DWithin,
};

template <>
inline std::vector<std::string> wordsFor<Predicate>()
{
    return {"contains", "intersects", "within",  "covers", "covered-by",
            "touches",  "overlaps",   "crosses", "equals", "dwithin"};
}

/// The predicate that says the same with its arguments swapped.
constexpr Predicate converse(Predicate predicate)
{
    switch (predicate) {
    case Predicate::Contains:
        return Predicate::Within;
    case Predicate::Within:
        return Predicate::Contains;
    case Predicate::Covers:
        return Predicate::CoveredBy;
    case Predicate::CoveredBy:
        return Predicate::Covers;
    default:
        return predicate;
    }
}

/// The side that must lie inside the other, if the predicate has one.
constexpr std::optional<Side> innerSide(Predicate predicate)
{
    if (converse(predicate) == predicate) {
        return std::nullopt;
    }
    return predicate == Predicate::Contains || predicate == Predicate::Covers ? Side::Right
                                                                              : Side::Left;
}

/// Whether two boxes that meet leave room for the predicate.
constexpr bool boxesAllow(Predicate predicate, const Box& a, const Box& b)
{
    switch (predicate) {
    case Predicate::Contains:
    case Predicate::Covers:
        return a.covers(b);
    case Predicate::Within:
    case Predicate::CoveredBy:
        return b.covers(a);
    case Predicate::Equals:
        return a == b;
    default:
        return true;
    }
}

/// What a distance is measured on.
enum class Surface : std::uint8_t {
    Plane, ///< the least distance, in the coordinates' own units
    Sphere, ///< in metres between centroids, from coordinates in degrees
    Spheroid, ///< the same on WGS 84
};

struct Distance {
    double length = 0;
    Surface surface = Surface::Plane;

    bool onEarth() const { return surface != Surface::Plane; }

    /// "0.01" is in the plane, "500m" and "1.5 km" on the sphere, and "500m spheroid" on that.
    /// Throws Error.
    static Distance parse(std::string_view text);

    /// What parse() reads back exactly.
    std::string text() const;

    bool operator==(const Distance&) const = default;
};

/// What makes a pair: `predicate(left, right)`.
struct Condition {
    Predicate predicate = Predicate::Intersects;
    Distance distance; ///< for DWithin only

    bool hasDistance() const { return predicate == Predicate::DWithin; }
    bool onEarth() const { return hasDistance() && distance.onEarth(); }
    Condition swapped() const { return {converse(predicate), distance}; }
    bool operator==(const Condition&) const = default;
};

} // namespace skewscope
