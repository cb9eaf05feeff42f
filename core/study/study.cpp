#include "core/study/study.h"

namespace skewscope {

Sides<std::string> JoinSettings::names() const
{
    const Sides names{inputs.left.name(), inputs.right.name()};
    return names.left == names.right ? Sides{names.left + " (left)", names.right + " (right)"}
                                     : names;
}

} // namespace skewscope
