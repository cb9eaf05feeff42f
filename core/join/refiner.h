#pragma once

#include "core/join/box_index.h"
#include "core/join/operand.h"

namespace skewscope {

/// A box round everything that can satisfy a distance condition with a geometry in `box`.
Box searchBox(const Distance& distance, const Box& box);

/// The join's exact test of `condition(a, b)`. Rectangles answer by comparison, areas through
/// their rasters, and GEOS decides whatever is close or unusual. For one thread.
class Refiner {
public:
    /// The arguments must outlive this. It is fastest if `a` is the side whose rows recur.
    Refiner(const Condition& condition, const Operand& a, const Operand& b,
            const Progress& progress);

    /// Sets matched[i] to 1 or 0 for each pair (aRows[i], bRows[i]). Unless the condition is on
    /// the sphere, no row is blank; unless it has a distance, the boxes meet. At most
    /// BoxIndex::mostPairs.
    void refine(Rows aRows, Rows bRows, std::span<std::uint8_t> matched);

private:
    /// A pair in either order, with the predicate to suit.
    struct Pair {
        Condition condition;
        const Operand* first;
        std::uint32_t firstRow;
        const Operand* second;
        std::uint32_t secondRow;

        Geometry a() const { return (*first)[firstRow]; }
        Geometry b() const { return (*second)[secondRow]; }
        Pair swapped() const;
        Pair largerFirst() const; ///< by vertices
    };

    void refinePoints(Predicate predicate, const Operand& shapes, Rows shapeRows,
                      const Operand& points, Rows pointRows, std::span<std::uint8_t> matched);
    void refineNearPoints(Rows aRows, Rows bRows, std::span<std::uint8_t> matched);
    void refineShapes(Rows aRows, Rows bRows, std::span<std::uint8_t> matched);
    bool test(const Pair& pair);
    bool testDistance(const Pair& pair);
    std::optional<bool> testByEdges(const Pair& pair);
    std::optional<bool> testByArea(const Pair& pair);
    bool testByGeos(const Pair& pair) const;

    Condition m_condition;
    const Operand& m_a;
    const Operand& m_b;
    const Progress& m_progress;
    std::vector<Edge> m_edges;
    BulkVector<Location> m_locations;
    BulkVector<std::uint32_t> m_unclear;
};

} // namespace skewscope
