#pragma once

#include "core/join/box_index.h"
#include "core/report/theme.h"
#include "core/study/preview.h"

namespace skewscope {

/// What a map colours its cells by.
enum class CellColouring : std::uint8_t {
    Forecast,
    Measured,
    Logged, ///< task times that come from an event log, and not from a preview
    RowCount, ///< of both sides
    Candidates,
    Copies, ///< rows that another cell gets too
    Memory, ///< the bytes of its task's index
};

constexpr bool isMeasured(CellColouring colouring)
{
    return colouring == CellColouring::Measured || colouring == CellColouring::Logged;
}

constexpr bool isTime(CellColouring colouring)
{
    return colouring == CellColouring::Forecast || isMeasured(colouring);
}

/// By cell, for the full data. A time that the preview lacks gives way to the forecast.
std::vector<double> valuesByCell(const Preview& preview, CellColouring colouring,
                                 const Progress& progress);

/// As timeScaleOf(), in any unit.
LogScale scaleOfCells(std::span<const double> values, CellColouring colouring);

std::string formatCellValue(double value, CellColouring colouring);

/// Round those edges of the cells that a job has not moved out of sight, as it does a pinned
/// grid's.
Box nearExtentOf(std::span<const Box> cells);

/// With such edges brought back to just outside `extent`.
Box nearPartOf(const Box& cell, const Box& extent);

/// Cells with a value each, to be drawn and pointed at. Immutable.
class CellLayer {
public:
    CellLayer(std::vector<Box> bounds, std::vector<double> values, const Progress& progress);
    CellLayer(const CellLayer&) = delete;
    CellLayer& operator=(const CellLayer&) = delete;
    ~CellLayer() = default;

    std::span<const Box> bounds() const { return m_bounds; }
    std::span<const double> values() const { return m_values; }

    /// Where cells overlap or touch, as a log's may, it is the smallest.
    std::optional<std::size_t> cellAt(Point point) const;

private:
    std::vector<Box> m_bounds;
    std::vector<double> m_values;
    BoxIndex m_index;
};

} // namespace skewscope
