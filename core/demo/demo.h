#pragma once

#include "core/io/write/output_file.h"
#include "core/study/study.h"

namespace skewscope {

struct DemoSize {
    std::uint64_t events = 4'000'000;
    std::uint32_t rectangles = 180'000;
};

/// Where writeDemo() puts the study. It is written last, so if it is there the demo is whole.
std::filesystem::path demoStudyFile(const std::filesystem::path& folder);

/// Writes a small copy of a mobile operator's job: events round Russia's towns, a grid of named
/// rectangles, and a study of their join on Sedona's default plan. One seed gives the same rows.
Study writeDemo(const std::filesystem::path& folder, const DemoSize& size, std::uint64_t seed,
                Existing existing, const Progress& progress);

} // namespace skewscope
