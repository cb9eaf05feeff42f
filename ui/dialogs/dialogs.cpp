#include "ui/dialogs/dialogs.h"

#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/result_dialog.h"
#include "ui/option_words.h"
#include "ui/text.h"
#include "ui/widgets/parts.h"

#include <QClipboard>
#include <QCoreApplication>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMenu>
#include <QStatusBar>

namespace skewscope {
namespace {

/// What lasts from one export to the next.
class Exporter : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Exporter)

public:
    Exporter(StudyModel& model, QWidget& window)
        : QObject(&window)
        , m_model(model)
        , m_window(window)
    {
        connect(&m_copyJob, &LatestJob::failed, this, [this](const QString& message) {
            announce(tr("Nothing was copied: %1").arg(inWindowWords(message)));
        });
    }

    void openDialog() { (new ExportDialog(m_model, m_choices, m_textJob, &m_window))->open(); }

    /// The last config or job that was chosen, or else one that holds the plan.
    void copy()
    {
        const std::shared_ptr<const Preview> preview = m_model.preview();
        const ExportFormat& format =
            exportFormats().at(formatHolding(*preview, m_choices.jobFormat));
        const Export::Basis basis{.study = preview->study,
                                  .joined = preview->joined,
                                  .preview = preview,
                                  .checks = std::make_shared<const Findings>()};
        m_copyJob.start(
            [basis, options = format.options(m_choices.options)](const Progress& progress) {
                return toQt(Export(basis, options, progress).text(progress));
            },
            [this, preview, name = format.name](const QString& text) {
                if (preview->study == m_model.study()) {
                    QGuiApplication::clipboard()->setText(text);
                    announce(tr("Copied the plan as %1.").arg(name));
                } else {
                    announce(tr("Nothing was copied, since the plan changed meanwhile."));
                }
            });
    }

private:
    void announce(const QString& message)
    {
        constexpr int milliseconds = 6000;
        if (const auto* main = qobject_cast<QMainWindow*>(&m_window)) {
            main->statusBar()->showMessage(message, milliseconds);
        }
    }

    StudyModel& m_model;
    QWidget& m_window;
    ExportChoices m_choices;
    LatestJob m_textJob{this};
    LatestJob m_copyJob{this};
};

} // namespace

void addExportActions(QMenu& menu, StudyModel& model, QWidget& window)
{
    auto* exporter = new Exporter(model, window);
    const auto runner = [&model, &window](ResultDialog::Purpose purpose) {
        return [&model, &window, purpose] { (new ResultDialog(model, purpose, &window))->open(); };
    };
    addItem(menu,
            {QObject::tr("Export…"), Qt::CTRL | Qt::Key_E,
             QObject::tr("The plan as a config, a job, a report or its cells.")},
            [exporter] { exporter->openDialog(); });
    QAction* copy = addItem(menu,
                            {QObject::tr("Copy config"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
                             QObject::tr("Copy the plan in the format that was last exported.")},
                            [exporter] { exporter->copy(); });
    menu.addSeparator();
    const std::array runs{addItem(menu,
                                  {QObject::tr("Save the result…"), Qt::CTRL | Qt::Key_J,
                                   QObject::tr("Join on this machine, and write the rows.")},
                                  runner(ResultDialog::Purpose::Save)),
                          addItem(menu,
                                  {QObject::tr("Count by columns…"), Qt::CTRL | Qt::Key_G,
                                   QObject::tr("Join on this machine, and count the rows.")},
                                  runner(ResultDialog::Purpose::Group))};
    const auto follow = [&model, copy, runs] {
        copy->setEnabled(model.isComplete());
        // These stream, and so work even where the inputs are too large to preview.
        for (QAction* run : runs) {
            run->setEnabled(model.hasInputs());
        }
    };
    QObject::connect(&model, &StudyModel::changed, copy, follow);
    follow();
}

} // namespace skewscope
