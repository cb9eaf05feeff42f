#include "ui/model/study_document.h"

#include "core/study/study_file.h"
#include "ui/text.h"

#include <QDeadlineTimer>
#include <QScopedValueRollback>

namespace skewscope {
namespace {

QString describeEdit(const Study& before, const Study& after)
{
    if (before.join.inputs != after.join.inputs || before.full != after.full) {
        return QObject::tr("the change of an input");
    }
    if (before.join != after.join) {
        return QObject::tr("the change of the join");
    }
    if (before.plan != after.plan) {
        return QObject::tr("the change of plan");
    }
    return before.cluster != after.cluster ? QObject::tr("the change of cluster")
                                           : QObject::tr("the change of settings");
}

/// The counts that a slider or a held key runs through.
enum class Run : std::int8_t { None = -1, Partitions, Executors, Cores };

Run runOf(const Study& before, const Study& after)
{
    const auto changesOnly = [&](auto field) {
        Study study = before;
        field(study) = field(after);
        // The first step of a drag may turn the broadcast off.
        study.plan.broadcast = after.plan.broadcast;
        return field(before) != field(after) && study == after;
    };
    if (changesOnly([](auto& study) -> auto& { return study.plan.partitions; })) {
        return Run::Partitions;
    }
    if (changesOnly([](auto& study) -> auto& { return study.cluster.executors; })) {
        return Run::Executors;
    }
    return changesOnly([](auto& study) -> auto& { return study.cluster.executorCores; })
               ? Run::Cores
               : Run::None;
}

} // namespace

class StudyDocument::Edit : public QUndoCommand {
public:
    Edit(StudyDocument& document, const Study& before)
        : QUndoCommand(describeEdit(before, document.m_model.study()))
        , m_document(document)
        , m_before(before)
        , m_after(document.m_model.study())
        , m_run(runOf(m_before, m_after))
    {
    }

    void undo() override { restore(m_before); }
    void redo() override { restore(m_after); }
    int id() const override { return std::to_underlying(m_run); }

    bool mergeWith(const QUndoCommand* next) override
    {
        if (m_pause.hasExpired()) {
            return false;
        }
        const auto& edit = dynamic_cast<const Edit&>(*next);
        m_after = edit.m_after;
        m_pause = edit.m_pause;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    void restore(const Study& study)
    {
        const QScopedValueRollback restoring(m_document.m_isRestoring, true);
        m_document.m_model.setStudy(study);
    }

    StudyDocument& m_document;
    Study m_before;
    Study m_after;
    Run m_run;
    QDeadlineTimer m_pause{std::chrono::seconds(1)}; ///< which ends a run
};

StudyDocument::StudyDocument(StudyModel& model)
    : m_model(model)
    , m_saved(model.study())
{
    connect(&model, &StudyModel::edited, this, [this](const Study& before) {
        if (!m_isRestoring) {
            m_history.push(new Edit(*this, before));
        }
    });
    connect(&model, &StudyModel::opened, this, [this] {
        m_history.clear();
        m_saved = m_model.study();
        Q_EMIT filed();
    });
}

QString StudyDocument::name() const
{
    if (!file().empty()) {
        return toQt(file().filename().string()).remove(QStringLiteral(".study.json"));
    }
    const Sides<std::string> names = m_model.study().join.names();
    return m_model.hasInputs() ? tr("%1 and %2").arg(toQt(names.left), toQt(names.right))
                               : QString();
}

void StudyDocument::saveTo(const std::filesystem::path& file, Existing existing)
{
    const Study& study = m_model.study();
    std::vector<std::filesystem::path> inputs = study.join.files();
    inputs.push_back(study.profile);
    OutputFile(file, existing, inputs).commit(studyText(study, file.parent_path()));
    m_saved = study;
    m_model.setFile(file);
    Q_EMIT filed();
}

} // namespace skewscope
