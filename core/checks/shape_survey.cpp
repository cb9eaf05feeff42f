#include "core/checks/shape_survey.h"

#include "core/join/neighbours.h"

namespace skewscope {
namespace {

bool hasArea(Geometry collection)
{
    bool found = false;
    collection.forEachPath(
        [&](Role role, Vertices /*vertices*/) { found = found || role == Role::Shell; });
    return found;
}

bool jumps(Geometry shape)
{
    constexpr double nearPole = 89.9;
    bool found = false;
    forEachEdge(shape, [&](const Edge& edge) {
        found = found
                || (edge.box().width() > 180
                    && std::min(std::abs(edge.from.y), std::abs(edge.to.y)) < nearPole);
    });
    return found;
}

} // namespace

void ShapeSurvey::add(Geometry shape, RowId id, const Geos& geos)
{
    const Box box = shape.box();
    if (box.width() > 180) {
        if (constexpr double near180 = 150; box.minX < -near180 && box.maxX > near180) {
            wide.add(id, box);
        }
        if (jumps(shape)) {
            jumping.add(id, box);
        }
    }
    if (shape.kind() == Kind::Collection ? !hasArea(shape) : shape.kind() <= Kind::Rectangle) {
        return;
    }
    if (shape.vertexCount() >= heavyVertices) {
        ++heavyCount;
        offer({shape.vertexCount(), {id, box}});
    }
    if (const auto flaw = isPlainPolygon(shape) ? std::nullopt : geos.flawOf(shape)) {
        invalid.add(id, Box::at(flaw->place));
        firstFlaw = invalid.examples.front().id == id ? flaw->reason : firstFlaw;
    }
}

void ShapeSurvey::add(const ShapeSurvey& survey)
{
    invalid.add(survey.invalid);
    if (survey.invalid.count > 0
        && survey.invalid.examples.front().id == invalid.examples.front().id) {
        firstFlaw = survey.firstFlaw;
    }
    wide.add(survey.wide);
    jumping.add(survey.jumping);
    heavyCount += survey.heavyCount;
    for (const Heavy& heavy : survey.heaviest) {
        offer(heavy);
    }
}

void ShapeSurvey::offer(const Heavy& heavy)
{
    const auto isHeavier = [](const Heavy& a, const Heavy& b) {
        return a.vertices > b.vertices || (a.vertices == b.vertices && a.row.id < b.row.id);
    };
    heaviest.insert(std::ranges::upper_bound(heaviest, heavy, isHeavier), heavy);
    heaviest.resize(std::min(heaviest.size(), Tally::mostExamples));
}

} // namespace skewscope
