#include "ui/main_window.h"

#include "ui/dialogs/dialogs.h"
#include "ui/map/map_panel.h"
#include "ui/shell/menus.h"
#include "ui/shell/start_page.h"
#include "ui/shell/status_bar.h"
#include "ui/shell/workbench.h"
#include "ui/tabs/tabs.h"
#include "ui/text.h"
#include "ui/widgets/callout.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QStackedWidget>

namespace skewscope {
namespace {

constexpr std::string_view geometryKey = "geometry";

} // namespace

MainWindow::MainWindow(StudyModel& model, QSettings& settings)
    : m_model(model)
    , m_settings(settings)
    , m_files(model, settings, *this)
    , m_workbench(new Workbench(model))
    , m_pages(new QStackedWidget)
{
    setWindowIcon(QIcon(QStringLiteral(":/icons/skewscope.svg")));
    setAcceptDrops(true);
    auto* banner = new Callout(tr("Failure"));
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner);
    layout->addWidget(m_pages, 1);
    addMenus();
    m_pages->addWidget(m_workbench);
    askWhereInputsFail(model, *this);

    connect(&model, &StudyModel::changed, this, &MainWindow::followModel);
    connect(&model, &StudyModel::opened, this, [this, banner] {
        banner->dismiss();
        m_showsLog = false;
    });
    connect(&m_files, &Files::failed, banner,
            [banner](const QString& message) { banner->tell(Severity::Error, message); });
    connect(&model, &StudyModel::edited, banner, &Callout::dismiss);
    connect(&m_files, &Files::saved, this, [this, banner] {
        constexpr int millis = 4000;
        banner->dismiss();
        statusBar()->showMessage(tr("Saved %1").arg(toQt(m_files.document().file().string())),
                                 millis);
        followModel();
    });
    connect(&m_files, &Files::logChosen, this, [this](const std::filesystem::path& path) {
        m_showsLog = true;
        followModel();
        m_workbench->tabs().openLog(path);
    });
    connect(&m_workbench->tabs(), &Tabs::logClosed, this, [this] {
        m_showsLog = false;
        followModel();
    });
    connect(&m_files, &Files::configChosen, this,
            [this](const std::filesystem::path& path) { pasteConfig(m_model, *this, path); });

    resize(1280, 720);
    restoreGeometry(settings.value(geometryKey).toByteArray());
    m_workbench->restoreLayout(settings);
    Q_EMIT model.changed();
    m_pages->currentWidget()->setFocus();
}

MainWindow::~MainWindow()
{
    // A control that loses the focus as it goes may still edit the study.
    m_model.disconnect(this);
}

bool MainWindow::isSettled() const
{
    return !m_model.isBusy() && !m_model.isChecking()
           && std::ranges::none_of(findChildren<LatestJob*>(), &LatestJob::isBusy);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_files.document().isModified() && !m_mayClose) {
        event->ignore();
        m_files.leave([this] {
            m_mayClose = true;
            close();
        });
        return;
    }
    m_model.cancel();
    m_settings.setValue(geometryKey, saveGeometry());
    m_workbench->saveLayout(m_settings);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.empty() && std::ranges::all_of(urls, &QUrl::isLocalFile)) {
        // Never a move, after which the file manager would delete them.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    std::vector<std::filesystem::path> paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        paths.emplace_back(url.toLocalFile().toStdString());
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_files.openDropped(paths);
}

void MainWindow::addMenus()
{
    QMenu& file = *menuBar()->addMenu(tr("&File"));
    m_pages->addWidget(new StartPage(addOpenActions(file, m_files), m_files));
    auto* open = new QMenu(this);
    open->addActions(file.actions());
    addSaveActions(file, m_files, m_model, *this);

    addEditActions(*menuBar()->addMenu(tr("&Edit")), m_files, m_model, *this);

    QMenu& view = *menuBar()->addMenu(tr("&View"));
    m_workbench->map().addViewActions(view);
    view.addSeparator();
    m_workbench->tabs().addViewActions(view);
    view.addSeparator();
    addAppearanceActions(view, m_settings);
    view.addAction(tr("Reset the layout"), m_workbench, &Workbench::resetLayout);

    const RunActions run = addRunActions(*menuBar()->addMenu(tr("&Run")), m_model);
    setStatusBar(new StatusBar(m_model, run.cancel));

    QMenu& exports = *menuBar()->addMenu(tr("E&xport"));
    addExportActions(exports, m_model, *this);
    exports.addSeparator();
    m_workbench->map().addExportActions(exports);

    addHelpActions(*menuBar()->addMenu(tr("&Help")), *this);
    m_workbench->addButtons(*open, run, *m_workbench->findChild<QAction*>(tr("Compare")), exports);
}

void MainWindow::followModel()
{
    m_pages->setCurrentIndex(m_showsLog || hasAnInput(m_model.study()) ? 1 : 0);
    m_pages->setDisabled(m_model.isOpening());

    QString name = m_files.document().name();
    setWindowTitle(name.isEmpty()
                       ? QStringLiteral("Skewscope[*]")
                       : tr("%1[*] – Skewscope")
                             .arg(name.replace(QStringLiteral("[*]"), QStringLiteral("[*][*]"))));
    setWindowModified(m_files.document().isModified());
}

} // namespace skewscope
