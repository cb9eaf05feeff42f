// Times what a user waits for, on any inputs: `responsiveness LEFT RIGHT [options]` takes the
// window's own arguments. It prints how soon each step obeys a cancel, then the window's delays.

#include "app/arguments.h"
#include "core/study/checks.h"
#include "core/study/results.h"
#include "ui/main_window.h"
#include "ui/map/map_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QTimer>

#include <future>
#include <map>
#include <print>

namespace skewscope {
namespace {

double millisOf(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Cancels `work` at evenly spread moments, and prints the longest wait in each step.
void timeCancels(const std::string& name, const std::function<void(const Progress&)>& work)
{
    constexpr int moments = 30;
    QElapsedTimer timer;
    timer.start();
    work({});
    const std::chrono::nanoseconds whole(timer.nsecsElapsed());
    std::println("{}: {:.0f} ms", name, millisOf(timer));

    std::map<std::string, double> longest;
    for (int moment = 0; moment < moments; ++moment) {
        std::mutex mutex;
        std::string current;
        std::stop_source stop;
        const std::future<void> running =
            std::async(std::launch::async, work,
                       Progress(stop.get_token(), [&](const std::string& step, double /*share*/) {
                           const std::scoped_lock lock(mutex);
                           current = stop.stop_requested() ? current : step;
                       }));
        running.wait_for(whole * moment / moments);
        timer.start();
        stop.request_stop();
        running.wait();
        longest[current] = std::max(longest[current], millisOf(timer));
    }
    for (const auto& [step, millis] : longest) {
        std::println("  stops within {:4.0f} ms of a cancel in: {}", millis,
                     step.empty() ? "its start" : step);
    }
}

void timeWindow(const Study& study)
{
    StudyModel model;
    MainWindow window(model);
    window.resize(1600, 900);
    window.show();
    MapView& map = *window.findChild<MapView*>();
    bool waitsForChecks = false;
    const auto time = [&](std::string_view name, const std::function<void()>& action) {
        QElapsedTimer whole;
        QElapsedTimer sinceTick;
        double longestStall = 0;
        QEventLoop loop;
        QTimer tick;
        QObject::connect(&tick, &QTimer::timeout, &loop, [&] {
            longestStall = std::max(longestStall, millisOf(sinceTick));
            sinceTick.start();
            if (waitsForChecks ? window.isSettled() : !model.isBusy() && !map.isDrawing()) {
                loop.quit();
            }
        });
        whole.start();
        sinceTick.start();
        tick.start(1);
        action();
        loop.exec();
        std::println("{:<28} drawn in {:6.0f} ms, longest stall {:3.0f} ms {}", name,
                     millisOf(whole), longestStall, model.error().toStdString());
    };
    const auto edit = [&](std::string_view name, const std::function<void(Study&)>& change) {
        time(name, [&] { model.edit(change); });
    };

    time("open", [&] { model.setStudy(study); });
    time("the data checks after that", [&] { waitsForChecks = true; });
    edit("grid from the larger side", [&](Study& next) {
        next.plan = {.partitions = 200,
                     .gridSide = model.joined()->workload.largerSide(),
                     .broadcast = Broadcast::Off};
    });
    edit("N = 12,800", [](Study& next) { next.plan.partitions = 12'800; });
    time("zoom out", [&] { map.zoom(0.9); });
    time("zoom to the slowest", [&] { map.zoomToSlowest(); });
    time("run here", [&] { model.runHere(); });
    edit("quadtree grid", [](Study& next) { next.plan.grid = GridType::QuadTree; });
    edit("quadtree index", [](Study& next) { next.plan.index.type = IndexType::QuadTree; });
    time("close the inputs", [&] { model.setStudy({}); });
}

} // namespace
} // namespace skewscope

int main(int argc, char** argv)
{
    using namespace skewscope;
    try {
        const auto parsed = parseWindowArguments(argc, argv);
        const auto* arguments = std::get_if<WindowArguments>(&parsed);
        if (arguments == nullptr || arguments->study.files.empty()) {
            return ExitUsage;
        }
        const Study study = arguments->study.study();
        timeCancels("join --count",
                    [&](const Progress& progress) { countRows(study.join, progress); });
        timeCancels("preview --run", [&](const Progress& progress) {
            const auto joined = joinInputs(study.join, progress);
            measure(makePreview(study, joined, progress), progress);
            checkData(*joined, progress);
        });
        const QTemporaryDir folder;
        timeCancels("join --out", [&](const Progress& progress) {
            writeRows(study.join,
                      {folder.filePath("out.parquet").toStdString(), {}, Existing::Replace},
                      progress);
        });
        const QApplication application(argc, argv);
        timeWindow(study);
        return ExitDone;
    } catch (const std::exception& error) {
        qCritical() << messageOf(error);
        return ExitFailure;
    }
}
