#include "ui/dialogs/export_dialog.h"

#include "ui/dialogs/code_view.h"
#include "ui/dialogs/export_form.h"
#include "ui/dialogs/format_list.h"
#include "ui/dialogs/job_bar.h"
#include "ui/dialogs/study_dialog.h"
#include "ui/text.h"
#include "ui/widgets/callout.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/line_label.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace skewscope {

ExportDialog::ExportDialog(StudyModel& model, ExportChoices& choices, LatestJob& job,
                           QWidget* parent)
    : QDialog(parent)
    , m_model(model)
    , m_choices(choices)
    , m_job(job)
    , m_draft(model.study())
    , m_formats(new FormatList)
    , m_text(new CodeView(tr("Exported text")))
    , m_form(new ExportForm(m_draft, choices))
    , m_options(new QScrollArea)
    , m_callout(new Callout(tr("Problem")))
    , m_tune(new QPushButton(tr("Tune for this format")))
    , m_copy(new QPushButton(tr("Copy")))
    , m_save(new QPushButton(tr("Save…")))
    , m_outcome(note())
{
    setWindowTitle(tr("Export"));
    setAttribute(Qt::WA_DeleteOnClose);
    layOut();
    m_formats->setFormat(model.hasInputs() ? choices.format : exportFormats().size() - 1);
    m_formats->setFocus();

    connect(m_formats, &QListWidget::currentRowChanged, this, [this] {
        m_hasChosen = true;
        m_choices.format = m_formats->format();
        if (format().kind <= ExportFormat::Kind::Job) {
            m_choices.jobFormat = m_choices.format;
        }
        followFormat();
    });
    connect(m_form, &Form::edited, this, &ExportDialog::write);
    connect(&model, &StudyModel::changed, this, &ExportDialog::followModel);
    connect(&job, &LatestJob::failed, this, [this](QString message) {
        message.replace(QRegularExpression(QStringLiteral("--(left|right)-table")), tr("“Table”"));
        m_callout->tell(Severity::Error, m_shortfall.isEmpty() ? message : m_shortfall);
        showText({}, tr("Nothing to export in this format."));
    });
    connect(&m_saveJob, &LatestJob::failed, this, [this](const QString& message) {
        m_result.reset();
        m_outcome->clear();
        m_callout->tell(Severity::Error, message);
    });
    connect(&m_saveJob, &LatestJob::finished, this, [this] {
        m_save->setEnabled(m_written.has_value());
        if (m_result) {
            done(*m_result);
        }
    });
    followFormat();
    followModel();
}

void ExportDialog::layOut()
{
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_options->setWidget(m_form);
    m_options->setWidgetResizable(true);
    m_options->setFrameShape(QFrame::NoFrame);
    m_options->setFocusPolicy(Qt::NoFocus);
    m_options->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_options->setFixedWidth(43 * fontMetrics().averageCharWidth());
    m_form->layout()->setContentsMargins(0, 0, fontMetrics().height() / 4, 0);
    m_tune->setObjectName(m_tune->text());
    m_tune->setToolTip(tr("Find the best plan that this format holds, and adopt it."));
    m_tune->setAutoDefault(false);
    connect(m_tune, &QPushButton::clicked, this, &ExportDialog::tuneForFormat);
    m_outcome->setObjectName(tr("Outcome"));

    auto* warning = new QHBoxLayout;
    warning->addWidget(m_callout, 1);
    warning->addWidget(m_tune);
    auto* middle = new QVBoxLayout;
    middle->addLayout(warning);
    middle->addWidget(m_text, 1);
    auto* columns = new QHBoxLayout;
    columns->addWidget(m_formats);
    columns->addLayout(middle, 1);
    columns->addWidget(m_options);
    QBoxLayout* layout = dialogLayout(*this);
    layout->addLayout(columns, 1);
    layout->addLayout(progressBeside(m_job, buttons(), m_outcome));
    resizeTo(*this, 200, 48);
}

QWidget* ExportDialog::buttons()
{
    auto* box = new QDialogButtonBox(QDialogButtonBox::Close);
    box->button(QDialogButtonBox::Close)->setAutoDefault(false);
    for (QPushButton* button : {m_copy, m_save}) {
        box->addButton(button, QDialogButtonBox::ActionRole);
        button->setObjectName(button->text());
        button->setAutoDefault(false); // Enter in an option only ends the typing
    }
    m_copy->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    m_save->setShortcut(QKeySequence::Save);
    connect(box, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        if (m_written) {
            QGuiApplication::clipboard()->setText(m_written->text);
            m_outcome->setText(tr("Copied to the clipboard."));
        }
    });
    connect(m_save, &QPushButton::clicked, this, [this] {
        chooseNewFile(*this,
                      {.title = tr("Export"),
                       .filter = format().filters,
                       .start = format().fileName.toStdString()},
                      std::bind_front(&ExportDialog::save, this));
    });
    return box;
}

const ExportFormat& ExportDialog::format() const
{
    return exportFormats().at(m_formats->format());
}

void ExportDialog::followFormat()
{
    m_options->setVisible(m_form->showFor(format()));
    m_text->clear();
    m_text->setSyntax(format().syntax);
    write();
}

