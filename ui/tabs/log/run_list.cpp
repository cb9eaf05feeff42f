#include "ui/tabs/log/run_list.h"

#include "core/study/file_kind.h"
#include "ui/tabs/log/log_parts.h"
#include "ui/text.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/parts.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>

namespace skewscope {

RunList::RunList(StudyModel& model, QAction* last)
    : m_model(model)
    , m_table(new FiguresTable(tr("Logs to fit")))
{
    QAction* remove = namedAction(this, {.text = tr("Remove"),
                                         .tip = tr("Leave the selected log out of the fit."),
                                         .name = tr("Remove the log")});
    connect(remove, &QAction::triggered, this, [this] {
        if (const int row = m_table->currentIndex().row(); row >= 0) {
            m_runs.erase(m_runs.begin() + row);
            fill(row);
            Q_EMIT changed();
        }
    });
    QWidget* study = studyButton();
    connect(this, &RunList::changed, this, [this, remove, study] {
        remove->setEnabled(!m_runs.empty());
        study->setEnabled(!m_runs.empty());
    });
    connect(&model, &StudyModel::changed, this, [this] {
        if (std::exchange(m_hasOpenStudy, m_model.hasInputs()) != m_model.hasInputs()) {
            fill(m_table->currentIndex().row());
        }
    });

    const int gap = fontMetrics().averageCharWidth() / 2;
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(gap, gap, gap, gap);
    buttons->setSpacing(gap);
    buttons->addWidget(addButton());
    buttons->addWidget(study);
    buttons->addWidget(pushButtonOf(remove));
    buttons->addStretch();
    buttons->addWidget(pushButtonOf(last));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_table, 1);
    layout->addLayout(buttons);
}

QWidget* RunList::addButton()
{
    QPushButton* button = menuButton(tr("Add"), tr("Add a log"));
    button->setToolTip(tr("More runs make a surer fit."));
    for (const FileRequest::Kind kind : {FileRequest::Kind::File, FileRequest::Kind::Folder}) {
        const QString text = kind == FileRequest::Kind::File ? tr("Add a log file…")
                                                             : tr("Add a rolled log's folder…");
        addItem(*button->menu(), {text}, [this, kind] {
            chooseFile(*this,
                       {.kind = kind, .title = tr("Add a Spark event log"), .start = folder()},
                       [this](const std::filesystem::path& path) { add(wholeLogOf(path)); });
        });
    }
    return button;
}

QWidget* RunList::studyButton()
{
    QPushButton* button = menuButton(tr("Study"), tr("The log's study"));
    button->setToolTip(
        tr("Say which study the selected log ran. A log alone does not show what the geometry is "
           "like, so fewer costs can be learnt from it."));
    addItem(*button->menu(), {tr("It ran the open study")}, [this] { setStudy(true, {}); });
    addItem(*button->menu(), {tr("It ran another study…")}, [this] {
        chooseFile(*this,
                   {.title = tr("The study that the log ran"),
                    .filter = tr("Studies (*.json);;All files (*)"),
                    .start = folder()},
                   [this](const std::filesystem::path& path) { setStudy(true, path); });
    });
    addItem(*button->menu(), {tr("It has no study")}, [this] { setStudy(false, {}); });
    return button;
}

void RunList::reset(const std::filesystem::path& log)
{
    m_runs.assign(log.empty() ? 0 : 1, ListedRun{log});
    fill(0);
    Q_EMIT changed();
}

void RunList::add(const std::filesystem::path& log)
{
    const auto row = std::ranges::find(m_runs, log, &ListedRun::log) - m_runs.begin();
    if (row == std::ssize(m_runs)) {
        m_runs.push_back({log});
        Q_EMIT changed();
    }
    fill(static_cast<int>(row));
}

void RunList::setStudy(bool hasStudy, const std::filesystem::path& file)
{
    if (const int row = m_table->currentIndex().row(); row >= 0) {
        ListedRun& run = m_runs.at(static_cast<std::size_t>(row));
        run.hasStudy = hasStudy;
        run.studyFile = file;
        fill(row);
        Q_EMIT changed();
    }
}

std::filesystem::path RunList::folder() const
{
    return m_runs.empty() ? std::filesystem::path() : m_runs.back().log.parent_path();
}

void RunList::fill(int selectedRow)
{
    Figures figures{{tr("Logs to fit").toStdString(), tr("Study").toStdString()}};
    for (const ListedRun& run : m_runs) {
        const QString unnamed = run.hasStudy && m_hasOpenStudy ? tr("the open one") : tr("none");
        figures.rows.push_back(
            {{logNameOf(run.log).toStdString(),
              run.studyFile.empty() ? unnamed.toStdString() : run.studyFile.filename().string()}});
    }
    m_table->setFigures(std::move(figures));
    m_table->selectRow(std::min(selectedRow, static_cast<int>(m_runs.size()) - 1));
}

} // namespace skewscope
