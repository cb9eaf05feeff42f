#include "core/io/readers.h"

#include "core/base/parallel.h"
#include "core/io/geojson.h"

#include <fstream>

namespace skewscope {
namespace {

std::string readText(const std::filesystem::path& path, const Progress& progress)
{
    constexpr std::uintmax_t mostBytes = 4'000'000'000;
    constexpr std::size_t blockBytes = std::size_t{1} << 20;
    const std::uintmax_t bytes = std::filesystem::file_size(path);
    if (bytes > mostBytes) {
        throw Error("it is GeoJSON of more than 4 GB; convert it to GeoParquet");
    }
    std::string text;
    text.reserve(bytes + blockBytes);
    std::ifstream file(path, std::ios::binary);
    while (file) {
        progress.check();
        const std::size_t size = text.size();
        text.resize(size + blockBytes);
        file.read(&text[size], blockBytes);
        text.resize(size + static_cast<std::size_t>(file.gcount()));
    }
    if (!file.eof()) {
        throw Error("reading it failed");
    }
    return text;
}

/// Parses all when it opens: nothing short of that tells the rows, or that the file is whole.
class GeoJsonReader : public Source::Reader {
public:
    GeoJsonReader(const Input& input, const Progress& progress)
        : m_content(parseGeoJson(readText(input.path, progress), progress))
    {
        facts = {.format = "GeoJSON",
                 .geometry = "geometry",
                 .crs = m_content.crs,
                 .splittable = false,
                 .hasColumns = false};
        for (const Batch& batch : m_content.batches) {
            facts.rows += batch.size();
        }
    }

    void read(const Source::Consumer& consume) override
    {
        forEachInParallel(m_content.batches.size(), [&](std::size_t place) {
            Batch batch = m_content.batches[place];
            consume(place, batch);
        });
    }

private:
    GeoJson m_content;
};

} // namespace

std::unique_ptr<Source::Reader> openGeoJson(const Input& input, const Progress& progress)
{
    return std::make_unique<GeoJsonReader>(input, progress);
}

} // namespace skewscope
