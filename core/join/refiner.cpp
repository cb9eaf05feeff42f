#include "core/join/refiner.h"

#include "core/geometry/sphere.h"
#include "core/join/neighbours.h"
#include "core/join/select.h"

#include <ranges>

namespace skewscope {
namespace {

/// Far more than rounding can move a planar distance of about `length` from this box.
double distanceSlack(double length, const Box& box)
{
    return 1e-13 * (length + std::max({-box.minX, -box.minY, box.maxX, box.maxY}));
}

bool isItsBox(Kind kind)
{
    return kind == Kind::Point || kind == Kind::Rectangle;
}

/// `predicate(rectangle, point)` for a point on its outline.
bool holdsOnOutline(Predicate predicate)
{
    return predicate == Predicate::Intersects || predicate == Predicate::Covers
           || predicate == Predicate::Touches;
}

bool hasCollection(Geometry a, Geometry b)
{
    return a.kind() == Kind::Collection || b.kind() == Kind::Collection;
}

/// Fetches the vertices of many small rows at once, where the tests would wait for each in turn.
void prefetchShapes(const Batch& batch, Rows rows)
{
    constexpr std::size_t fewVertices = 32;
    constexpr std::size_t lineVertices = 4;
    constexpr std::size_t cachedVertices = 1 << 15;
    if (batch.storedVertices() < cachedVertices) {
        return;
    }
    std::array<std::uint8_t, BoxIndex::mostPairs> isSmall{};
    std::ranges::transform(rows, isSmall.begin(), [&](std::uint32_t row) {
        return batch.vertexCount(row) <= fewVertices;
    });
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (isSmall[i] != 0) {
            batch.forEachPath(rows[i], [](Role /*role*/, Vertices vertices) {
                for (std::size_t vertex = 0; vertex < vertices.size(); vertex += lineVertices) {
                    __builtin_prefetch(&vertices[vertex]);
                }
                __builtin_prefetch(&vertices.back());
            });
        }
    }
}

/// Whether `a` should be the area that `b` is related to: the larger of two should.
bool servesAsArea(Geometry a, Geometry b)
{
    if (!isAreal(a.kind()) || !isAreal(b.kind())) {
        return isAreal(a.kind());
    }
    return a.box().covers(b.box())
           || (!b.box().covers(a.box()) && a.vertexCount() >= b.vertexCount());
}

} // namespace

Box searchBox(const Distance& distance, const Box& box)
{
    if (distance.onEarth()) {
        const double overhang = 2 * (degreeRange.maxX - 180);
        return expandedOnSphere(box.expanded(overhang), distance.length).expanded(overhang);
    }
    return box.expanded(distance.length + distanceSlack(distance.length, box));
}

Refiner::Pair Refiner::Pair::swapped() const
{
    return {condition.swapped(), second, secondRow, first, firstRow};
}

Refiner::Pair Refiner::Pair::largerFirst() const
{
    return a().vertexCount() >= b().vertexCount() ? *this : swapped();
}

Refiner::Refiner(const Condition& condition, const Operand& a, const Operand& b,
                 const Progress& progress)
    : m_condition(condition)
    , m_a(a)
    , m_b(b)
    , m_progress(progress)
    , m_locations(BoxIndex::mostPairs)
    , m_unclear(BoxIndex::mostPairs)
{
}

void Refiner::refine(Rows aRows, Rows bRows, std::span<std::uint8_t> matched)
{
    m_progress.check();
    if (m_condition.hasDistance() && !m_condition.onEarth() && !m_a.batch().hasShapes()
        && !m_b.batch().hasShapes()) {
        refineNearPoints(aRows, bRows, matched);
    } else if (m_condition.hasDistance()) {
        if (!m_condition.onEarth()) {
            prefetchShapes(m_a.batch(), aRows);
        }
        for (std::size_t i = 0; i < aRows.size(); ++i) {
            matched[i] = testDistance({m_condition, &m_a, aRows[i], &m_b, bRows[i]}) ? 1 : 0;
        }
    } else if (!m_b.batch().hasShapes()) {
        refinePoints(m_condition.predicate, m_a, aRows, m_b, bRows, matched);
    } else if (!m_a.batch().hasShapes()) {
        refinePoints(converse(m_condition.predicate), m_b, bRows, m_a, aRows, matched);
    } else {
        refineShapes(aRows, bRows, matched);
    }
}

