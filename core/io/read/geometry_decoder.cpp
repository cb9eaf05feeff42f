#include "core/io/read/geometry_decoder.h"

#include "core/geometry/notation.h"
#include "core/io/arrays.h"
#include "core/io/read/gdal_geometry.h"
#include "core/io/read/geoarrow.h"
#include "core/io/read/text_values.h"
#include "core/io/value_text.h"

#include <ranges>

namespace skewscope {
namespace {

/// Whether the highest byte of the type has PostGIS's flags.
bool looksExtended(std::optional<std::string_view> wkb)
{
    return wkb && wkb->size() > 4 && (*wkb)[wkb->front() == 0 ? 1 : 4] != 0;
}

} // namespace

GeometryDecoder::GeometryDecoder(const GeometryLayout& layout, Chunk& chunk,
                                 const Table::Reject& reject)
    : m_layout(layout)
    , m_chunk(chunk)
    , m_reject(reject)
{
}

Array GeometryDecoder::addAll(const Arrays& columns, bool keepWkb)
{
    m_chunk.geometry.reserve(static_cast<std::size_t>(columns.front()->length()), {});
    if (columns.size() > 1) {
        return addCoordinates(columns, keepWkb);
    }
    const Array& column = columns.front();
    Array wkb = arrow::is_nested(column->type_id()) ? wkbOfGeoArrow(column, m_layout.nativeKind)
                                                    : translated(column);
    const arrow::BinaryArray& values = asBinary(wkb);
    add(std::views::iota(std::int64_t{0}, values.length())
        | std::views::transform([&](std::int64_t row) {
              return values.IsNull(row) ? Bytes() : asBytes(values.GetView(row));
          }));
    return wkb;
}

void GeometryDecoder::addShape(Bytes wkb)
{
    Batch& batch = m_chunk.geometry;
    try {
        if (!wkb.empty()) {
            if (looksExtended(asText(wkb))) {
                checkSrid(wkbHeader(wkb).srid);
            }
            detail::addGeneralWkb(batch, wkb);
            return;
        }
    } catch (const Error& error) {
        batch.abandonRow();
        reject(std::ssize(batch), error.what());
    }
    batch.addBlank(Kind::Null);
}

Array GeometryDecoder::addCoordinates(const Arrays& columns, bool keepWkb)
{
    std::vector<std::vector<std::optional<double>>> values;
    for (const Array& column : columns) {
        values.push_back(coordinatesOf(column));
    }
    const bool isPoint = columns.size() == 2;
    WkbWriter writer;
    const auto addRow = [&](std::int64_t row) -> std::optional<std::string_view> {
        std::array<double, 4> numbers{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::optional<double>& value = values[i][static_cast<std::size_t>(row)];
            if (!value) {
                m_chunk.geometry.addBlank(Kind::Null);
                return std::nullopt;
            }
            numbers[i] = *value;
        }
        const Point first{numbers[0], numbers[1]};
        const Box box = Box::spanning(first, {numbers[2], numbers[3]});
        if (isPoint) {
            m_chunk.geometry.addPoint(first);
        } else if (std::ranges::all_of(numbers, [](double each) { return std::isfinite(each); })) {
            m_chunk.geometry.addBox(box);
        } else {
            m_chunk.geometry.addBlank(Kind::NotFinite);
            return std::nullopt;
        }
        if (keepWkb) {
            writer.clear();
            isPoint ? writer.addPoint(first) : writer.addRectangle(box);
        }
        return asText(writer.bytes());
    };
    const std::int64_t rows = columns.front()->length();
    if (keepWkb) {
        return makeBinary(arrow::binary(), rows, addRow);
    }
    for (std::int64_t row = 0; row < rows; ++row) {
        addRow(row);
    }
    return nullptr;
}

std::vector<std::optional<double>> GeometryDecoder::coordinatesOf(const Array& column)
{
    std::vector<std::optional<double>> numbers;
    numbers.reserve(static_cast<std::size_t>(column->length()));
    if (arrow::is_floating(column->type_id())) {
        const Array doubles = cast(column, arrow::float64());
        std::ranges::copy(dynamic_cast<const arrow::DoubleArray&>(*doubles),
                          std::back_inserter(numbers));
        return numbers;
    }
    // A decimal goes by its digits, so that it gives the number that the same digits in text do.
    const Array text = arrow::is_binary_like(column->type_id()) ? column : toText(column);
    for (const std::optional<std::string_view> value : asBinary(text)) {
        const std::string_view field = trimmed(value.value_or(""));
        numbers.push_back(parseDecimal(field, m_layout.hasDecimalCommas));
        if (!numbers.back() && !isNullField(field)) {
            reject(std::ssize(numbers) - 1,
                   std::format("{} is not a coordinate{}", quote(field),
                               field.contains(',')
                                   ? "; write it with a decimal point and no thousands separator"
                                   : ""));
        }
    }
    return numbers;
}

Array GeometryDecoder::translated(const Array& column)
{
    const arrow::BinaryArray& values = asBinary(column);
    if (m_layout.isIsoWkb && std::ranges::none_of(values, looksExtended)) {
        return column;
    }
    Translator translator;
    std::optional<std::string> curve;
    const auto translate = [&](std::int64_t row) -> std::optional<std::string_view> {
        if (values.IsNull(row) || isNullField(trimmed(values.GetView(row)))) {
            return std::nullopt;
        }
        try {
            const auto [wkb, srid] = translator.toWkb(values.GetView(row));
            checkSrid(srid);
            wkbHeader(wkb); // which refuses a curve
            return asText(wkb);
        } catch (const Error& error) {
            curve = simpleWkbOfCurve(values.GetView(row));
            if (!curve) {
                reject(row, error.what());
            }
            return curve;
        }
    };
    return makeBinary(arrow::binary(), values.length(), translate);
}

void GeometryDecoder::checkSrid(std::uint32_t srid) const
{
    // A CRS that the file itself declares overrides its values'.
    if (srid != 0 && srid != m_layout.srid && (m_layout.srid != 0 || m_layout.crs.empty())) {
        throw Error("its SRID is {}, unlike that of the first geometry", srid);
    }
}

void GeometryDecoder::reject(std::int64_t row, std::string_view reason)
{
    const auto at = static_cast<std::uint32_t>(row);
    m_rejected.resize(std::max<std::size_t>(m_rejected.size(), at + 1));
    if (!m_rejected[at]) {
        m_rejected[at] = true;
        m_reject(m_chunk.origin[at].row, reason);
        m_chunk.dropped.push_back(at);
    }
}

} // namespace skewscope
