#include "ui/panels/input_dialogs.h"

#include "core/study/study_file.h"
#include "ui/panels/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>

namespace skewscope {
namespace {

/// Empty if the user backs out.
std::filesystem::path askForInput(Side side, const std::filesystem::path& folder, QWidget* parent)
{
    return QFileDialog::getOpenFileName(
               parent, QObject::tr("Open the %1 input").arg(toQt(wordFor(side))),
               toQt(folder.string()),
               QObject::tr("Spatial files (*.parquet *.geoparquet *.shp *.gpkg *.geojson *.json "
                           "*.csv *.tsv *.tab *.txt);;All files (*)"))
        .toStdString();
}

/// Reads the files anew, even if they are the same ones.
void reopen(StudyModel& model, const Study& study)
{
    model.open([study](const Progress& /*progress*/) { return study; });
}

} // namespace

void chooseBothInputs(StudyModel& model, QWidget* parent)
{
    Study study{.cluster = model.study().cluster};
    for (const Side side : bothSides) {
        study.join.inputs[side].path =
            askForInput(side, study.join.inputs.left.path.parent_path(), parent);
        if (study.join.inputs[side].path.empty()) {
            return;
        }
    }
    reopen(model, study);
}

void chooseInput(StudyModel& model, Side side, QWidget* parent)
{
    const std::filesystem::path path = askForInput(side, {}, parent);
    if (!path.empty()) {
        Study study = model.study();
        study.join.inputs[side] = {.path = path};
        study.inputPartitions[side].reset();
        reopen(model, study);
    }
}

void chooseStudy(StudyModel& model, QWidget* parent)
{
    const QString path =
        QFileDialog::getOpenFileName(parent, QObject::tr("Open a study"), {},
                                     QObject::tr("Studies (*.study.json);;All files (*)"));
    if (!path.isEmpty()) {
        model.open(
            [file = path.toStdString()](const Progress& /*progress*/) { return readStudy(file); });
    }
}

void describeInput(StudyModel& model, Side side, QWidget* parent)
{
    Input input = model.study().join.inputs[side];
    QDialog dialog(parent);
    dialog.setWindowTitle(toQt(input.name()));
    auto* form = new QFormLayout(&dialog);
    const auto addText = [&](const QString& label, std::string& text, const QString& example) {
        auto* edit = new QLineEdit(toQt(text));
        edit->setObjectName(label);
        edit->setPlaceholderText(example);
        edit->setMinimumWidth(40 * edit->fontMetrics().averageCharWidth());
        QObject::connect(edit, &QLineEdit::textChanged, edit,
                         [&text](const QString& typed) { text = typed.trimmed().toStdString(); });
        form->addRow(label, edit);
    };
    addText(QObject::tr("Geometry"), input.geometry,
            QObject::tr("a column, or two such as lon,lat"));
    addText(QObject::tr("CRS"), input.crs, QObject::tr("as the file says, or such as EPSG:4326"));
    addText(QObject::tr("Layer"), input.layer, QObject::tr("of a GeoPackage that has several"));
    QSpinBox* partitions = countBox(QObject::tr("Partitions in Spark"), mostPartitions);
    partitions->setMinimum(0);
    partitions->setSpecialValueText(QObject::tr("estimate from the file's size"));
    partitions->setValue(static_cast<int>(model.study().inputPartitions[side].value_or(0)));
    form->addRow(partitions->accessibleName(), partitions);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form->addRow(buttons);
    if (dialog.exec() == QDialog::Accepted) {
        model.edit([&](Study& study) {
            study.join.inputs[side] = input;
            study.inputPartitions[side] = partitions->value() == 0
                                              ? std::nullopt
                                              : std::optional<std::uint32_t>(partitions->value());
        });
    }
}

} // namespace skewscope
