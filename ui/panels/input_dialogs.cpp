#include "ui/panels/input_dialogs.h"

#include "core/study/study_file.h"
#include "ui/text.h"

#include <QFileDialog>

namespace skewscope {
namespace {

/// Empty if the user backs out.
std::filesystem::path askForInput(Side side, const std::filesystem::path& folder, QWidget* parent)
{
    return QFileDialog::getOpenFileName(
               parent, QObject::tr("Open the %1 input").arg(toQt(wordFor(side))),
               toQt(folder.string()),
               QObject::tr(
                   "Spatial files (*.parquet *.geoparquet *.orc *.shp *.zip *.gpkg *.fgb *.geojson "
                   "*.geojsonl *.json *.jsonl *.csv *.tsv *.tab *.txt *.gz);;All files (*)"))
        .toStdString();
}

/// Reads the files anew, even if they are the same ones.
void reopen(StudyModel& model, const Study& study)
{
    model.open([study](const Progress& /*progress*/) { return study; });
}

void openStudy(StudyModel& model, const QString& path)
{
    if (!path.isEmpty()) {
        model.open(
            [file = path.toStdString()](const Progress& /*progress*/) { return readStudy(file); });
    }
}

void replaceInput(StudyModel& model, Side side, const std::filesystem::path& path)
{
    if (!path.empty()) {
        Study study = model.study();
        // Partners belong to their bundle, but its uniform sample stands by itself.
        if (const std::optional<Side> partners = study.join.partnerSide()) {
            study.join.inputs[*partners].path = study.join.bundle.value_or(Bundle()).uniformSample;
        }
        study.join.bundle.reset();
        study.join.inputs[side] = {.path = path};
        study.full[side] = {};
        reopen(model, study);
    }
}

} // namespace

void chooseBothInputs(StudyModel& model, QWidget* parent)
{
    Study study{.cluster = model.study().cluster, .profile = model.study().profile};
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
    replaceInput(model, side, askForInput(side, {}, parent));
}

void chooseFolder(StudyModel& model, Side side, QWidget* parent)
{
    replaceInput(model, side,
                 QFileDialog::getExistingDirectory(parent, QObject::tr("Open a folder of parts"))
                     .toStdString());
}

void chooseStudy(StudyModel& model, QWidget* parent)
{
    openStudy(model,
              QFileDialog::getOpenFileName(parent, QObject::tr("Open a study"), {},
                                           QObject::tr("Studies (*.study.json);;All files (*)")));
}

void chooseBundle(StudyModel& model, QWidget* parent)
{
    openStudy(model,
              QFileDialog::getExistingDirectory(parent, QObject::tr("Open a sample bundle")));
}

} // namespace skewscope