// Squares settle all but the pairs that are almost exactly the distance apart.
void Refiner::refineNearPoints(Rows aRows, Rows bRows, std::span<std::uint8_t> matched)
{
    const Point* a = m_a.batch().points().data();
    const Point* b = m_b.batch().points().data();
    const double length = m_condition.distance.length;
    const bool squaresHold = length > 1e-100 && length < 1e100;
    const double near = squaresHold ? length * length * (1 - 1e-12) : 0;
    const double far = squaresHold ? length * length * (1 + 1e-12) : infinity;
    for (std::size_t i = 0; i < aRows.size(); ++i) {
        const Point gap{a[aRows[i]].x - b[bRows[i]].x, a[aRows[i]].y - b[bRows[i]].y};
        const double square = gap.x * gap.x + gap.y * gap.y;
        bool holds = square < near;
        if (holds == (square > far)) [[unlikely]] {
            holds = testDistance({m_condition, &m_a, aRows[i], &m_b, bRows[i]});
        }
        matched[i] = holds ? 1 : 0;
    }
}

void Refiner::refineShapes(Rows aRows, Rows bRows, std::span<std::uint8_t> matched)
{
    prefetchShapes(m_a.batch(), aRows);
    for (std::size_t i = 0; i < aRows.size(); ++i) {
        const Geometry area = m_a[aRows[i]];
        const Box box = m_b[bRows[i]].box();
        const bool canGlance = area.kind() > Kind::Rectangle && area.box().covers(box);
        m_locations[i] = canGlance ? m_a.areas().glance(Areas::Detail::Finest, area.row, box)
                                   : Location::NearEdge;
    }
    const bool ifInside = holdsInside(m_condition.predicate);
    for (std::size_t i = 0; i < aRows.size(); ++i) {
        const bool holds = m_locations[i] == Location::NearEdge
                               ? test({m_condition, &m_a, aRows[i], &m_b, bRows[i]})
                               : ifInside && m_locations[i] == Location::Inside;
        matched[i] = holds ? 1 : 0;
    }
}

// Each pass leaves fewer pairs to the next, and none branches on where a point lies.
void Refiner::refinePoints(Predicate predicate, const Operand& shapes, Rows shapeRows,
                           const Operand& points, Rows pointRows, std::span<std::uint8_t> matched)
{
    const Kind* kinds = shapes.batch().kinds().data();
    const Box* boxes = shapes.batch().boxes().data();
    const Point* positions = points.batch().points().data();
    const Areas& areas = shapes.areas();
    Location* locations = m_locations.data();
    const auto isUnclear = [&](std::uint32_t i) { return locations[i] == Location::NearEdge; };
    const bool ifInside = holdsInside(predicate);

    if (shapes.hasOnlyRectangles()) {
        const bool ifOnOutline = holdsOnOutline(predicate);
        for (std::size_t i = 0; i < shapeRows.size(); ++i) {
            const bool inside =
                boxes[shapeRows[i]].coversStrictly(Box::at(positions[pointRows[i]]));
            matched[i] = static_cast<std::uint8_t>(inside ? ifInside : ifOnOutline);
        }
        return;
    }
    for (std::size_t i = 0; i < shapeRows.size(); ++i) {
        const std::uint32_t row = shapeRows[i];
        const Point point = positions[pointRows[i]];
        if (kinds[row] > Kind::Rectangle) {
            locations[i] = areas.glance(Areas::Detail::Coarse, row, point);
        } else {
            const bool inside =
                kinds[row] == Kind::Rectangle && boxes[row].coversStrictly(Box::at(point));
            locations[i] = inside ? Location::Inside : Location::NearEdge;
        }
    }
    Rows unclear = select(std::views::iota(0U, static_cast<std::uint32_t>(shapeRows.size())),
                          isUnclear, m_unclear);
    for (const std::uint32_t i : unclear) {
        if (kinds[shapeRows[i]] > Kind::Rectangle) {
            locations[i] =
                areas.glance(Areas::Detail::Finest, shapeRows[i], positions[pointRows[i]]);
        }
    }
    unclear = select(unclear, isUnclear, m_unclear);
    for (const std::uint32_t i : unclear) {
        if (kinds[shapeRows[i]] > Kind::Rectangle) {
            areas.prefetch(shapeRows[i], positions[pointRows[i]]);
        }
    }

    std::ranges::transform(
        std::span(locations, matched.size()), matched.begin(), [ifInside](Location location) {
            return static_cast<std::uint8_t>(ifInside && location == Location::Inside);
        });
    for (const std::uint32_t i : unclear) {
        matched[i] = test({{predicate, {}}, &shapes, shapeRows[i], &points, pointRows[i]}) ? 1 : 0;
    }
}

bool Refiner::test(const Pair& pair)
{
    const Predicate predicate = pair.condition.predicate;
    const Kind a = pair.a().kind();
    const Kind b = pair.b().kind();
    if (a == Kind::Point && b == Kind::Point) {
        return predicate != Predicate::Touches && predicate != Predicate::Overlaps
               && predicate != Predicate::Crosses;
    }
    if (a == Kind::Rectangle && b == Kind::Rectangle) {
        return rectanglesSatisfy(predicate, pair.a().box(), pair.b().box());
    }
    if (!boxesAllow(predicate, pair.a().box(), pair.b().box())) {
        return false;
    }
    const std::optional<bool> settled = testByEdges(pair);
    if (settled) {
        return *settled;
    }
    return (predicate == Predicate::Intersects && shareVertex(pair.a(), pair.b()))
           || testByGeos(pair);
}

