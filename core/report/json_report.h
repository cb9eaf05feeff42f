#pragma once

#include "core/demo/demo.h"
#include "core/study/inspection.h"
#include "core/study/preview.h"
#include "core/study/results.h"
#include "core/study/study_config.h"

namespace skewscope {

// The documents that --json prints, as docs/command-line.md describes them.

std::string jsonReport(const Inspection& inspection);
std::string jsonReport(const JoinResult& result);
std::string jsonReport(const GroupedResult& result);
std::string jsonReport(const Preview& preview);
std::string jsonReport(const StudyConfig& config, const Findings& findings);

std::string jsonReport(const Demo& demo, const std::filesystem::path& folder);

/// Of a script.
std::string jsonReport(const std::string& text);

} // namespace skewscope
