#include "core/io/read/geoarrow.h"

#include "core/base/error.h"
#include "core/geometry/wkb_writer.h"
#include "core/io/arrays.h"
#include "core/io/read/coordinate_names.h"

#include <arrow/array/array_nested.h>

namespace skewscope {
namespace {

struct Nesting {
    std::string_view encoding;
    Kind kind;
    std::size_t lists;
    std::optional<Kind> member;
};

constexpr std::array<Nesting, 6> nestings{{
    {"point", Kind::Point, 0},
    {"linestring", Kind::LineString, 1},
    {"polygon", Kind::Polygon, 2},
    {"multipoint", Kind::MultiPoint, 1, Kind::Point},
    {"multilinestring", Kind::MultiLineString, 2, Kind::LineString},
    {"multipolygon", Kind::MultiPolygon, 3, Kind::Polygon},
}};

Names fieldNames(const arrow::DataType& type)
{
    Names names;
    for (const auto& field : type.fields()) {
        names.push_back(field->name());
    }
    return names;
}

class NestedCoordinates {
public:
    NestedCoordinates(Array array, Kind kind)
        : m_nesting(*std::ranges::find(nestings, kind, &Nesting::kind))
    {
        while (arrow::is_var_length_list(array->type_id())) {
            m_lists.push_back(std::static_pointer_cast<arrow::ListArray>(
                cast(array, arrow::list(array->type()->field(0)))));
            array = m_lists.back()->values();
        }
        const auto* record = dynamic_cast<const arrow::StructArray*>(array.get());
        const Names names = fieldNames(*array->type());
        const auto addAxis = [&](std::optional<std::size_t> field) {
            if (field) {
                m_axes.push_back(std::static_pointer_cast<arrow::DoubleArray>(
                    cast(record->field(static_cast<int>(*field)), arrow::float64())));
            }
            return field.has_value();
        };
        if (m_lists.size() != m_nesting.lists || record == nullptr
            || !isPointRecord(*array->type())) {
            throw Error("its geometry column does not hold GeoArrow's {}", m_nesting.encoding);
        }
        for (const std::size_t field : pointCandidates(names).front()) {
            addAxis(field);
        }
        const int z = addAxis(findName(names, "z")) ? std::to_underlying(WkbWriter::Extra::Z) : 0;
        const int m = addAxis(findName(names, "m")) ? std::to_underlying(WkbWriter::Extra::M) : 0;
        m_extra = static_cast<WkbWriter::Extra>(z + m);
    }

    Bytes wkbAt(std::int64_t row)
    {
        m_writer.clear();
        m_writer.addHeader(m_nesting.kind, m_extra);
        add(0, row);
        return m_writer.bytes();
    }

private:
    // NOLINTNEXTLINE(misc-no-recursion): at most three lists deep
    void add(std::size_t depth, std::int64_t at)
    {
        if (depth == m_lists.size()) {
            for (const auto& axis : m_axes) {
                m_writer.addCoordinate(axis->IsNull(at) ? std::nan("") : axis->Value(at));
            }
            return;
        }
        const arrow::ListArray& list = *m_lists[depth];
        m_writer.addCount(static_cast<std::uint32_t>(list.value_length(at)));
        for (std::int64_t i = list.value_offset(at); i < list.value_offset(at + 1); ++i) {
            if (depth == 0 && m_nesting.member) {
                m_writer.addHeader(*m_nesting.member, m_extra);
            }
            add(depth + 1, i);
        }
    }

    Nesting m_nesting;
    std::vector<std::shared_ptr<arrow::ListArray>> m_lists;
    std::vector<std::shared_ptr<arrow::DoubleArray>> m_axes;
    WkbWriter::Extra m_extra = WkbWriter::Extra::None;
    WkbWriter m_writer;
};

} // namespace

bool isPointRecord(const arrow::DataType& type)
{
    return type.id() == arrow::Type::STRUCT && pointCandidates(fieldNames(type)).size() == 1;
}

Kind kindOfEncoding(std::string_view encoding)
{
    const auto* found = std::ranges::find(nestings, lowerCase(encoding), &Nesting::encoding);
    if (found == nestings.end()) {
        throw Error("{} is not one of GeoParquet's encodings", quote(encoding));
    }
    return found->kind;
}

Array wkbOfGeoArrow(const Array& column, Kind kind)
{
    NestedCoordinates coordinates(column, kind);
    return makeBinary(arrow::binary(), column->length(), [&](std::int64_t row) {
        return column->IsNull(row) ? std::nullopt : std::optional(asText(coordinates.wkbAt(row)));
    });
}

} // namespace skewscope
