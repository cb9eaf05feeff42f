#include "core/io/value_text.h"

#include "core/geometry/notation.h"
#include "core/io/arrays.h"

#include <arrow/array/array_nested.h>
#include <arrow/extension_type.h>
#include <arrow/scalar.h>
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
    if (arrow::is_list_like(array->type_id()) || arrow::is_list_view(array->type_id())) {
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

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type, which Arrow bounds
Array toText(const Array& array)
{
    const Type type = plainType(array->type());
    std::string text;
    if (const auto* extended = dynamic_cast<const arrow::ExtensionArray*>(array.get())) {
        Array stored = toText(extended->storage());
        if (extended->extension_type()->extension_name() != "arrow.uuid") {
            return stored;
        }
        return mapBinary(stored, arrow::utf8(), [&](std::string_view hex) -> auto& {
            text = lowerCase(hex);
            for (const std::size_t dash : {20U, 16U, 12U, 8U}) {
                text.insert(dash, 1, '-');
            }
            return text;
        });
    }
    if (type->id() == arrow::Type::BINARY || type->id() == arrow::Type::FIXED_SIZE_BINARY) {
        return mapBinary(
            cast(array, arrow::binary()), arrow::utf8(),
            [&](std::string_view bytes) -> auto& { return text = arrow::HexEncode(bytes); });
    }
    if (arrow::is_floating(type->id()) || arrow::is_decimal(type->id())) {
        return mapBinary(
            cast(array, arrow::utf8()), arrow::utf8(),
            [&](std::string_view number) -> auto& { return text = withoutExponent(number); });
    }
    if (const auto* span = dynamic_cast<const arrow::DurationType*>(type.get())) {
        constexpr std::array units{" s", " ms", " us", " ns"};
        return mapBinary(cast(array, arrow::utf8()), arrow::utf8(),
                         [&](std::string_view count) -> auto& {
                             return text.assign(count) += units.at(span->unit());
                         });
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

std::string withoutExponent(std::string_view number)
{
    constexpr double longestShift = 80;
    const std::size_t mark = number.find_first_of("eE");
    const double shift = mark == std::string_view::npos
                             ? infinity
                             : parseNumber(number.substr(mark + 1)).value_or(infinity);
    if (std::abs(shift) > longestShift || !parseNumber(number)) {
        return std::string(number);
    }
    const std::size_t start = number.find_first_not_of("+-");
    std::string digits(number.substr(start, mark - start));
    const auto point =
        static_cast<std::ptrdiff_t>(std::min(digits.find('.'), digits.size())) + std::lround(shift);
    std::erase(digits, '.');
    if (point <= 0) {
        digits.insert(0, "0." + std::string(static_cast<std::size_t>(-point), '0'));
    } else if (point < std::ssize(digits)) {
        digits.insert(digits.begin() + point, '.');
    } else {
        digits.resize(static_cast<std::size_t>(point), '0');
    }
    return std::string(number.substr(0, start)) + digits;
}

} // namespace skewscope
