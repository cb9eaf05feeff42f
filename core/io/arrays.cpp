#include "core/io/arrays.h"

#include "core/base/error.h"

#include <arrow/array/builder_primitive.h>
#include <arrow/compute/api_vector.h>
#include <arrow/compute/cast.h>
#include <arrow/util/io_util.h>

namespace skewscope {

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

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type, which Arrow bounds
Type plainType(const Type& type)
{
    arrow::FieldVector fields;
    for (const auto& field : type->fields()) {
        fields.push_back(arrow::field(field->name(), plainType(field->type())));
    }
    switch (type->id()) {
    case arrow::Type::DICTIONARY:
        return plainType(dynamic_cast<const arrow::DictionaryType&>(*type).value_type());
    case arrow::Type::LARGE_STRING:
    case arrow::Type::STRING_VIEW:
        return arrow::utf8();
    case arrow::Type::LARGE_BINARY:
    case arrow::Type::BINARY_VIEW:
        return arrow::binary();
    case arrow::Type::STRUCT:
        return arrow::struct_(fields);
    case arrow::Type::MAP:
        return arrow::map(fields.front()->type()->field(0)->type(),
                          fields.front()->type()->field(1)->type());
    default:
        return arrow::is_list(type->id()) || arrow::is_list_view(type->id())
                   ? arrow::list(fields.front())
                   : type;
    }
}

} // namespace skewscope
