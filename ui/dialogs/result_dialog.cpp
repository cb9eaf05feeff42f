#include "ui/dialogs/result_dialog.h"

#include "core/report/summary.h"
#include "ui/dialogs/job_bar.h"
#include "ui/dialogs/study_dialog.h"
#include "ui/text.h"
#include "ui/widgets/callout.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/line_label.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QListWidget>
#include <QPushButton>
#include <QTableWidget>

namespace skewscope {
namespace {

constexpr std::size_t mostGroupsShown = 1000;

} // namespace

ResultDialog::ResultDialog(const StudyModel& model, Purpose purpose, QWidget* parent)
    : QDialog(parent)
    , m_settings(model.study().join)
    , m_precious(model.precious())
    , m_purpose(purpose)
    , m_columns(new QListWidget)
    , m_groups(new QTableWidget)
    , m_status(note())
    , m_callout(new Callout(tr("Problem")))
    , m_start(new QPushButton(purpose == Purpose::Save ? tr("Save…") : tr("Count")))
{
    const bool saves = purpose == Purpose::Save;
    setWindowTitle(saves ? tr("Save the result") : tr("Count by columns"));
    setAttribute(Qt::WA_DeleteOnClose);
    layOut();
    connect(m_start, &QPushButton::clicked, this,
            saves ? &ResultDialog::askWhere : &ResultDialog::count);
    connect(m_columns, &QListWidget::itemChanged, this, &ResultDialog::followJob);
    connect(&m_job, &LatestJob::failed, this,
            [this](const QString& message) { m_callout->tell(Severity::Error, message); });
    connect(&m_job, &LatestJob::finished, this, &ResultDialog::followJob);
    m_job.start(
        [join = m_settings](const Progress& progress) { return columnChoices(join, progress); },
        [this](const ColumnChoices& choices) { showChoices(choices); });
    followJob();
}

void ResultDialog::layOut()
{
    const bool saves = m_purpose == Purpose::Save;
    m_columns->setObjectName(tr("Result columns"));
    m_columns->setAccessibleName(m_columns->objectName());
    m_columns->setSpacing(1);
    m_groups->setObjectName(tr("Groups"));
    m_groups->setAccessibleName(m_groups->objectName());
    m_groups->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_groups->setTabKeyNavigation(false);
    m_groups->setShowGrid(false);
    m_groups->setAlternatingRowColors(true);
    m_groups->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_groups->verticalHeader()->hide();
    m_groups->verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 3 / 2);
    m_status->setObjectName(tr("Outcome"));
    m_status->setForegroundRole(QPalette::WindowText);
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_start->setObjectName(tr("Start"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_start, QDialogButtonBox::ActionRole);
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false); // Enter never stops the work
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    const Sides<std::string> names = m_settings.names();
    const QString intro =
        saves ? tr("Joins %1 (left) and %2 (right) on this machine. Tick the columns to write.")
              : tr("Joins %1 (left) and %2 (right) on this machine. Tick the columns to count by, "
                   "or none for the total.");
    auto* lists = new QHBoxLayout;
    lists->addWidget(m_columns, 1);
    lists->addWidget(m_groups, 2);
    QBoxLayout* layout = dialogLayout(*this);
    layout->addWidget(note(intro.arg(toQt(names.left), toQt(names.right))));
    layout->addLayout(lists, 1);
    layout->addWidget(m_callout);
    layout->addLayout(progressBeside(m_job, buttons, m_status));
    m_start->setDefault(true);
    m_groups->setHidden(saves);
    resizeTo(*this, saves ? 84 : 116, 30);
}

void ResultDialog::save(const std::filesystem::path& path, Existing existing)
{
    m_job.start([join = m_settings, output = Output{path, ticked(), existing, m_precious}](
                    const Progress& progress) { return writeRows(join, output, progress); },
                [this, path](const JoinResult& result) {
                    report(tr("Saved %1 in %2.")
                               .arg(toQt(formatCount(result.rows, "row")), toQt(path.string())),
                           result.findings);
                });
    followJob();
}

void ResultDialog::done(int result)
{
    m_job.cancel();
    QDialog::done(result);
}

