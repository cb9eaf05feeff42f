#include "core/result/selection.h"

#include <map>
#include <set>

namespace skewscope {
namespace {

bool isGeometry(const Selected& selected)
{
    return selected.column.isGeometry;
}

/// Unique in any letter case, as SQLite and Spark need.
void giveNames(Selection& selection)
{
    const auto main = std::ranges::find_if(selection, isGeometry);
    std::map<std::string, std::set<Side>> sides;
    for (Selected& selected : selection) {
        selected.name = isGeometry(selected) ? "geometry" : selected.column.name;
        sides[lowerCase(selected.name)].insert(selected.side);
    }
    std::set<std::string> taken;
    if (main != selection.end()) {
        taken.insert(main->name);
    }
    for (auto selected = selection.begin(); selected != selection.end(); ++selected) {
        if (selected == main) {
            continue;
        }
        const std::string own = sides[lowerCase(selected->name)].size() > 1
                                    ? wordFor(selected->side) + "_" + selected->name
                                    : selected->name;
        selected->name = own;
        for (int number = 2; !taken.insert(lowerCase(selected->name)).second; ++number) {
            selected->name = std::format("{}_{}", own, number);
        }
    }
}

} // namespace

Catalogue::Catalogue(Sides<Columns> columns, Sides<std::string> inputs, How how, Side geometrySide)
    : m_columns(std::move(columns))
    , m_inputs(std::move(inputs))
    , m_sides(bothSides.begin(), bothSides.end() - (givesPairs(how) ? 0 : 1))
    , m_geometrySide(geometrySide)
{
}

Selection Catalogue::select(const Names& wanted) const
{
    Selection named;
    for (const std::string& name : wanted) {
        add(name, named);
    }
    Selection selection;
    std::set<std::pair<Side, std::string>> seen;
    std::ranges::copy_if(named, std::back_inserter(selection), [&](const Selected& selected) {
        return seen.emplace(selected.side, selected.column.name).second;
    });
    giveNames(selection);
    return selection;
}

Selection Catalogue::selectRows(const Names& wanted) const
{
    Selection selection = select(wanted.empty() ? Names{"*"} : wanted);
    if (std::ranges::none_of(selection, isGeometry)) {
        selection.push_back(geometryOf(m_geometrySide));
        giveNames(selection);
    }
    return selection;
}

const Column& Catalogue::column(Side side, const std::string& name) const
{
    const Names names = namesOf(m_columns[side]);
    const std::string prefix = wordFor(side) + ".";
    std::optional<std::size_t> found = findColumn(names, name);
    if (!found && lowerCase(name).starts_with(prefix)) {
        found = findColumn(names, name.substr(prefix.size()));
    }
    if (!found) {
        throw Error("{} has no column {}; its columns are {}", m_inputs[side], quote(name),
                    listNames(names));
    }
    return m_columns[side][*found];
}

Names Catalogue::choices() const
{
    Names names;
    Selection all = selectRows({});
    if (const Side side = other(m_geometrySide); std::ranges::contains(m_sides, side)) {
        all.push_back(geometryOf(side));
    }
    for (const Selected& selected : all) {
        names.push_back(wordFor(selected.side) + "." + selected.column.name);
    }
    return names;
}

void Catalogue::add(const std::string& wanted, Selection& selection) const
{
    // By side first, since an input may itself be called "left".
    for (const Sides<std::string>& prefixes : {Sides<std::string>{"left", "right"}, m_inputs}) {
        for (const Side side : m_sides) {
            const std::size_t before = selection.size();
            const std::string prefix = lowerCase(prefixes[side]) + ".";
            if (lowerCase(wanted).starts_with(prefix)) {
                addFrom(side, wanted.substr(prefix.size()), selection);
                if (selection.size() > before || wanted.ends_with(".*")) {
                    return;
                }
            }
        }
    }
    Selection found;
    for (const Side side : m_sides) {
        addFrom(side, wanted, found);
    }
    if (wanted != "*" && found.size() > 1 && std::ranges::all_of(found, isGeometry)) {
        std::erase_if(found, [&](const Selected& each) { return each.side != m_geometrySide; });
    }
    if (wanted != "*" && found.size() > 1) {
        throw Error("both inputs have a column {}; write left.{} or right.{}", quote(wanted),
                    oneLine(wanted), oneLine(wanted));
    }
    if (wanted != "*" && found.empty()) {
        throw Error("the result has no column {}; {} has {}{}", quote(wanted), m_inputs.left,
                    listNames(namesOf(m_columns.left)),
                    m_sides.size() == 1 ? ", and this join gives only those"
                                        : std::format(", and {} has {}", m_inputs.right,
                                                      listNames(namesOf(m_columns.right))));
    }
    selection.append_range(found);
}

void Catalogue::addFrom(Side side, std::string_view name, Selection& selection) const
{
    if (name == "*") {
        for (const Column& column : m_columns[side]) {
            if (!column.isGeometry) {
                selection.push_back({side, column});
            }
        }
    } else if (const std::optional<Column> column = find(side, name)) {
        selection.push_back({side, *column});
    }
}

Selected Catalogue::geometryOf(Side side) const
{
    return {side, *std::ranges::find_if(m_columns[side], &Column::isGeometry)};
}

std::optional<Column> Catalogue::find(Side side, std::string_view name) const
{
    const Columns& columns = m_columns[side];
    if (const std::optional<std::size_t> found = findColumn(namesOf(columns), name)) {
        return columns[*found];
    }
    return lowerCase(name) == "geometry" ? std::optional(geometryOf(side).column) : std::nullopt;
}

Columns columnsOf(const Selection& selection, Side side)
{
    Columns columns;
    for (const Selected& selected : selection) {
        if (selected.side == side) {
            columns.push_back(selected.column);
        }
    }
    return columns;
}

} // namespace skewscope
