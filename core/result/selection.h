#pragma once

#include "core/io/column.h"
#include "core/join/matcher.h"

namespace skewscope {

/// A column of one input, as a column of the result.
struct Selected {
    Side side;
    Column column;
    std::string name; ///< its own, or with "left_" or "right_" before it where two would clash
};

using Selection = std::vector<Selected>;

/// The columns that a join's result can have. Each call throws an Error that lists the choices.
class Catalogue {
public:
    /// `inputs` are the inputs' names. The result's geometry is usually that of `geometrySide`.
    Catalogue(Sides<Columns> columns, Sides<std::string> inputs, How how, Side geometrySide);

    /// Each name is "region", or "left.region" or "INPUT.region" to tell the sides apart. "left.*"
    /// and "*" stand for all but the geometry, and "left.geometry" for that.
    Selection select(const Names& wanted) const;

    /// The same, for rows to be written: all columns if none is wanted, and always a geometry.
    Selection selectRows(const Names& wanted) const;

    /// One column of one side, whether or not the result has that side's.
    const Column& column(Side side, const std::string& name) const;

    /// Every column that the result can have, as "left.region". The geometries come last, the usual
    /// one first.
    Names choices() const;

private:
    void add(const std::string& wanted, Selection& selection) const;
    void addFrom(Side side, std::string_view name, Selection& selection) const;
    Selected geometryOf(Side side) const;
    std::optional<Column> find(Side side, std::string_view name) const;

    Sides<Columns> m_columns;
    Sides<std::string> m_inputs;
    std::vector<Side> m_sides; ///< that the result has columns of
    Side m_geometrySide;
};

/// Those of one side, in their order.
Columns columnsOf(const Selection& selection, Side side);

} // namespace skewscope
