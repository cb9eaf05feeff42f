#include "core/base/random.h"
#include "core/geometry/wkb_writer.h"
#include "core/io/arrays.h"

#include <arrow/io/file.h>
#include <arrow/table.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/writer.h>

#include <ranges>

// After Arrow, which has a parameter called `signals`.
#include "tests/support/files.h"

using namespace skewscope;
using namespace skewscope::test;

namespace {

constexpr std::int64_t rowCount = 3000;

/// Some pages have only nulls, some a few, and some none.
bool isNull(std::int64_t row)
{
    return row / 1000 == 1 && (row < 1500 || row % 7 == 0);
}

Box placeOf(std::int64_t row)
{
    const Box point = Box::at({static_cast<double>(row), 0.5});
    return row % 300 == 299 ? point.expanded(1) : point;
}

void write(const std::filesystem::path& path, parquet::WriterProperties::Builder& properties)
{
    WkbWriter writer;
    const Array wkb = makeBinary(arrow::binary(), rowCount, [&](std::int64_t row) {
        writer.clear();
        const Box box = placeOf(row);
        box.width() > 0 ? writer.addRectangle(box) : writer.addPoint(box.min());
        return isNull(row) ? std::nullopt : std::optional(asText(writer.bytes()));
    });
    const auto schema = arrow::schema(
        {arrow::field("g", arrow::binary())},
        arrow::key_value_metadata({"geo"}, {asJson("{'columns': {'g': {'encoding': 'WKB'}}}")}));
    check(parquet::arrow::WriteTable(
        *arrow::Table::Make(schema, {wkb}), arrow::default_memory_pool(),
        valueOf(arrow::io::FileOutputStream::Open(path.string())), 2000,
        properties.max_rows_per_page(200)->dictionary_pagesize_limit(5000)->build(),
        parquet::ArrowWriterProperties::Builder().store_schema()->build()));
}

class TestParquetPages : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void everyKindOfPageGivesTheSameRows()
    {
        using Version = parquet::ParquetDataPageVersion;
        for (const auto [codec, version, hasDictionary] : std::views::cartesian_product(
                 std::array{arrow::Compression::SNAPPY, arrow::Compression::ZSTD},
                 std::array{Version::V1, Version::V2}, std::array{true, false})) {
            parquet::WriterProperties::Builder properties;
            properties.compression(codec)->data_page_version(version);
            hasDictionary ? properties.enable_dictionary() : properties.disable_dictionary();
            write(m_scratch.path("rows.parquet"), properties);

            const Dataset rows = load({m_scratch.path("rows.parquet")});
            QCOMPARE(std::ssize(rows), rowCount);
            for (std::int64_t row = 0; row < rowCount; ++row) {
                const Geometry read = rows[static_cast<std::size_t>(row)];
                QVERIFY(isNull(row) ? read.kind() == Kind::Null : read.box() == placeOf(row));
            }
        }
    }

    void aDamagedPageIsReadOrRefusedByName()
    {
        parquet::WriterProperties::Builder properties;
        write(m_scratch.path("whole.parquet"), *properties.compression(arrow::Compression::SNAPPY));
        const std::string whole = readFile(m_scratch.path("whole.parquet"));
        Random random(1);
        int refusals = 0;
        for (int trial = 0; trial < 200; ++trial) {
            std::string damaged = whole;
            damaged[4 + random.below(whole.size() * 3 / 4)] ^= '\x55';
            const QString error = errorOf([&] { load({m_scratch.write("bad.parquet", damaged)}); });
            if (error != "no error") {
                VERIFY_CONTAINS(error, "bad.parquet: ");
                ++refusals;
            }
        }
        QCOMPARE_GT(refusals, 20);
    }
};

} // namespace

QTEST_APPLESS_MAIN(TestParquetPages)
#include "test_parquet_pages.moc"
