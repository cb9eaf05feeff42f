#include "core/study/study.h"

namespace skewscope {
namespace {

/// 0 for points, 1 for lines and 2 for areas: the highest that it has.
int dimensionOf(const Batch& batch)
{
    if (std::ranges::any_of(batch.kinds(), isAreal)) {
        return 2;
    }
    const auto isLine = [](Kind kind) { return kind > Kind::Point && kind != Kind::MultiPoint; };
    return std::ranges::any_of(batch.kinds(), isLine) ? 1 : 0;
}

} // namespace

Equality Equality::parse(std::string_view text)
{
    const std::size_t first = text.find('=');
    const std::size_t last = text.rfind('=');
    const Equality equality{
        {std::string(trimmed(text.substr(0, first))), std::string(trimmed(text.substr(last + 1)))}};
    if (equality.columns.left.empty() || equality.columns.right.empty() || last - first > 1) {
        throw Error("{} is not an equality; write LEFT_COLUMN=RIGHT_COLUMN", quote(text));
    }
    return equality;
}

std::vector<std::filesystem::path> JoinSettings::files() const
{
    std::vector<std::filesystem::path> all = inputs.left.files();
    all.append_range(inputs.right.files());
    if (bundle) {
        all.push_back(bundle->folder);
    }
    return all;
}

Side JoinSettings::mainSide(const Sides<Batch>& samples, const Sides<std::uint64_t>& rows) const
{
    const int lead = dimensionOf(samples.left) - dimensionOf(samples.right);
    const Side finer = lead > 0 || (lead == 0 && rows.right > rows.left) ? Side::Right : Side::Left;
    return preservedSide(how).value_or(innerSide(condition.predicate).value_or(finer));
}

Sides<std::string> JoinSettings::names() const
{
    const Sides names{inputs.left.name(), inputs.right.name()};
    return names.left == names.right ? Sides{names.left + " (left)", names.right + " (right)"}
                                     : names;
}

} // namespace skewscope