bool Refiner::testDistance(const Pair& pair)
{
    const double length = pair.condition.distance.length;
    if (pair.condition.distance.onEarth()) {
        const Point from = pair.first->centroid(pair.firstRow);
        const Point to = pair.second->centroid(pair.secondRow);
        return pair.condition.distance.surface == Surface::Sphere
                   ? sphereMetres(from, to) <= length
                   : isWithinOnSpheroid(from, to, length);
    }
    const Box a = pair.a().box();
    const Box b = pair.b().box();
    const Box overlap = a.overlap(b);
    const double across = std::max(0.0, -overlap.width());
    const double up = std::max(0.0, -overlap.height());
    const double gap = std::sqrt(across * across + up * up);
    const double slack = std::max(distanceSlack(length, a), distanceSlack(length, b));
    if (isItsBox(pair.a().kind()) && isItsBox(pair.b().kind())) {
        return std::abs(gap - length) > slack ? gap < length : testByGeos(pair);
    }
    if (gap > length + slack) {
        return false;
    }
    const std::optional<bool> meet = a.meets(b) ? testByEdges(pair) : false;
    if (meet.value_or(false)) {
        return true;
    }
    // The bounds keep squares finite, and clear of underflow.
    if (meet && slack > 1e-100 && slack < 1e100 && !hasCollection(pair.a(), pair.b())) {
        const Pair larger = pair.largerFirst();
        const std::optional<double> least = gapBetweenEdges(
            larger.first->areas(), larger.firstRow, larger.b(), length + 2 * slack, m_edges);
        if (least && std::abs(*least - length) > slack) {
            return *least < length;
        }
    }
    return testByGeos(pair);
}

/// Nothing unless the two lie plainly. Their boxes meet, and DWithin counts as Intersects.
std::optional<bool> Refiner::testByEdges(const Pair& pair)
{
    m_progress.check();
    const Geometry a = pair.a();
    const Geometry b = pair.b();
    if (hasCollection(a, b)) {
        return std::nullopt;
    }
    if (isAreal(a.kind()) || isAreal(b.kind())) {
        return testByArea(servesAsArea(a, b) ? pair : pair.swapped());
    }
    const Pair larger = pair.largerFirst();
    const Meeting meeting =
        meetingOfEdges(larger.first->areas(), larger.firstRow, larger.b(), m_edges);
    const Predicate predicate = pair.condition.predicate;
    const bool ifCrossing = predicate == Predicate::Intersects || predicate == Predicate::Crosses
                            || predicate == Predicate::DWithin;
    return meeting == Meeting::Close ? std::nullopt
                                     : std::optional(meeting == Meeting::Crossing && ifCrossing);
}

/// The same, where the first is an area.
std::optional<bool> Refiner::testByArea(const Pair& pair)
{
    const Predicate predicate = pair.condition.predicate;
    const Geometry area = pair.a();
    const Geometry shape = pair.b();

    AreaRelation relation = AreaRelation::Unsure;
    if (area.kind() == Kind::Rectangle && area.box().coversStrictly(shape.box())) {
        relation = AreaRelation::Inside;
    } else if (shape.kind() != Kind::Point) {
        relation = relate(pair.first->areas(), area.row, shape, m_edges);
        relation = relation == AreaRelation::Unsure ? relateNeighbours(area, shape) : relation;
    } else if (area.kind() == Kind::Rectangle) {
        return holdsOnOutline(predicate);
    } else {
        const Location location = pair.first->areas().locate(area.row, shape.box().min());
        if (location == Location::Tangled) {
            return pair.first->judge().testUnprepared(pair.condition, area.row, shape);
        }
        if (location != Location::NearEdge) {
            relation = location == Location::Inside ? AreaRelation::Inside : AreaRelation::Apart;
        }
    }
    return relation == AreaRelation::Unsure
               ? std::nullopt
               : std::optional(satisfies(relation, predicate, shape.kind()));
}

bool Refiner::testByGeos(const Pair& pair) const
{
    m_progress.check();
    // The first gets prepared. Within a rounding that can change whether one covers the other, so
    // there it is always the outer one.
    const std::optional<Side> inner = innerSide(pair.condition.predicate);
    const Pair outerFirst = inner == Side::Left ? pair.swapped() : pair;
    const Pair asked = inner ? outerFirst : pair.largerFirst();
    return asked.first->judge().test(asked.condition, asked.firstRow, asked.b());
}

} // namespace skewscope
