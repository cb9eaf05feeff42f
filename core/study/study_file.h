#pragma once

#include "core/study/study.h"

namespace skewscope {

/// Reads a study file, whose paths are relative to its own folder. Throws an Error that names it.
Study readStudy(const std::filesystem::path& path);

/// The text of a study file that is to be saved in `folder`.
std::string studyText(const Study& study, const std::filesystem::path& folder);

} // namespace skewscope
