#pragma once

#include "core/base/progress.h"
#include "core/geometry/crs.h"
#include "core/geometry/dataset.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

namespace skewscope {

/// A file, and what it does not say about itself. An empty string leaves the matter to the file.
struct Input {
    std::filesystem::path path;
    std::string geometry; ///< a column, or "X,Y"; in text, columns also go by number from 1
    std::string crs;
    std::string layer;

    /// What messages and the window call it.
    std::string name() const;

    /// The file, and for a Shapefile its other parts that exist.
    std::vector<std::filesystem::path> files() const;

    bool operator==(const Input&) const = default;
};

/// An input opened for reading, whatever its format. Every Error names the file.
class Source {
public:
    /// Gets each batch with a number that gives its place in the file. It is called from several
    /// threads at once, and the batch lasts only as long as the call.
    using Consumer = std::function<void(std::uint64_t place, Batch& batch)>;

    /// Reads no more than it needs to learn the layout.
    static Source open(const Input& input, const Progress& progress);

    /// One file format.
    class Reader {
    public:
        struct Facts {
            std::string format;
            std::string geometry; ///< where in the file it was found
            std::string crs; ///< empty if undeclared
            std::uint64_t rows = 0; ///< for text, an estimate
            bool splittable = true; ///< whether Spark can read it in several partitions
            bool hasColumns = true; ///< whether Input::geometry applies
            bool hasLayers = false;
        };

        Reader() = default;
        Reader(const Reader&) = delete;
        Reader& operator=(const Reader&) = delete;
        virtual ~Reader() = default;

        virtual void read(const Consumer& consume) = 0;

        Facts facts;
    };

    const Input& input() const { return m_input; }
    const Reader::Facts& facts() const { return m_reader->facts; }
    std::uint64_t bytes() const { return m_bytes; }

    /// As declared by the input or else by the file.
    const std::optional<Crs>& crs() const { return m_crs; }

    /// From now on, runs `change` on each batch as it is read.
    void adjust(std::function<void(Batch&)> change);

    /// Streams all rows, in bounded memory except for GeoJSON. Not thread-safe, but may be
    /// repeated.
    void read(const Consumer& consume, const Progress& progress) const;

    Dataset load(const Progress& progress) const;

    /// Reads every row and keeps none.
    RowTotals totals(const Progress& progress) const;

    /// The first batch that has a geometry, if any does.
    Batch firstBatch(const Progress& progress) const;

private:
    Source() = default;

    Input m_input;
    std::uint64_t m_bytes = 0;
    std::unique_ptr<Reader> m_reader;
    std::optional<Crs> m_crs;
    std::vector<std::function<void(Batch&)>> m_changes;
};

} // namespace skewscope
