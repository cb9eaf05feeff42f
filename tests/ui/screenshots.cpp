// `screenshots FOLDER` draws the pictures of the README and the walk-through, by using the window
// on the demo. `screenshots FOLDER STUDY [LOG]` draws every view of a study and of its event log,
// light and dark and in two sizes, to look over.

#include "core/study/study_file.h"
#include "tests/ui/screen.h"
#include "ui/map/map_panel.h"

#include <QAbstractButton>
#include <QDir>
#include <QPainter>

namespace skewscope::test {
namespace {

class Camera : public Screen {
public:
    explicit Camera(const QString& folder)
        : m_folder(folder)
    {
    }

    /// Takes the actions, and saves the window with any dialog over it, which then closes.
    void shoot(const QString& name, const QStringList& actions = {})
    {
        for (const QString& action : actions) {
            rest();
            trigger(action);
        }
        rest();
        QPixmap picture = window.grab();
        if (QWidget* modal = QApplication::activeModalWidget()) {
            QPainter painter(&picture);
            painter.fillRect(window.rect(), QColor(0, 0, 0, 110));
            painter.drawPixmap(window.rect().center() - modal->rect().center(), modal->grab());
            modal->close();
        }
        if (!picture.save(m_folder.filePath(name + ".png"))) {
            throw Error("cannot write into {}", m_folder.path().toStdString());
        }
    }

    void saveMap(const QString& name)
    {
        find<MapPanel>()->savePicture(m_folder.filePath(name + ".svg").toStdString(),
                                      Existing::Replace);
        rest();
    }

private:
    /// One result may start the work on another, after a pause.
    void rest() const
    {
        for (int turn = 0; turn < 2; ++turn) {
            if (!settle()) {
                throw Error("the window does not settle");
            }
            QTest::qWait(150);
        }
    }

    QDir m_folder;
};

void shootWalkThrough(Camera& camera)
{
    camera.shoot("demo", {"Light", "Open the demo"});
    camera.shoot("cell", {"Dark", "Timeline tab", "Zoom to the slowest task", "Zoom out"});
    camera.shoot("compare", {"Light", "Zoom out", "Zoom out", "Tune", "Compare"});
    camera.shoot("export", {"Export…"});
}

void shootEveryView(Camera& camera, const Study& study, const QString& log,
                    const QString& appearance)
{
    const QString prefix = QString("%1-%2-").arg(camera.window.width()).arg(appearance.toLower());
    const auto shoot = [&](const QString& name, const QStringList& actions) {
        camera.shoot(prefix + name, actions);
    };
    camera.model.open(Study());
    shoot("start", {appearance, "Tasks tab"});
    if (!log.isEmpty()) {
        camera.trigger("Open an event log…");
        camera.choose(log.toStdString());
        shoot("log-alone", {});
        camera.model.open(study);
        camera.find<QAbstractButton>("Show Joins")->click();
        shoot("log", {});
        shoot("log-slowest", {"Zoom to the slowest task"});
        camera.trigger("Close the log");
    }
    camera.model.open(study);
    shoot("tasks", {"Tasks tab"});
    shoot("cell", {"Timeline tab", "Zoom to the slowest task"});
    shoot("data", {"Data tab", "Run here", "Zoom in", "Zoom in", "Zoom in"});
    shoot("grids", {"Zoom to fit", "Compare", "Spark log tab"});
    camera.saveMap(prefix + "grids");
    shoot("plans", {"Tune"});
    shoot("sweep", {"Compare", "Sweep tab"});
    shoot("export", {"Export…"});
    shoot("paste", {"Paste a config or EXPLAIN…"});
    shoot("input", {"Settings of right"});
    shoot("cluster", {"Nodes, memory and costs…"});
    shoot("result", {"Save the result…"});
}

} // namespace
} // namespace skewscope::test

int main(int argc, char** argv)
{
    using namespace skewscope;
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    try {
        test::Camera camera(arguments.value(1));
        if (arguments.size() < 3) {
            test::shootWalkThrough(camera);
            return 0;
        }
        const Study study = readStudy(arguments[2].toStdString());
        for (const QSize size : {QSize(1280, 720), QSize(1600, 900)}) {
            camera.window.resize(size);
            for (const char* appearance : {"Light", "Dark"}) {
                test::shootEveryView(camera, study, arguments.value(3), appearance);
            }
        }
        return 0;
    } catch (const std::exception& error) {
        qCritical() << messageOf(error);
        return 1;
    }
}
