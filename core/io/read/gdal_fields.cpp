#include "core/io/read/gdal_fields.h"

#include "core/geometry/wkb.h"
#include "core/io/arrays.h"

#include <arrow/array/builder_primitive.h>

#include <chrono>

namespace skewscope {
namespace {

using Features = std::span<const OGRFeatureUniquePtr>;

bool hasZone(const OGRField& field)
{
    return field.Date.TZFlag > OGR_TZFLAG_MIXED_TZ;
}

/// In UTC if it has a zone.
std::chrono::sys_time<std::chrono::milliseconds> timeOf(const OGRField& field)
{
    using namespace std::chrono;
    const auto& time = field.Date;
    const int quarterHours = hasZone(field) ? time.TZFlag - OGR_TZFLAG_UTC : 0;
    return sys_days(year(time.Year) / time.Month / time.Day) + hours(time.Hour)
           + minutes(time.Minute - 15 * quarterHours)
           + milliseconds(std::lround(1000 * time.Second));
}

/// Whether the first of its times has a zone.
bool isZoned(OGRLayer& layer, int field)
{
    constexpr int mostRows = 1000;
    layer.ResetReading();
    for (int row = 0; row < mostRows; ++row) {
        const OGRFeatureUniquePtr feature(layer.GetNextFeature());
        if (!feature || feature->IsFieldSetAndNotNull(field)) {
            return feature && hasZone(*feature->GetRawFieldRef(field));
        }
    }
    return true;
}

Type typeOf(OGRLayer& layer, int number)
{
    const OGRFieldDefn& field = *layer.GetLayerDefn()->GetFieldDefn(number);
    switch (field.GetType()) {
    case OFTInteger:
        if (field.GetSubType() == OFSTBoolean) {
            return arrow::boolean();
        }
        return field.GetSubType() == OFSTInt16 ? arrow::int16() : arrow::int32();
    case OFTInteger64:
        return arrow::int64();
    case OFTReal:
        return field.GetSubType() == OFSTFloat32 ? arrow::float32() : arrow::float64();
    case OFTDate:
        return arrow::date32();
    case OFTDateTime:
        return arrow::timestamp(arrow::TimeUnit::MILLI, isZoned(layer, number) ? "UTC" : "");
    case OFTBinary:
        return arrow::binary();
    default:
        return arrow::utf8();
    }
}

/// `field` is -1 for the key, which is never null.
template <typename Builder, typename ValueOf>
Array build(const Type& type, Features features, int field, const ValueOf& get)
{
    Builder builder(type, arrow::default_memory_pool());
    for (const OGRFeatureUniquePtr& feature : features) {
        check(field < 0 || feature->IsFieldSetAndNotNull(field) ? builder.Append(get(*feature))
                                                                : builder.AppendNull());
    }
    return valueOf(builder.Finish());
}

} // namespace

Columns attributesOf(OGRLayer& layer)
{
    Columns columns;
    const OGRFeatureDefn& definition = *layer.GetLayerDefn();
    if (const std::string key = layer.GetFIDColumn();
        !key.empty() && definition.GetFieldIndex(key.c_str()) < 0) {
        columns.push_back({key, arrow::int64()});
    }
    for (int field = 0; field < definition.GetFieldCount(); ++field) {
        columns.push_back(
            {unusedName(namesOf(columns), definition.GetFieldDefn(field)->GetNameRef()),
             typeOf(layer, field), false});
    }
    return columns;
}

Array valuesOf(const Column& column, int field, Features features)
{
    const Type& type = column.type;
    const auto time = [&](const OGRFeature& feature) {
        return timeOf(*feature.GetRawFieldRef(field)).time_since_epoch();
    };
    switch (type->id()) {
    case arrow::Type::FLOAT:
    case arrow::Type::DOUBLE:
        return cast(build<arrow::DoubleBuilder>(
                        arrow::float64(), features, field,
                        [&](const OGRFeature& feature) { return feature.GetFieldAsDouble(field); }),
                    type);
    case arrow::Type::DATE32:
        return build<arrow::Date32Builder>(type, features, field, [&](const OGRFeature& feature) {
            return static_cast<int>(std::chrono::floor<std::chrono::days>(time(feature)).count());
        });
    case arrow::Type::TIMESTAMP:
        return build<arrow::TimestampBuilder>(
            type, features, field,
            [&](const OGRFeature& feature) { return time(feature).count(); });
    case arrow::Type::BINARY:
        return build<arrow::BinaryBuilder>(type, features, field, [&](const OGRFeature& feature) {
            int size = 0;
            const GByte* bytes = feature.GetFieldAsBinary(field, &size);
            return asText({bytes, static_cast<std::size_t>(size)});
        });
    case arrow::Type::STRING:
        return build<arrow::StringBuilder>(type, features, field, [&](const OGRFeature& feature) {
            return std::string_view(feature.GetFieldAsString(field));
        });
    default:
        return cast(build<arrow::Int64Builder>(arrow::int64(), features, field,
                                               [&](const OGRFeature& feature) {
                                                   return field < 0
                                                              ? feature.GetFID()
                                                              : feature.GetFieldAsInteger64(field);
                                               }),
                    type);
    }
}

} // namespace skewscope
