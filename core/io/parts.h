#pragma once

#include "core/base/side.h"
#include "core/io/folder.h"
#include "core/io/input.h"
#include "core/io/read/table.h"

namespace skewscope {

/// The files of one input, opened: a single one, or a folder's parts, which agree in their format,
/// columns and CRS. Every Error names the file at fault.
class Parts {
public:
    struct Part {
        Folder::File file;
        std::unique_ptr<Table> table;
    };

    /// `side` only decides how errors spell the options. `encoding` is Reading's.
    Parts(const Input& input, const std::string& encoding, std::optional<Side> side,
          const Progress& progress);

    /// Never empty.
    std::span<const Part> all() const { return m_parts; }

    /// Those of the largest part, but with the rows of all.
    const Table::Facts& facts() const { return m_facts; }

    std::vector<std::filesystem::path> paths() const;
    const Names& keys() const { return m_keys; }

    /// Of the files, without the keys.
    Columns columns(const Progress& progress) const;

    /// Its path within the folder; empty if the input is one file.
    std::string nameOf(std::size_t part) const;

    /// Gives `work()`, and puts `path` before whatever goes wrong in it.
    template <typename Work>
    auto naming(const std::filesystem::path& path, const Work& work) const
    {
        try {
            return work();
        } catch (const std::runtime_error& error) {
            fail(path, error);
        }
    }

    /// "--left-crs" for "crs".
    std::string option(std::string_view name) const;

    /// The message on one line, with each option spelt for this input.
    std::string withOptions(std::string_view message) const;

private:
    [[noreturn]] void fail(const std::filesystem::path& path, const std::exception& error) const;
    Folder list(const Input& input, const Progress& progress) const;
    void openAll(Table::Options options, const Progress& progress);
    void checkAgreement(const Part& part, const Part& model) const;

    std::filesystem::path m_path;
    std::optional<Side> m_side;
    std::vector<Part> m_parts;
    Names m_keys;

    Table::Facts m_facts;
};

} // namespace skewscope
