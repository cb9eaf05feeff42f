#pragma once

#include "core/geometry/batch.h"
#include "core/io/column.h"

#include <arrow/array/array_binary.h>
#include <arrow/array/array_primitive.h>
#include <arrow/array/builder_binary.h>
#include <arrow/result.h>

namespace skewscope {

// Arrow's arrays, with its failures as exceptions.

[[noreturn]] void failWith(const arrow::Status& status);

inline void check(const arrow::Status& status)
{
    if (!status.ok()) [[unlikely]] {
        failWith(status);
    }
}

template <typename T>
T valueOf(arrow::Result<T> result)
{
    check(result.status());
    return std::move(result).ValueUnsafe();
}

/// noRow gives null.
Array take(const Array& array, Rows rows);

/// Throws Error rather than lose a value.
Array cast(const Array& array, const Type& type);

/// The type in which we hold such values: at any depth, one way to store each of text, bytes and
/// lists, no dictionary, and room for a null.
Type plainType(const Type& type);

/// The array must be of text or bytes, in their plain type.
inline const arrow::BinaryArray& asBinary(const Array& array)
{
    return dynamic_cast<const arrow::BinaryArray&>(*array);
}

/// An array of text or bytes with `valueAt(row)`, an optional string_view, in each row.
template <typename ValueAt>
// NOLINTNEXTLINE(misc-no-recursion): only if `valueAt` recurses
Array makeBinary(const Type& type, std::int64_t rows, const ValueAt& valueAt)
{
    arrow::BinaryBuilder builder;
    check(builder.Reserve(rows));
    for (std::int64_t row = 0; row < rows; ++row) {
        const std::optional<std::string_view> value = valueAt(row);
        check(value ? builder.Append(*value) : builder.AppendNull());
    }
    return valueOf(valueOf(builder.Finish())->View(type));
}

/// The same, with `change(value)` for each value of `array` that is not null.
template <typename Change>
Array mapBinary(const Array& array, const Type& type, const Change& change)
{
    const arrow::BinaryArray& values = asBinary(array);
    return makeBinary(type, values.length(), [&](std::int64_t row) {
        return values.IsNull(row) ? std::nullopt
                                  : std::optional<std::string_view>(change(values.GetView(row)));
    });
}

} // namespace skewscope
