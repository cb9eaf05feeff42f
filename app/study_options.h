#pragma once

#include "app/arguments.h"
#include "app/options.h"

namespace skewscope {

// The options that describe a study. The arguments must outlive the parsing.

/// Two inputs or a study, their join, the plan and the cluster.
void addStudyOptions(CLI::App& app, StudyArguments& arguments);

/// What a job does beside the join, and where it finds its inputs.
void addJobOptions(CLI::App& app, StudyArguments& arguments);

/// For a command with one input, which is the study's left.
void addInputOptions(CLI::App& app, StudyArguments& arguments);

void addReleaseOption(CLI::App& app, StudyArguments& arguments);

} // namespace skewscope
