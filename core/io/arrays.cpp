#include "core/io/arrays.h"

#include "core/base/error.h"
#include "core/geometry/notation.h"

#include <arrow/array/array_nested.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/compute/api_vector.h>
#include <arrow/compute/cast.h>
#include <arrow/extension_type.h>
#include <arrow/util/io_util.h>
#include <arrow/util/string.h>
#include <nlohmann/json.hpp>

namespace skewscope {
namespace {

using Json = nlohmann::ordered_json;

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type, which Arrow bounds
Json jsonAt(const Array& array, std::int64_t row)
{
    if (array->IsNull(row)) {
        return {};
    }
    if (const auto* record = dynamic_cast<const arrow::StructArray*>(array.get())) {
        Json object = Json::object();
        for (int field = 0; field < record->num_fields(); ++field) {
            object[record->type()->field(field)->name()] = jsonAt(record->field(field), row);
        }
        return object;
    }
    if (arrow::is_list_like(array->type_id())) {
        const auto scalar = valueOf(array->GetScalar(row));
        const Array& members = dynamic_cast<const arrow::BaseListScalar&>(*scalar).value;
        Json list = Json::array();
        for (std::int64_t member = 0; member < members->length(); ++member) {
            list.push_back(jsonAt(members, member));
        }
        return list;
    }
    const std::string text(asBinary(toText(array->Slice(row, 1))).GetView(0));
    const bool isBare =
        arrow::is_numeric(array->type_id()) || array->type_id() == arrow::Type::BOOL;
    return isBare && Json::accept(text) ? Json::parse(text) : Json(text);
}

} // namespace

void failWith(const arrow::Status& status)
{
    if (status.IsOutOfMemory()) {
        throw std::bad_alloc();
    }
    const int number = arrow::internal::ErrnoFromStatus(status);
    throw Error("{}",
                number == 0 ? oneLine(status.message()) : std::generic_category().message(number));
}

Array take(const Array& array, Rows rows)
{
    arrow::UInt32Builder indices;

    BulkVector<std::uint8_t> isValid(std::ranges::contains(rows, noRow) ? rows.size() : 0);
    for (std::size_t i = 0; i < isValid.size(); ++i) {
        isValid[i] = rows[i] == noRow ? 0 : 1;
    }
    check(indices.AppendValues(rows.data(), std::ssize(rows),
                               isValid.empty() ? nullptr : isValid.data()));
    return valueOf(arrow::compute::Take(*array, *valueOf(indices.Finish()),
                                        arrow::compute::TakeOptions::NoBoundsCheck()));
}

Array cast(const Array& array, const Type& type)
{
    return array->type()->Equals(type) ? array : valueOf(arrow::compute::Cast(*array, type));
}

Type plainType(const Type& type)
{
    const auto* dictionary = dynamic_cast<const arrow::DictionaryType*>(type.get());
    const Type& values = dictionary == nullptr ? type : dictionary->value_type();
    switch (values->id()) {
    case arrow::Type::LARGE_STRING:
    case arrow::Type::STRING_VIEW:
        return arrow::utf8();
    case arrow::Type::LARGE_BINARY:
    case arrow::Type::BINARY_VIEW:
        return arrow::binary();
    default:
        return values;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type, which Arrow bounds
Array toText(const Array& array)
{
    const Type type = plainType(array->type());
    std::string text;
    if (const auto* extended = dynamic_cast<const arrow::ExtensionArray*>(array.get())) {
        return toText(extended->storage());
    }
    if (type->id() == arrow::Type::BINARY || type->id() == arrow::Type::FIXED_SIZE_BINARY) {
        return mapBinary(
            cast(array, arrow::binary()), arrow::utf8(),
            [&](std::string_view bytes) -> auto& { return text = arrow::HexEncode(bytes); });
    }
    if (arrow::is_nested(type->id())) {
        // NOLINTNEXTLINE(misc-no-recursion): the same
        return makeBinary(arrow::utf8(), array->length(), [&](std::int64_t row) {
            text = jsonAt(array, row).dump(-1, ' ', false, Json::error_handler_t::replace);
            return array->IsNull(row) ? std::nullopt : std::optional<std::string_view>(text);
        });
    }
    if (const auto* time = dynamic_cast<const arrow::TimestampType*>(type.get());
        time != nullptr && !time->timezone().empty()) {
        // In UTC, which needs no database of time zones.
        const Array unzoned = valueOf(array->View(arrow::timestamp(time->unit())));
        return mapBinary(cast(unzoned, arrow::utf8()), arrow::utf8(),
                         [&](std::string_view utc) -> auto& { return text.assign(utc) += 'Z'; });
    }
    return cast(array, arrow::utf8());
}

Array toWkt(const Array& geometries)
{
    Translator translator;
    return mapBinary(geometries, arrow::utf8(), [&](std::string_view wkb) {
        return wkb.empty() ? wkb : translator.toWkt(asBytes(wkb));
    });
}

} // namespace skewscope
