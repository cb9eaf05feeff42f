#include "ui/shell/menus.h"

#include "ui/dialogs/dialogs.h"
#include "ui/shell/appearance.h"
#include "ui/shell/files.h"
#include "ui/text.h"
#include "ui/widgets/parts.h"

#include <QActionGroup>
#include <QDir>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace skewscope {
namespace {

void enableWhile(QAction* action, StudyModel& model, const std::function<bool()>& condition)
{
    QObject::connect(&model, &StudyModel::changed, action,
                     [action, condition] { action->setEnabled(condition()); });
}

void addRecentMenu(QMenu& menu, Files& files)
{
    QMenu* recent = menu.addMenu(QObject::tr("&Recent studies"));
    const auto enable = [recent, &files] { recent->setDisabled(files.recent().files().empty()); };
    enable();
    QObject::connect(&files.recent(), &RecentStudies::changed, recent, enable);
    QObject::connect(recent, &QMenu::aboutToShow, &files, [recent, &files] {
        recent->clear();
        for (const QString& file : files.recent().files()) {
            recent->addAction(plainMenuText(QDir::toNativeSeparators(file)), &files,
                              [&files, file] { files.openStudy(file.toStdString()); });
        }
        recent->addSeparator();
        recent->addAction(QObject::tr("Clear the list"), &files.recent(), &RecentStudies::clear);
    });
}

} // namespace

QList<QAction*> addOpenActions(QMenu& menu, Files& files)
{
    QList<QAction*> ways{
        addItem(menu,
                {QObject::tr("Open two &inputs…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                 QObject::tr("GeoParquet, CSV, Shapefile, GeoPackage and more")},
                [&files] { files.chooseInputs(); }),
        addItem(menu,
                {QObject::tr("&Open a study…"), QKeySequence::Open,
                 QObject::tr("A join, its plan and its cluster, as you saved them")},
                [&files] { files.chooseStudy(); }),
        addItem(menu,
                {.text = QObject::tr("Open a sample &bundle…"),
                 .tip = QObject::tr("The folder that the sampler wrote on your cluster")},
                [&files] { files.chooseBundle(); }),
        addItem(menu,
                {QObject::tr("Open an event &log…"), Qt::CTRL | Qt::Key_L,
                 QObject::tr("Where the time of a real Spark run went")},
                [&files] { files.chooseLog(); })};
    addRecentMenu(menu, files);
    menu.addSeparator();
    ways.prepend(addItem(menu,
                         {.text = QObject::tr("Open the &demo"),
                          .tip = QObject::tr("12 billion events that stall an 800-core cluster")},
                         [&files] { files.openDemo(&Demo::full); }));
    addItem(menu,
            {.text = QObject::tr("Open the demo's small cop&y"),
             .tip = QObject::tr("The same job on 4 million events, which are all its data")},
            [&files] { files.openDemo(&Demo::small); });
    return ways;
}

void addSaveActions(QMenu& menu, Files& files, StudyModel& model, QWidget& window)
{
    addItem(menu,
            {.text = QObject::tr("&Write the demo's files…"),
             .tip = QObject::tr("Generate the demo at any size, in a folder of yours")},
            [&] { files.leave([&] { writeDemoTo(model, window); }); });
    menu.addSeparator();
    for (QAction* action :
         {addItem(menu, {QObject::tr("&Save"), QKeySequence::Save}, [&files] { files.save(); }),
          addItem(menu, {QObject::tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                  [&files] { files.saveAs(); }),
          addItem(menu, {QObject::tr("R&ead the inputs again"), Qt::CTRL | Qt::Key_F5},
                  [&model] { model.reload(); })}) {
        enableWhile(action, model, [&model] { return model.hasInputs(); });
    }
    menu.addSeparator();
    addItem(menu, {QObject::tr("&Close"), Qt::CTRL | Qt::Key_W}, [&files] { files.closeStudy(); });
    addItem(menu, {QObject::tr("&Quit"), Qt::CTRL | Qt::Key_Q}, [&window] { window.close(); });
}

void addEditActions(QMenu& menu, Files& files, StudyModel& model, QWidget& window)
{
    const QUndoStack& history = files.document().history();
    QAction* undo = history.createUndoAction(&menu);
    undo->setObjectName(QObject::tr("Undo"));
    undo->setShortcut(QKeySequence::Undo);
    QAction* redo = history.createRedoAction(&menu);
    redo->setObjectName(QObject::tr("Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu.addActions({undo, redo});
    menu.addSeparator();
    addItem(menu,
            {QObject::tr("&Paste a config or EXPLAIN…"), Qt::CTRL | Qt::Key_K,
             QObject::tr("Check what Spark and Sedona really make of it, and adopt it")},
            [&] { pasteConfig(model, window); });
}

RunActions addRunActions(QMenu& menu, StudyModel& model)
{
    const RunActions actions{
        .tune =
            addItem(menu,
                    {QObject::tr("&Tune"), Qt::CTRL | Qt::Key_T,
                     QObject::tr("Find the plan that ends soonest on this cluster, and adopt it")},
                    [&model] { model.tune(); }),
        .runHere = addItem(menu,
                           {QObject::tr("&Run here"), Qt::CTRL | Qt::Key_R,
                            QObject::tr("Join each cell on this machine, and time it")},
                           [&model] { model.runHere(); }),
        .cancel =
            addItem(menu, {QObject::tr("&Cancel"), Qt::Key_Escape}, [&model] { model.cancel(); })};
    enableWhile(actions.tune, model, [&model] { return model.canTune(); });
    enableWhile(actions.runHere, model, [&model] {
        return model.isComplete() && !model.isBusy() && !model.preview()->grid.cells.empty();
    });
    enableWhile(actions.cancel, model, [&model] { return model.isBusy() || model.isChecking(); });
    enableWhile(addItem(menu,
                        {QObject::tr("&Go on"), Qt::Key_F5,
                         QObject::tr("Take up work that was cancelled or failed")},
                        [&model] { model.resume(); }),
                model, [&model] {
                    return model.hasInputs() && !model.isBusy()
                           && (!model.isComplete() || (!model.checks() && !model.isChecking()));
                });
    return actions;
}

void addAppearanceActions(QMenu& menu, QSettings& settings)
{
    static constexpr std::string_view key = "appearance";
    QMenu* choices = menu.addMenu(QObject::tr("Appearance"));
    auto* group = new QActionGroup(choices);
    const std::array texts{QObject::tr("Like the &desktop"), QObject::tr("&Light"),
                           QObject::tr("Dar&k")};
    for (const Appearance appearance : {Appearance::System, Appearance::Light, Appearance::Dark}) {
        const QString& text = texts.at(std::to_underlying(appearance));
        QAction* action = group->addAction(addItem(*choices, {text}, [&settings, appearance] {
            settings.setValue(key, int{std::to_underlying(appearance)});
            setAppearance(appearance);
        }));
        action->setCheckable(true);
        if (settings.value(key).toInt() == std::to_underlying(appearance)) {
            action->setChecked(true);
            setAppearance(appearance);
        }
    }
}

void addHelpActions(QMenu& menu, QWidget& window)
{
    addItem(menu, {QObject::tr("&About Skewscope")}, [&window] {
        QMessageBox::about(&window, QObject::tr("About Skewscope"),
                           QObject::tr("<h3>Skewscope %1</h3><p>Previews and tunes Apache Sedona "
                                       "spatial joins.</p><p>Licensed under Apache-2.0. The base "
                                       "map is from Natural Earth.</p>")
                               .arg(QStringLiteral(SKEWSCOPE_VERSION)));
    });
}

} // namespace skewscope
