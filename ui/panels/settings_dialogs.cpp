#include "ui/panels/settings_dialogs.h"

#include "ui/panels/controls.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

#include <ranges>

namespace skewscope {
namespace {

/// Fields that each set a value when the user accepts. It stays open on one that throws Error.
class Form : public QDialog {
public:
    Form(const QString& title, QWidget* parent)
        : QDialog(parent)
        , m_rows(new QFormLayout(this))
        , m_problem(plainLabel())
    {
        setWindowTitle(title);
        m_problem->setObjectName(QObject::tr("Problem"));
        m_problem->setWordWrap(true);
    }

    void addText(const QString& label, const std::string& text, const QString& example,
                 const std::function<void(const std::string&)>& set)
    {
        auto* edit = new QLineEdit(toQt(text));
        edit->setPlaceholderText(example);
        edit->setMinimumWidth(56 * edit->fontMetrics().averageCharWidth());
        add(label, edit, [=] { set(edit->text().trimmed().toStdString()); });
    }

    void addText(const QString& label, std::string& text, const QString& example)
    {
        addText(label, text, example, [&text](const std::string& typed) { text = typed; });
    }

    /// An empty field is none.
    template <typename Count>
    void addCount(const QString& label, std::optional<Count>& count, Count most,
                  const QString& example, unsigned least = 1)
    {
        addText(label, count ? std::to_string(*count) : "", example,
                [&count, least, most](const std::string& text) {
                    count = text.empty() ? std::nullopt
                                         : std::optional(static_cast<Count>(
                                               parseWholeNumber(text, least, most)));
                });
    }

    void addSize(const QString& label, std::optional<std::uint64_t>& bytes, const QString& example)
    {
        addText(label, bytes.transform(sizeText).value_or(""), example,
                [&bytes](const std::string& text) {
                    bytes = text.empty() ? std::nullopt : std::optional(parseBytes(text));
                });
    }

    void addCheck(const QString& label, const QString& text, bool& isOn)
    {
        auto* box = new QCheckBox(text);
        box->setChecked(isOn);
        add(label, box, [box, &isOn] { isOn = box->isChecked(); });
    }

    void add(const QString& label, QWidget* field, std::function<void()> set)
    {
        field->setObjectName(label);
        field->setAccessibleName(label);
        m_rows->addRow(label, field);
        m_setters.emplace_back(field, std::move(set));
    }

    /// True once every value is set.
    bool ask()
    {
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        m_rows->addRow(m_problem);
        m_rows->addRow(buttons);
        return exec() == Accepted;
    }

