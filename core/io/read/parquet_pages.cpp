#include "core/io/read/parquet_pages.h"

#include "core/base/bulk_vector.h"
#include "core/geometry/wkb.h"

#include <parquet/column_page.h>
#include <snappy.h>

namespace skewscope {
namespace {

class SnappyPages : public parquet::PageReader {
public:
    /// `packed` gives the pages as they are stored.
    explicit SnappyPages(std::unique_ptr<parquet::PageReader> packed)
        : m_packed(std::move(packed))
    {
    }

    std::shared_ptr<parquet::Page> NextPage() override
    {
        std::shared_ptr<parquet::Page> page = m_packed->NextPage();
        if (const auto* words = dynamic_cast<const parquet::DictionaryPage*>(page.get())) {
            return std::make_shared<parquet::DictionaryPage>(
                unpacked(*page, 0), words->num_values(), words->encoding());
        }
        if (const auto* data = dynamic_cast<const parquet::DataPageV1*>(page.get())) {
            return std::make_shared<parquet::DataPageV1>(
                unpacked(*page, 0), data->num_values(), data->encoding(),
                data->definition_level_encoding(), data->repetition_level_encoding(),
                data->uncompressed_size());
        }
        const auto* data = dynamic_cast<const parquet::DataPageV2*>(page.get());
        if (data == nullptr || !data->is_compressed()) {
            return page;
        }
        const std::int32_t definitions = data->definition_levels_byte_length();
        const std::int32_t repetitions = data->repetition_levels_byte_length();
        return std::make_shared<parquet::DataPageV2>(
            unpacked(*page, std::int64_t{definitions} + repetitions), data->num_values(),
            data->num_nulls(), data->num_rows(), data->encoding(), definitions, repetitions,
            data->uncompressed_size());
    }

    void set_max_page_header_size(std::uint32_t size) override
    {
        m_packed->set_max_page_header_size(size);
    }

private:
    /// Its first bytes are stored as they are. The result lasts until the next call.
    std::shared_ptr<arrow::Buffer> unpacked(const parquet::Page& page, std::int64_t plainBytes)
    {
        require(plainBytes >= 0 && plainBytes <= page.size());
        const Bytes stored(page.data(), static_cast<std::size_t>(page.size()));
        const Bytes plain = stored.first(static_cast<std::size_t>(plainBytes));
        const std::string_view packed = asText(stored.subspan(plain.size()));
        std::size_t size = 0;
        require(packed.empty()
                || snappy::GetUncompressedLength(packed.data(), packed.size(), &size));
        require(std::in_range<std::int32_t>(plain.size() + size));

        m_bytes.assign(plain.begin(), plain.end());
        m_bytes.resize(plain.size() + size);
        using namespace snappy; // which has its own iovec where the system has none
        const iovec place{m_bytes.data() + plain.size(), size};
        require(size == 0 || snappy::RawUncompressToIOVec(packed.data(), packed.size(), &place, 1));
        return std::make_shared<arrow::Buffer>(m_bytes.data(), std::ssize(m_bytes));
    }

    static void require(bool isSound)
    {
        if (!isSound) {
            throw parquet::ParquetException("a page cannot be decompressed");
        }
    }

    std::unique_ptr<parquet::PageReader> m_packed;
    BulkVector<std::uint8_t> m_bytes;
};

} // namespace

std::unique_ptr<parquet::PageReader> snappyPages(std::shared_ptr<parquet::ArrowInputFile> file,
                                                 const parquet::ColumnChunkMetaData& chunk,
                                                 const parquet::ColumnDescriptor& column,
                                                 parquet::ReaderProperties properties)
{
    // Some writers give 0 for a dictionary that is not there.
    const std::int64_t dictionary =
        chunk.has_dictionary_page() ? chunk.dictionary_page_offset() : 0;
    const std::int64_t start =
        dictionary > 0 ? std::min(dictionary, chunk.data_page_offset()) : chunk.data_page_offset();
    return std::make_unique<SnappyPages>(parquet::PageReader::Open(
        properties.GetStream(std::move(file), start, chunk.total_compressed_size()),
        chunk.num_values(), parquet::Compression::UNCOMPRESSED, properties, column));
}

} // namespace skewscope