void ExportDialog::followModel()
{
    const std::shared_ptr<const Preview> preview =
        m_model.isComplete() ? m_model.preview() : nullptr;
    if (preview == m_preview && whyNoPlan() == m_whyNoPlan) {
        return;
    }
    m_preview = preview;
    if (preview && !std::exchange(m_hasChosen, true)) {
        const QSignalBlocker blocker(m_formats);
        m_formats->setFormat(formatHolding(*preview, m_formats->format()));
        followFormat();
    } else if (format().needsPlan()) {
        write();
    }
}

QString ExportDialog::whyNoPlan() const
{
    if (m_model.isComplete()) {
        return {};
    }
    if (!m_model.hasInputs()) {
        return tr("Open a study to export its plan. Only the sampler needs none.");
    }
    if (!m_model.error().isEmpty()) {
        return tr("There is no plan to export: %1").arg(m_model.error());
    }
    return m_model.isBusy()
               ? tr("Waiting for the forecast of this plan…")
               : tr("The forecast of this plan was cancelled. Close this and press F5.");
}

void ExportDialog::write()
{
    m_job.cancel();
    offer(std::nullopt);
    m_outcome->clear();
    m_draft = m_model.study();
    const std::optional<Form::Problem> problem = m_form->apply();

    m_formats->judge(m_draft, m_preview ? &m_preview->plan : nullptr);
    m_shortfall = m_preview ? format().shortfall(m_draft, m_preview->plan) : QString();
    m_whyNoPlan = whyNoPlan();
    m_tune->setVisible(!m_shortfall.isEmpty() && !problem);
    m_tune->setEnabled(true);

    const bool waits = format().needsPlan() && !m_preview;
    m_text->setEnabled(!problem && !waits);
    m_text->setPlaceholderText(problem || waits ? QString() : tr("Writing…"));
    if (problem) {
        m_callout->tell(Severity::Error, problem->text);
    } else if (waits) {
        m_callout->tell(m_model.error().isEmpty() ? Severity::Info : Severity::Error, m_whyNoPlan);
    } else {
        m_callout->tell(Severity::Warning, m_shortfall);
        startWriting();
    }
}

void ExportDialog::startWriting()
{
    const auto deliver = [this](ExportedText result) { offer(std::move(result)); };
    if (!format().needsPlan()) {
        m_job.start([settings = m_choices.sampler](
                        const Progress& /*progress*/) { return ExportedText::of(settings); },
                    deliver);
        return;
    }
    Export::Basis basis{.study = m_draft,
                        .joined = m_preview->joined,
                        .preview = m_preview,
                        .checks = std::make_shared<const Findings>()};
    if (format().kind == ExportFormat::Kind::Report) {
        basis.checks = m_draft.groupBy == m_model.study().groupBy ? m_model.checks() : nullptr;
        basis.tuning = m_model.tuning();
        basis.ofConfigs = m_model.notes();
    }
    m_job.start(
        [basis, &chosen = format(),
         options = format().options(m_choices.options)](const Progress& progress) {
            return ExportedText::of(basis, chosen, options, progress);
        },
        deliver);
}

void ExportDialog::showText(const QString& excerpt, const QString& otherwise)
{
    const int top = m_text->verticalScrollBar()->value();
    m_text->setPlaceholderText(otherwise);
    m_text->setPlainText(excerpt);
    m_text->verticalScrollBar()->setValue(top);
}

void ExportDialog::offer(std::optional<ExportedText> offered)
{
    m_written = std::move(offered);
    m_copy->setEnabled(m_written && !m_written->text.isEmpty());
    m_save->setEnabled(m_written && !m_saveJob.isBusy());
    if (m_written) {
        showText(m_written->excerpt, {});
    }
}

void ExportDialog::save(const std::filesystem::path& path, Existing existing)
{
    if (!m_written) {
        m_outcome->setText(tr("Nothing was saved, since the plan changed meanwhile."));
        return;
    }
    m_save->setEnabled(false);
    m_callout->tell(Severity::Warning, m_shortfall);
    m_outcome->setText(tr("Saving…"));
    m_saveJob.start(
        [saver = m_written->save, precious = m_model.precious(), path,
         existing](const Progress& progress) {
            saver({path, {}, existing, precious}, progress);
            return path;
        },
        [this](const std::filesystem::path& saved) {
            m_outcome->setText(tr("Saved %1").arg(toQt(saved.string())));
        });
}

void ExportDialog::tuneForFormat()
{
    offer(std::nullopt);
    m_shortfall.clear();
    m_tune->setEnabled(false);
    m_text->setEnabled(false);
    m_job.start(
        [study = studyFor(format().job, m_draft), joined = m_preview->joined,
         scope = format().options().scope(m_draft.software.sedona)](const Progress& progress) {
            return tune(study, joined, scope, progress).plans.front().study;
        },
        [this](const Study& best) {
            Study study = m_model.study();
            study.plan = best.plan;
            study.sampling = best.sampling;
            m_model.setStudy(study);
            write();
        });
}

void ExportDialog::done(int result)
{
    if (m_saveJob.isBusy()) {
        m_result = result;
        return;
    }
    m_job.cancel();
    m_job.disconnect(this);
    m_model.disconnect(this);
    QDialog::done(result);
    m_draft = m_model.study();
    m_form->apply();
    if (m_model.hasInputs()) {
        m_model.setStudy(m_draft);
    }
}

} // namespace skewscope
