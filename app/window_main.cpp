#include "app/arguments.h"
#include "app/thread_limit.h"
#include "ui/main_window.h"
#include "ui/text.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QTimer>

#include <iostream>

namespace skewscope {
namespace {

int fail(const std::string& message)
{
    std::cerr << "skewscope: " << message << '\n';
    return ExitFailure;
}

bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return std::ranges::any_of(std::array{"QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
#else
    return true;
#endif
}

/// The picture is saved even if it shows a failure.
int saveScreenshot(MainWindow& window, const StudyModel& model, const std::filesystem::path& path)
{
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (window.isSettled()) {
            loop.quit();
        }
    });
    poll.start(10);
    loop.exec();
    QApplication::processEvents(); // for the layouts that the last result changed
    if (!window.grab().save(toQt(path.string()))) {
        return fail(std::format(
            "{}: cannot save the screenshot there; name a .png file in a folder that exists",
            oneLine(path.string())));
    }
    return model.error().isEmpty() ? ExitDone : fail(model.error().toStdString());
}

int run(const WindowArguments& arguments, char** argv)
{
    if (!hasDisplay()) {
        if (arguments.screenshot.empty()) {
            return fail("there is no display; use --screenshot FILE.png, or skewscope-cli");
        }
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    if (!arguments.screenshot.empty()) {
        // The offscreen platform warns of each window-manager feature that it lacks.
        QLoggingCategory::setFilterRules(QStringLiteral("default.warning=false"));
    }
    int ownArguments = 1; // Qt gets none of ours
    const QApplication application(ownArguments, argv);
    QGuiApplication::setDesktopFileName(QStringLiteral("skewscope"));
    const auto limit = limitThreads(arguments.threads);

    StudyModel model;
    MainWindow window(model);
    model.open([given = arguments.study](const Progress& progress) {
        return given.files.empty() ? given.overriding(openDemo(progress).full) : given.study();
    });
    if (arguments.run) {
        model.runHere();
    }

    window.show();
    return arguments.screenshot.empty() ? QApplication::exec()
                                        : saveScreenshot(window, model, arguments.screenshot);
}

} // namespace
} // namespace skewscope

int main(int argc, char** argv)
{
    using namespace skewscope;
    try {
        const auto parsed = parseWindowArguments(argc, argv);
        const auto* arguments = std::get_if<WindowArguments>(&parsed);
        return arguments == nullptr ? std::get<ExitStatus>(parsed) : run(*arguments, argv);
    } catch (const std::exception& error) {
        return fail(messageOf(error));
    }
}
