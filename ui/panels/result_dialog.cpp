#include "ui/panels/result_dialog.h"

#include "core/report/summary.h"
#include "ui/option_words.h"
#include "ui/text.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QTableWidget>

namespace skewscope {
namespace {

constexpr std::size_t mostGroupsShown = 1000;

} // namespace

ResultDialog::ResultDialog(JoinSettings settings, Purpose purpose, QWidget* parent)
    : QDialog(parent)
    , m_settings(std::move(settings))
    , m_purpose(purpose)
    , m_columns(new QListWidget)
    , m_groups(new QTableWidget)
    , m_status(plainLabel())
    , m_bar(new QProgressBar)
    , m_start(new QPushButton(purpose == Purpose::Save ? tr("Save…") : tr("Count")))
{
    const bool saves = purpose == Purpose::Save;
    setWindowTitle(saves ? tr("Save the result") : tr("Count by columns"));
    m_columns->setAccessibleName(tr("Columns"));
    m_groups->setAccessibleName(tr("Groups"));
    m_groups->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_groups->setTabKeyNavigation(false);
    m_groups->setShowGrid(false);
    m_groups->setAlternatingRowColors(true);
    m_groups->verticalHeader()->hide();
    m_groups->verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 3 / 2);
    m_status->setObjectName(tr("Outcome"));
    m_status->setWordWrap(true);
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_bar->setTextVisible(false);
    m_start->setObjectName(tr("Start"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_start, QDialogButtonBox::ActionRole);
    m_start->setDefault(true);
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false); // Enter never stops the work
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_start, &QPushButton::clicked, this,
            saves ? &ResultDialog::askWhere : &ResultDialog::group);
    connect(m_columns, &QListWidget::itemChanged, this, &ResultDialog::followJob);

    auto* lists = new QHBoxLayout;
    lists->addWidget(m_columns, 1);
    lists->addWidget(m_groups, 2);
    const Sides<std::string> names = m_settings.names();
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plainLabel(
        tr("Tick columns of %1 (left) and %2 (right).").arg(toQt(names.left), toQt(names.right))));
    layout->addLayout(lists, 1);
    layout->addWidget(m_status);
    layout->addWidget(m_bar);
    layout->addWidget(buttons);
    m_groups->setVisible(!saves);
    resize((saves ? 64 : 110) * fontMetrics().averageCharWidth(), 28 * fontMetrics().height());

    connect(&m_job, &LatestJob::progressed, this, [this](const QString& step, double share) {
        constexpr int steps = 100;
        m_status->setText(step + u'…');
        m_bar->setMaximum(share < 0 ? 0 : steps);
        m_bar->setValue(static_cast<int>(share * steps));
    });
    connect(&m_job, &LatestJob::failed, this,
            [this](const QString& message) { m_status->setText(inWindowWords(message)); });
    connect(&m_job, &LatestJob::finished, this, &ResultDialog::followJob);
    m_job.start(
        [join = m_settings](const Progress& progress) { return columnChoices(join, progress); },
        [this](const ColumnChoices& choices) { showChoices(choices); });
    followJob();
}

void ResultDialog::save(const std::filesystem::path& path, Existing existing)
{
    m_job.start([join = m_settings, output = Output{path, ticked(), existing}](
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
    m_status->clear();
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
    QString format;
    const QString chosen = QFileDialog::getSaveFileName(
        this, windowTitle(), toQt(m_settings.inputs.left.path.parent_path().string()),
        tr("GeoParquet (*.parquet);;CSV (*.csv);;GeoPackage (*.gpkg)"), &format);
    if (chosen.isEmpty()) {
        return;
    }
    // The user has agreed to replace only the very file that they named.
    const QFileInfo file(chosen);
    const QString name =
        file.suffix().isEmpty() ? chosen + format.section(u'*', 1).chopped(1) : chosen;
    save(name.toStdString(),
         name == chosen && file.exists() ? Existing::Replace : Existing::Refuse);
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
    followJob();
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
    QStringList lines{outcome};
    for (const Finding& finding : findings) {
        if (finding.severity > Severity::Info || finding.code == "heaviest-key"
            || finding.code == "sampled") {
            lines.append(inWindowWords(toQt(describe(finding))));
        }
    }
    m_status->setText(lines.join(u'\n'));
}

void ResultDialog::followJob()
{
    m_bar->setVisible(isBusy());

    m_start->setDisabled(isBusy() || ticked().empty());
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
