#include "core/io/source.h"

#include "core/base/text.h"
#include "core/io/readers.h"

#include <tbb/task_arena.h>

#include <cerrno>
#include <fstream>
#include <map>
#include <mutex>

namespace skewscope {
namespace {

/// Runs `work`, and puts the file's name before whatever goes wrong in it.
template <typename Work>
void naming(const Input& input, const Work& work)
{
    try {
        work();
    } catch (const std::runtime_error& error) {
        throw Error("{}: {}", oneLine(input.path.string()), oneLine(error.what()));
    }
}

std::string firstBytes(const std::filesystem::path& path)
{
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    if (status.type() == std::filesystem::file_type::not_found) {
        throw Error("no such file");
    }
    if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status)) {
        throw Error("it is {}, not a file",
                    std::filesystem::is_directory(status) ? "a folder" : "a pipe or device");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw Error("cannot open it: {}", std::generic_category().message(errno));
    }
    std::string bytes(512, '\0');
    file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    if (bytes.empty()) {
        throw Error("the file is empty");
    }
    return bytes;
}

/// Goes by content, since Spark's files often have no extension; the extension explains a wreck.
std::unique_ptr<Source::Reader> openReader(const Input& input, const Progress& progress)
{
    using namespace std::string_view_literals;
    const std::string start = firstBytes(input.path);
    const std::string extension = lowerCase(input.path.extension().string());
    if (start.starts_with("PAR1") || extension.ends_with("parquet")) {
        return openParquet(input);
    }
    if (start.starts_with("SQLite format 3") || extension == ".gpkg") {
        return openWithGdal(input, "GeoPackage");
    }
    if (start.starts_with("\0\0\x27\x0a"sv) || extension == ".shp") {
        return openWithGdal(input, "Shapefile");
    }
    if (trimmed(start).starts_with('{') || extension.ends_with("json")) {
        return openGeoJson(input, progress);
    }
    if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) {
        throw Error("it is UTF-16 text; save it as UTF-8");
    }
    if (std::ranges::count(start, '\0') > 1 || start.starts_with("\x1f\x8b")) {
        throw Error("it is not Parquet, a Shapefile, a GeoPackage, GeoJSON or delimited text; if "
                    "it is an archive, unpack it");
    }
    return openText(input);
}

void checkOptionsApply(const Input& input, const Source::Reader::Facts& facts)
{
    if (!input.layer.empty() && !facts.hasLayers) {
        throw Error("{} has no layers to choose from", facts.format);
    }
    if (!facts.hasColumns && !input.geometry.empty()
        && !lowerCase(input.geometry).starts_with("geom")) {
        throw Error("{} has one geometry, so {} cannot be chosen", facts.format,
                    quote(input.geometry));
    }
}

} // namespace

std::string listNames(std::span<const std::string> names)
{
    constexpr std::size_t most = 12;
    std::vector<std::string> quoted;
    for (const std::string& name : names.first(std::min(most, names.size()))) {
        quoted.push_back(quote(name));
    }
    return joinWords(quoted)
           + (names.size() > most ? std::format(" and {} more", names.size() - most) : "");
}

std::string Input::name() const
{
    return oneLine(layer.empty() ? path.stem().string() : layer);
}

std::vector<std::filesystem::path> Input::files() const
{
    std::vector all{path};
    if (lowerCase(path.extension().string()) == ".shp") {
        for (const char* extension :
             {".shx", ".dbf", ".prj", ".cpg", ".SHX", ".DBF", ".PRJ", ".CPG"}) {
            std::error_code ignored;
            if (auto part = std::filesystem::path(path).replace_extension(extension);
                std::filesystem::is_regular_file(part, ignored)) {
                all.push_back(std::move(part));
            }
        }
    }
    return all;
}

Source Source::open(const Input& input, const Progress& progress)
{
    Source source;
    source.m_input = input;
    naming(input, [&] {
        source.m_reader = openReader(input, progress);
        for (const std::filesystem::path& file : input.files()) {
            source.m_bytes += std::filesystem::file_size(file);
        }
        checkOptionsApply(input, source.facts());
        if (const std::string& crs = input.crs.empty() ? source.facts().crs : input.crs;
            !crs.empty()) {
            source.m_crs.emplace(crs);
        }
    });
    return source;
}

void Source::adjust(std::function<void(Batch&)> change)
{
    m_changes.push_back(std::move(change));
}

void Source::read(const Consumer& consume, const Progress& progress) const
{
    /// Carries the consumer's own error past naming(): the file is not to blame for it.
    struct ConsumerError : std::exception {
        explicit ConsumerError(Error cause)
            : error(std::move(cause))
        {
        }
        Error error;
    };

    Step step(progress, "Reading " + m_input.name(), facts().rows);
    std::atomic<bool> hasRows = false;
    std::atomic<bool> hasGeometry = false;
    const Consumer changeAndConsume = [&](std::uint64_t place, Batch& batch) {
        step.advance(batch.size());
        if (!hasGeometry && batch.size() > 0) {
            hasRows = true;
            if (std::ranges::any_of(batch.kinds(), [](Kind kind) { return kind != Kind::Null; })) {
                hasGeometry = true;
            }
        }
        for (const auto& change : m_changes) {
            change(batch);
        }
        try {
            consume(place, batch);
        } catch (const Error& error) {
            throw ConsumerError(error);
        }
    };
    try {
        naming(m_input, [&] {
            m_reader->read(changeAndConsume);
            if (hasRows && !hasGeometry) {
                throw Error("it has no geometry: that of every row is null");
            }
        });
    } catch (const ConsumerError& carried) {
        throw Error(carried.error);
    }
}

Dataset Source::load(const Progress& progress) const
{
    if (facts().rows > Dataset::mostRows) {
        throw Error("{}: it has more than {} rows; use a sample of it",
                    oneLine(m_input.path.string()), formatCount(Dataset::mostRows));
    }
    std::mutex mutex;
    std::map<std::uint64_t, Batch> byPlace;
    read(
        [&](std::uint64_t place, Batch& batch) {
            Batch exact = batch; // without the reader's spare capacity
            const std::scoped_lock lock(mutex);
            byPlace.emplace(place, std::move(exact));
        },
        progress);

    std::vector<Batch> batches;
    batches.reserve(byPlace.size());
    for (auto& [place, batch] : byPlace) {
        batches.push_back(std::move(batch));
    }
    return Dataset(std::move(batches));
}

RowTotals Source::totals(const Progress& progress) const
{
    std::mutex mutex;
    RowTotals all;
    read(
        [&](std::uint64_t /*place*/, const Batch& batch) {
            RowTotals some;
            some.add(batch);
            const std::scoped_lock lock(mutex);
            all.add(some);
        },
        progress);
    return all;
}

Batch Source::firstBatch(const Progress& progress) const
{
    Batch first;
    try {
        tbb::task_arena(1).execute([&] {
            read(
                [&](std::uint64_t /*place*/, Batch& batch) {
                    if (!std::ranges::all_of(batch.kinds(), isBlank)) {
                        first = batch;
                        throw Cancelled();
                    }
                },
                progress.silent());
        });
    } catch (const Cancelled&) {
        progress.check();
    }
    return first;
}

} // namespace skewscope
