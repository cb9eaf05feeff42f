#include "core/io/input.h"

#include "core/base/error.h"
#include "core/io/column.h"

#include <cctype>
#include <cmath>

namespace skewscope {

std::string Input::name() const
{
    const std::filesystem::path own = (path.has_filename() ? path : path.parent_path()).filename();
    const std::filesystem::path stem = own.extension() == ".gz" ? own.stem().stem() : own.stem();
    return oneLine(layer.empty() ? stem.string() : layer);
}

std::vector<std::filesystem::path> Input::files() const
{
    std::vector all{path};
    const bool isShapefile = lowerCase(path.extension().string()) == ".shp";
    for (const std::string_view extension : {".prj", ".shx", ".dbf", ".cpg"}) {
        if (const auto companion = companionOf(path, extension);
            companion && (isShapefile || extension == ".prj")) {
            all.push_back(*companion);
        }
    }
    return all;
}

std::uint64_t parseWholeNumber(std::string_view text, std::uint64_t least, std::uint64_t most)
{
    const double number = parseNumber(text).value_or(-1);
    if (number != std::floor(number) || number < static_cast<double>(least)
        || number > static_cast<double>(most)) {
        throw Error("{} is not a whole number from {} to {}", quote(text), least,
                    formatCount(most));
    }
    return static_cast<std::uint64_t>(number);
}

std::uint64_t parseSeed(std::string_view text)
{
    return parseWholeNumber(text, 0, 999'999'999'999'999);
}

double parseShare(std::string_view text)
{
    const std::string_view share = trimmed(text);
    const bool isPercent = share.ends_with('%');
    const double number =
        parseNumber(trimmed(share.substr(0, share.size() - (isPercent ? 1 : 0)))).value_or(0)
        / (isPercent ? 100 : 1);
    if (std::isnan(number) || number <= 0 || number > 1) {
        throw Error("{} is not a share of the rows, such as 0.01 or 1%", quote(text));
    }
    return number;
}

Box parseBox(std::string_view text)
{
    std::vector<double> edges;
    for (const std::string& field : splitFields(text, ',')) {
        edges.push_back(parseNumber(field).value_or(infinity));
    }
    if (edges.size() == 4 && std::isfinite(edges[0] + edges[1] + edges[2] + edges[3])) {
        if (const Box box{edges[0], edges[1], edges[2], edges[3]}; !box.isEmpty()) {
            return box;
        }
    }
    throw Error("{} is not a box; write min x,min y,max x,max y", quote(text));
}

std::uint64_t parseBytes(std::string_view text)
{
    std::string size = lowerCase(trimmed(text));
    size.resize(size.size() - (size.ends_with('b') ? 1 : 0));
    const std::size_t unit =
        size.empty() ? std::string::npos : std::string("kmgt").find(size.back());
    const double number = parseNumber(trimmed(size.substr(0, size.size() - 1))).value_or(0);
    if (unit == std::string::npos || std::isnan(number) || number <= 0 || number > 1e6) {
        throw Error("{} is not a size, such as 512m or 4g", quote(text));
    }
    return static_cast<std::uint64_t>(std::ldexp(number, 10 * static_cast<int>(unit + 1)));
}

std::uint64_t parseLimit(std::string_view text)
{
    return trimmed(text) == "0" ? 0 : parseBytes(text);
}

std::string boxText(const Box& box)
{
    return std::format("{},{},{},{}", box.minX, box.minY, box.maxX, box.maxY);
}

std::optional<std::filesystem::path> companionOf(const std::filesystem::path& path,
                                                 std::string_view extension)
{
    std::string capitals(extension);
    std::ranges::transform(capitals, capitals.begin(),
                           [](unsigned char letter) { return std::toupper(letter); });
    for (const std::string_view spelling : {extension, std::string_view(capitals)}) {
        std::error_code ignored;
        if (auto companion = std::filesystem::path(path).replace_extension(spelling);
            std::filesystem::is_regular_file(companion, ignored)) {
            return companion;
        }
    }
    return std::nullopt;
}

} // namespace skewscope