    void accept() override
    {
        for (const auto& [field, set] : m_setters) {
            try {
                set();
            } catch (const Error& error) {
                m_problem->setText(field->accessibleName() + u": " + toQt(error.what()));
                field->setFocus();
                return;
            }
        }
        QDialog::accept();
    }

private:
    QFormLayout* m_rows;
    QLabel* m_problem;
    std::vector<std::pair<QWidget*, std::function<void()>>> m_setters;
};

/// The items between semicolons.
Names itemsOf(const std::string& list)
{
    Names items;
    for (const auto& item : list | std::views::split(';')) {
        items.emplace_back(trimmed(std::string_view(item)));
    }
    std::erase(items, "");
    return items;
}

} // namespace

void editInput(StudyModel& model, Side side, QWidget* parent)
{
    Study study = model.study();
    Input& input = study.join.inputs[side];
    Form form(toQt(input.name()), parent);
    form.addText(QObject::tr("Geometry"), input.geometry,
                 QObject::tr("a column; two such as lon,lat; or a box's four"));
    form.addText(QObject::tr("CRS"), input.crs,
                 QObject::tr("as the file says, or such as EPSG:4326"));
    form.addText(QObject::tr("Layer"), input.layer,
                 QObject::tr("of a GeoPackage or zip that has several"));
    form.addText(QObject::tr("Encoding"), input.encoding,
                 QObject::tr("as the file says or UTF-8, or such as cp1251"));
    form.addText(QObject::tr("Filter"), joinWords(input.filters, "; "),
                 QObject::tr("on a folder's directories: dt>=2024-01-01; region=a,b"),
                 [&](const std::string& text) { input.filters = itemsOf(text); });
    form.addText(QObject::tr("Sample"), input.sample < 1 ? std::format("{}", input.sample) : "",
                 QObject::tr("all rows, or a share such as 1%"), [&](const std::string& text) {
                     input.sample = text.empty() ? 1 : parseShare(text);
                 });
    FullInput& full = study.full[side];
    form.addCount(QObject::tr("Full rows"), full.rows, FullInput::mostRows,
                  QObject::tr("the file's, or more if it is a uniform sample"));
    form.addCount(QObject::tr("Partitions in Spark"), full.partitions, mostPartitions,
                  QObject::tr("estimate from the size"));
    form.addCount(QObject::tr("Row bytes"), full.rowBytes, FullInput::mostRowBytes,
                  QObject::tr("the file's, or 8 for each other column plus its text"), 0);
    if (form.ask()) {
        model.setStudy(study);
    }
}

void editCluster(StudyModel& model, QWidget* parent)
{
    Study study = model.study();
    Cluster& cluster = study.cluster;
    const Cluster usual;
    std::optional nodes = cluster.nodes.transform([](Nodes given) { return given.count; });
    std::optional nodeCores = cluster.nodes.transform([](Nodes given) { return given.cores; });
    std::optional nodeBytes =
        cluster.nodes.transform([](Nodes given) { return given.memoryBytes; });
    std::optional taskCpus = cluster.taskCpus;
    std::optional driverBytes = cluster.driverBytes;

    Form form(QObject::tr("The cluster"), parent);
    form.addCount(QObject::tr("Nodes"), nodes, Cluster::mostExecutors,
                  QObject::tr("none, to give only the executors"));
    form.addCount(QObject::tr("Cores of a node"), nodeCores, Cluster::mostCores,
                  QString::number(Nodes().cores));
    form.addSize(QObject::tr("Memory of a node"), nodeBytes, toQt(sizeText(Nodes().memoryBytes)));
    form.addCount(QObject::tr("Executors wanted"), cluster.executors, Cluster::mostExecutors,
                  QObject::tr("as many as fit the nodes, or else 4"));
    form.addSize(QObject::tr("Executor memory"), cluster.executorBytes,
                 QObject::tr("a share of a node, or else 8g"));
    form.addCount(QObject::tr("Cores of a task"), taskCpus, Cluster::mostCores,
                  QStringLiteral("spark.task.cpus"));
    form.addSize(QObject::tr("Driver memory"), driverBytes, toQt(sizeText(usual.driverBytes)));
    form.addText(QObject::tr("Max result size"), sizeText(cluster.mostResultBytes),
                 toQt(sizeText(usual.mostResultBytes)), [&](const std::string& text) {
                     cluster.mostResultBytes =
                         text.empty() ? usual.mostResultBytes : parseLimit(text);
                 });
    form.addText(QObject::tr("Profile"), study.profile.string(),
                 QObject::tr("the shipped costs, or a file from skewscope-cli calibrate"),
                 [&](const std::string& text) { study.profile = text; });
    if (form.ask()) {
        // With the count cleared the nodes go; but a node's size alone brings them, as its option
        // does.
        const bool hasNodes = nodes || (!cluster.nodes && (nodeCores || nodeBytes));
        const Nodes own{nodes.value_or(Nodes().count), nodeCores.value_or(Nodes().cores),
                        nodeBytes.value_or(Nodes().memoryBytes)};
        cluster.nodes = hasNodes ? std::optional(own) : std::nullopt;
        cluster.taskCpus = taskCpus.value_or(usual.taskCpus);
        cluster.driverBytes = driverBytes.value_or(usual.driverBytes);
        model.setStudy(study);
    }
}

void editJoin(StudyModel& model, QWidget* parent)
{
    Study study = model.study();
    JoinSettings& join = study.join;
    Form form(QObject::tr("The join's settings"), parent);
    form.addText(
        QObject::tr("Equal"),
        joinWords(Names(std::from_range, join.equalities | std::views::transform(&Equality::text)),
                  "; "),
        QObject::tr("columns that must agree too: day=date; operator"),
        [&](const std::string& text) {
            join.equalities = itemsOf(text) | std::views::transform(Equality::parse)
                              | std::ranges::to<std::vector>();
        });
    form.addText(QObject::tr("CRS"), join.crs,
                 QObject::tr("to join in; usually that of the larger input"));
    Distance& distance = join.condition.distance;
    bool onSpheroid = distance.surface == Surface::Spheroid;
    if (join.condition.onEarth()) {
        form.addCheck(QObject::tr("Spheroid"), QObject::tr("Measure on WGS 84, not on a sphere"),
                      onSpheroid);
    }
    form.addText(QObject::tr("Box"), join.reading.box.transform(boxText).value_or(""),
                 QObject::tr("everywhere, or min x,min y,max x,max y in that CRS"),
                 [&](const std::string& text) {
                     join.reading.box = text.empty() ? std::nullopt : std::optional(parseBox(text));
                 });
    form.addText(QObject::tr("Sample seed"), std::to_string(join.reading.sampleSeed), {},
                 [&](const std::string& text) { join.reading.sampleSeed = parseSeed(text); });
    form.addCheck(QObject::tr("Skip bad rows"),
                  QObject::tr("Leave out and count the rows that cannot be read"),
                  join.reading.skipBadRows);
    if (form.ask()) {
        if (join.condition.onEarth()) {
            distance.surface = onSpheroid ? Surface::Spheroid : Surface::Sphere;
        }
        model.setStudy(study);
    }
}

} // namespace skewscope
