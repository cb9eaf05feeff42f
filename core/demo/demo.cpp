#include "core/demo/demo.h"

#include "core/base/parallel.h"
#include "core/demo/full_grid.h"
#include "core/demo/tables.h"
#include "core/study/bundle.h"
#include "core/study/study_file.h"

namespace skewscope {
namespace {

namespace fs = std::filesystem;

// As the operator published them.
constexpr std::uint64_t fullRectangles = 72'650'028;
constexpr std::uint64_t fullEvents = 11'770'557'003;

/// Enough for the 12,800 partitions that the operator chose.
constexpr std::uint64_t mostSampledEvents = 1'500'000;

Study smallStudy(const fs::path& folder)
{
    Study study;
    study.join.inputs = {{.path = folder / "rectangles.parquet"},
                         {.path = folder / "events.parquet"}};
    study.join.condition.predicate = Predicate::Contains;

    // The real job's tables come in many partitions, and are far too large to broadcast.
    study.full = {{.partitions = 128}, {.partitions = 128}};
    study.plan.broadcast = Broadcast::Off;
    study.cluster = {.executors = 16};
    return study;
}

fs::path bundleIn(const fs::path& folder)
{
    return folder / "telecom.bundle";
}

fs::path uniformSampleIn(const fs::path& folder)
{
    return bundleIn(folder) / "left-sample/rectangles.parquet";
}

Study bundleStudy(const fs::path& folder)
{
    Study study;
    study.join.inputs = {{.path = bundleIn(folder) / "left-partners/rectangles.parquet"},
                         {.path = bundleIn(folder) / "right-sample/events.parquet"}};
    study.join.condition.predicate = Predicate::Contains;
    study.join.bundle = {bundleIn(folder), {true, true}, Side::Left, uniformSampleIn(folder)};
    study.full = {{.rows = fullRectangles}, {.rows = fullEvents}};
    return study;
}

RowFile rowFileAt(const fs::path& path, Existing existing)
{
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (error) {
        throw Error("{}: cannot make the folder: {}", oneLine(path.parent_path().string()),
                    error.message());
    }
    return {path, existing};
}

} // namespace

fs::path demoStudyFile(const fs::path& folder)
{
    return folder / "telecom.study.json";
}

fs::path smallDemoStudyFile(const fs::path& folder)
{
    return folder / "small.study.json";
}

std::optional<Demo> readDemo(const fs::path& folder)
{
    const Demo demo{bundleStudy(folder), smallStudy(folder)};
    std::vector files{demoStudyFile(folder), smallDemoStudyFile(folder),
                      manifestIn(bundleIn(folder)), uniformSampleIn(folder)};
    files.append_range(demo.full.join.files());
    files.append_range(demo.small.join.files());
    if (!std::ranges::all_of(files, [](const fs::path& file) { return fs::exists(file); })) {
        return std::nullopt;
    }
    return Demo{readStudy(demoStudyFile(folder)), readStudy(smallDemoStudyFile(folder))};
}

Demo writeDemo(const fs::path& folder, const DemoSize& size, std::uint64_t seed, Existing existing,
               const Progress& progress)
{
    const fs::path bundle = bundleIn(folder);
    Demo demo{bundleStudy(folder), smallStudy(folder)};
    RowFile rectangles = rowFileAt(demo.small.join.inputs.left.path, existing);
    RowFile events = rowFileAt(demo.small.join.inputs.right.path, existing);
    RowFile partners = rowFileAt(demo.full.join.inputs.left.path, existing);
    RowFile sampledEvents = rowFileAt(demo.full.join.inputs.right.path, existing);
    RowFile sampledRectangles = rowFileAt(uniformSampleIn(folder), existing);
    OutputFile manifest(manifestIn(bundle), existing);
    OutputFile smallFile(smallDemoStudyFile(folder), existing);
    OutputFile fullFile(demoStudyFile(folder), existing);

    const Russia russia;
    Random random(seed);
    const std::vector<Rectangle> tiles = tileWithRectangles(russia, size.rectangles, progress);
    writeRectangles(rectangles, russia, tiles, random, progress);

    const std::uint64_t sampled = std::min(size.events, mostSampledEvents);
    const auto writeBundle = [&] {
        FullGrid grid(tiles, fullRectangles, progress);
        RowTotals totals;
        writeEvents(sampledEvents, russia, sampled, random, progress.silent(),
                    [&](const Batch& points) {
                        grid.meet(points);
                        totals.add(points);
                    });
        demo.full.full.left.bounds = grid.bounds();
        demo.full.full.right.bounds = totals.bounds;
        Random other(Random(seed).bits());
        writeRectangles(sampledRectangles, russia, grid.uniformSample(other), other,
                        progress.silent());
        writeRectangles(partners, russia, std::move(grid).partners(), other, progress.silent());
    };

    forEachInParallel(2, [&](std::size_t job) {
        job == 0 ? writeEvents(events, russia, size.events, random, progress) : writeBundle();
    });

    progress.check();
    for (RowFile* file : {&rectangles, &events, &partners, &sampledEvents, &sampledRectangles}) {
        file->commit({});
    }
    manifest.commit(manifestText(demo.full, {static_cast<double>(tiles.size()) / fullRectangles,
                                             static_cast<double>(sampled) / fullEvents}));
    demo.full = readBundle(bundle);
    demo.full.cluster = Cluster::of(Preset::Telecom);
    smallFile.commit(studyText(demo.small, folder));
    fullFile.commit(studyText(demo.full, folder));
    return demo;
}

} // namespace skewscope
