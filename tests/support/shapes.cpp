#include "tests/support/shapes.h"

#include "core/geometry/notation.h"

#include <numbers>
#include <ranges>

namespace skewscope::test {
namespace {

Geos::GeometryPtr parse(const Geos& geos, const std::string& wkt)
{
    const Geos::Owned<GEOSWKTReader, GEOSWKTReader_destroy_r> reader(
        GEOSWKTReader_create_r(geos.context()), {geos.context()});
    return {GEOSWKTReader_read_r(geos.context(), reader.get(), wkt.c_str()), {geos.context()}};
}

bool holds(const Geos& geos, const Condition& condition, const GEOSGeometry* a,
           const GEOSGeometry* b)
{
    if (condition.hasDistance()) {
        double distance = 0;
        GEOSDistance_r(geos.context(), a, b, &distance);
        return distance <= condition.distance.length;
    }
    constexpr std::array tests{GEOSContains_r, GEOSIntersects_r, GEOSWithin_r,
                               GEOSCovers_r,   GEOSCoveredBy_r,  GEOSTouches_r,
                               GEOSOverlaps_r, GEOSCrosses_r,    GEOSEquals_r};
    return geos.answer(tests.at(std::to_underlying(condition.predicate))(geos.context(), a, b));
}

} // namespace

Batch batchOf(const Wkts& wkts)
{
    Translator translator;
    Batch batch;
    for (const std::string& wkt : wkts) {
        if (wkt.empty()) {
            batch.addBlank(Kind::Null);
        } else {
            translator.addTo(batch, wkt);
        }
    }
    return batch;
}

std::shared_ptr<const Dataset> datasetOf(const Wkts& wkts)
{
    std::vector<Batch> batches;
    for (const auto& some : wkts | std::views::chunk(97)) {
        batches.push_back(batchOf({some.begin(), some.end()}));
    }
    return std::make_shared<Dataset>(std::move(batches));
}

std::string pointWkt(Point point)
{
    return std::format("POINT ({} {})", point.x, point.y);
}

Pairs kernelPairs(const Sides<Batch>& sides, const Condition& condition, Side indexSide,
                  Index::Wanted wanted)
{
    const Batch& probes = sides[other(indexSide)];
    Pairs pairs;
    const Index index(sides[indexSide], indexSide, condition,
                      wanted == Index::Wanted::Matches ? 400'000 : probes.size(), {});
    index.probe(
        probes,
        [&](const Candidates& candidates) {
            for (std::size_t i = 0; i < candidates.size(); ++i) {
                if (candidates.matched[i] == 1) {
                    pairs.emplace_back(candidates.rows.left[i], candidates.rows.right[i]);
                }
            }
        },
        wanted);
    std::ranges::sort(pairs);
    return pairs;
}

Pairs bruteForcePairs(const Sides<Wkts>& sides, const Condition& condition)
{
    const Geos geos;
    Sides<std::vector<Geos::GeometryPtr>> parsed;
    for (const Side side : bothSides) {
        for (const std::string& wkt : sides[side]) {
            parsed[side].push_back(parse(geos, wkt));
        }
    }
    const auto joins = [&](const Geos::GeometryPtr& geometry) {
        return geometry && GEOSisEmpty_r(geos.context(), geometry.get()) == 0;
    };
    Pairs pairs;
    for (std::uint32_t i = 0; i < parsed.left.size(); ++i) {
        for (std::uint32_t j = 0; j < parsed.right.size(); ++j) {
            if (joins(parsed.left[i]) && joins(parsed.right[j])
                && holds(geos, condition, parsed.left[i].get(), parsed.right[j].get())) {
                pairs.emplace_back(i, j);
            }
        }
    }
    return pairs;
}

ShapeMaker::ShapeMaker(std::uint64_t seed, const Setting& setting)
    : m_random(seed)
    , m_setting(setting)
{
}

Point ShapeMaker::position()
{
    const Point at = steps();
    return {m_setting.origin.x + at.x * m_setting.step, m_setting.origin.y + at.y * m_setting.step};
}

std::string ShapeMaker::point()
{
    return pointWkt(position());
}

std::string ShapeMaker::rectangle()
{
    const Point a = steps();
    const Point b = near({a.x + 3, a.y + 3}, 2);
    return std::format("POLYGON (({0}, {1}, {2}, {3}, {0}))", text(a), text({b.x, a.y}), text(b),
                       text({a.x, b.y}));
}

std::string ShapeMaker::line()
{
    while (true) {
        Point at = steps();
        Wkts vertices{text(at)};
        for (std::uint64_t edges = 1 + m_random.below(3); edges > 0; --edges) {
            at = near(at, 2);
            vertices.push_back(text(at));
        }
        if (std::string wkt = std::format("LINESTRING ({})", joinWords(vertices)); isValid(wkt)) {
            return wkt;
        }
    }
}

std::string ShapeMaker::area()
{
    const std::uint64_t form = m_random.below(4);
    while (true) {
        const Point centre = steps();
        const std::array forms{
            std::format("POLYGON ({})", ring(centre, 1)),
            std::format("POLYGON ({})", ring(centre, 6)),
            std::format("POLYGON ({}, {})", ring(centre, 8), ring(centre, 2)),
            std::format("MULTIPOLYGON (({}), ({}))", ring(centre, 4), ring(steps(), 2))};
        if (isValid(forms.at(form))) {
            return forms.at(form);
        }
    }
}

std::string ShapeMaker::star(int vertices)
{
    const Point centre = near({8, 8}, 2);
    const auto jagged = [&](int count, double least, double most) {
        Wkts corners;
        for (int i = 0; i < count; ++i) {
            const double angle = 2 * std::numbers::pi * i / count;
            const double radius = m_random.between(least, most);
            corners.push_back(
                text({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)}));
        }
        return std::format("({}, {})", joinWords(corners), corners.front());
    };
    return std::format("POLYGON ({}, {})", jagged(vertices, 6, 7), jagged(vertices / 4, 1, 2));
}

std::string ShapeMaker::any()
{
    const auto body = [](const std::string& wkt) { return wkt.substr(wkt.find('(')); };
    switch (m_random.below(9)) {
    case 0:
        return point();
    case 1:
        return std::format("MULTIPOINT ({}, {})", body(point()), body(point()));
    case 2:
        return line();
    case 3:
        return std::format("MULTILINESTRING ({}, {})", body(line()), body(line()));
    case 4:
        return std::format("GEOMETRYCOLLECTION ({}, GEOMETRYCOLLECTION ({}, {}))", point(), line(),
                           rectangle());
    case 5:
        return rectangle();
    default:
        return area();
    }
}

Wkts ShapeMaker::many(std::size_t count, std::string (ShapeMaker::*make)())
{
    Wkts wkts(count);
    std::ranges::generate(wkts, [&] { return (this->*make)(); });
    return wkts;
}

Point ShapeMaker::near(Point steps, int reach)
{
    const auto offset = [&] {
        const double free = m_random.between(-reach, reach);
        return m_setting.onLattice ? std::round(free) : free;
    };
    return {steps.x + offset(), steps.y + offset()};
}

Point ShapeMaker::steps()
{
    return near({8, 8}, 8);
}

std::string ShapeMaker::text(Point steps) const
{
    return std::format("{} {}", m_setting.origin.x + steps.x * m_setting.step,
                       m_setting.origin.y + steps.y * m_setting.step);
}

std::string ShapeMaker::ring(Point centre, int reach)
{
    std::vector<Point> corners(3 + m_random.below(5));
    std::ranges::generate(corners, [&] { return near(centre, reach); });
    const double turn = m_random.below(2) == 0 ? 1 : -1;
    std::ranges::sort(corners, {}, [&](Point corner) {
        return turn * std::atan2(corner.y - centre.y, corner.x - centre.x);
    });
    const Wkts texts = corners | std::views::transform([&](Point corner) { return text(corner); })
                       | std::ranges::to<Wkts>();
    return std::format("({}, {})", joinWords(texts), texts.front());
}

bool ShapeMaker::isValid(const std::string& wkt) const
{
    return GEOSisValid_r(m_geos.context(), parse(m_geos, wkt).get()) == 1;
}

std::vector<ShapeMaker::Setting> shapeSettings()
{
    return {{true, 1, {-8, -8}}, {true, 0.1, {37.3, 55.7}}, {false, 250, {4e5, 6e6}}};
}

} // namespace skewscope::test
