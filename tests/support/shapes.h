#pragma once

#include "core/base/random.h"
#include "core/base/side.h"
#include "core/geometry/dataset.h"
#include "core/geometry/geos.h"
#include "core/join/kernel.h"

namespace skewscope::test {

using Wkts = std::vector<std::string>;
using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// An empty string is a null row.
Batch batchOf(const Wkts& wkts);

/// In several small batches.
std::shared_ptr<const Dataset> datasetOf(const Wkts& wkts);

std::string pointWkt(Point point);

/// What the kernel finds, sorted. For Matches it expects many probes, and so takes every short cut.
Pairs kernelPairs(const Sides<Batch>& sides, const Condition& condition, Side indexSide,
                  Index::Wanted wanted = Index::Wanted::Candidates);

/// What plain GEOS finds by testing every pair, sorted. It reads the text itself.
Pairs bruteForcePairs(const Sides<Wkts>& sides, const Condition& condition);

/// Seeded, valid geometry within a square of 16 steps.
class ShapeMaker {
public:
    /// On a lattice shapes often touch and coincide, and with a step such as 0.1 they miss each
    /// other by a rounding.
    struct Setting {
        bool onLattice = true;
        double step = 1;
        Point origin{0, 0};
    };

    ShapeMaker(std::uint64_t seed, const Setting& setting);

    Point position();
    std::string point();
    std::string rectangle();
    std::string line();

    /// A polygon or multipolygon, often with holes.
    std::string area();

    /// A jagged ring of many vertices, with a jagged hole.
    std::string star(int vertices);

    /// Any of the seven types.
    std::string any();

    Wkts many(std::size_t count, std::string (ShapeMaker::*make)());

private:
    Point near(Point steps, int reach);
    Point steps();
    std::string text(Point steps) const;
    std::string ring(Point centre, int reach);
    bool isValid(const std::string& wkt) const;

    Random m_random;
    Setting m_setting;
    Geos m_geos;
};

/// The settings that property tests go through.
std::vector<ShapeMaker::Setting> shapeSettings();

} // namespace skewscope::test