void ResultDialog::showChoices(const ColumnChoices& choices)
{
    for (const std::string& name : choices.all) {
        const bool isUsual =
            m_purpose == Purpose::Save && std::ranges::contains(choices.usual, name);
        auto* item = new QListWidgetItem(toQt(name));
        item->setCheckState(isUsual ? Qt::Checked : Qt::Unchecked);
        m_columns->addItem(item);
    }
}

void ResultDialog::askWhere()
{
    chooseNewFile(*this,
                  {.title = windowTitle(),
                   .filter = tr("GeoParquet (*.parquet);;CSV (*.csv);;GeoPackage (*.gpkg)"),
                   .start = "result.parquet"},
                  std::bind_front(&ResultDialog::save, this));
}

void ResultDialog::count()
{
    m_groups->setRowCount(0);
    m_groups->setColumnCount(0);
    if (ticked().empty()) {
        m_job.start(
            [join = m_settings](const Progress& progress) { return countRows(join, progress); },
            [this](const JoinResult& result) {
                report(tr("%1 in all.").arg(toQt(formatCount(result.rows, "row"))),
                       result.findings);
            });
    } else {
        group();
    }
    followJob();
}

void ResultDialog::group()
{
    m_job.start(
        [join = m_settings, columns = ticked()](const Progress& progress) {
            GroupedResult result = groupRows(join, columns, progress);
            result.groups.resize(std::min(result.groups.size(), mostGroupsShown));
            return result;
        },
        [this](const GroupedResult& result) { showGroups(result); });
}

void ResultDialog::showGroups(const GroupedResult& result)
{
    QStringList titles;
    for (const Column& column : result.columns) {
        titles.append(toQt(column.name));
    }
    m_groups->setColumnCount(static_cast<int>(titles.size()) + 2);
    m_groups->setHorizontalHeaderLabels(titles << tr("Rows") << tr("Share"));
    m_groups->horizontalHeader()->setSectionResizeMode(QHeaderView::Interactive);
    m_groups->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (const int column : {m_groups->columnCount() - 2, m_groups->columnCount() - 1}) {
        m_groups->horizontalHeaderItem(column)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    }
    m_groups->setRowCount(static_cast<int>(result.groups.size()));
    for (int row = 0; const Group& group : result.groups) {
        int column = 0;
        for (const std::optional<std::string>& value : group.key) {
            m_groups->setItem(row, column++,
                              new QTableWidgetItem(value ? toQt(oneLine(*value)) : tr("(null)")));
        }
        for (const std::string& figure :
             {formatCount(group.rows), formatShare(result.shareOf(group))}) {
            auto* item = new QTableWidgetItem(toQt(figure));
            item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            m_groups->setItem(row, column++, item);
        }
        ++row;
    }
    const QString rows = toQt(formatCount(result.rows, "row"));
    report(result.groups.size() == mostGroupsShown
               ? tr("%1 in all; these are the %2 heaviest keys.")
                     .arg(rows, toQt(formatCount(mostGroupsShown)))
               : tr("%1 in all.").arg(rows),
           result.findings);
}

/// The main window shows the findings that are not about this result alone.
void ResultDialog::report(const QString& outcome, const Findings& findings)
{
    m_status->setText(outcome);
    QStringList lines;
    Severity worst = Severity::Info;
    for (const Finding& finding : findings) {
        if (finding.severity > Severity::Info || finding.code == "heaviest-key"
            || finding.code == "sampled") {
            lines.append(toQt(describe(finding)));
            worst = std::max(worst, finding.severity);
        }
    }
    m_callout->tell(worst, lines.join(u'\n'));
}

void ResultDialog::followJob()
{
    if (isBusy()) {
        m_status->clear();
        m_callout->dismiss();
    }
    m_start->setDisabled(isBusy() || (m_purpose == Purpose::Save && ticked().empty()));
}

Names ResultDialog::ticked() const
{
    Names names;
    for (int row = 0; row < m_columns->count(); ++row) {
        if (m_columns->item(row)->checkState() == Qt::Checked) {
            names.push_back(m_columns->item(row)->text().toStdString());
        }
    }
    return names;
}

} // namespace skewscope
