#include "ui/dialogs/export_formats.h"

#include <QObject>

namespace skewscope {

ExportOptions ExportFormat::options(ExportOptions usual) const
{
    usual.job.format = job;
    if (kind == Kind::Report) {
        usual.document = Document::Report;
    } else if (kind == Kind::CellsText || kind == Kind::CellsTable) {
        usual.document = Document::Cells;
    }
    return usual;
}

QString ExportFormat::shortfall(const Study& study, const Plan& plan) const
{
    if (!needsPlan() || options().holds(plan, study.software.sedona)) {
        return {};
    }
    if (kind == Kind::Config) {
        return plan.isPinned()
                   ? QObject::tr("Settings alone cannot pin a grid. These give the nearest of "
                                 "Sedona's own; the PySpark and Scala jobs hold the whole plan.")
                   : QObject::tr("Settings alone cannot make this plan. The comments say what your "
                                 "job must do; the PySpark and Scala jobs do it.");
    }
    if (kind != Kind::Job) {
        return QObject::tr("This plan broadcasts an input, and so has no cells.");
    }
    if (job == JobFormat::Rdd) {
        return study.plan.broadcast == Broadcast::Auto && !plan.isNestedLoop
                   ? QObject::tr("The RDD API has no broadcast join, so this job builds a grid "
                                 "instead. The other jobs hold the plan as it is.")
                   : QObject::tr(
                         "The RDD API has no broadcast join. The other jobs hold this plan.");
    }
    return job == JobFormat::Sql
               ? QObject::tr("SQL cannot pin a grid. The PySpark and Scala jobs can.")
               : QObject::tr("PySpark can pin a grid only from Sedona 1.7.1. The Scala jobs can.");
}

const std::vector<ExportFormat>& exportFormats()
{
    using enum ExportFormat::Kind;
    const auto tr = [](const char* text) { return QObject::tr(text); };
    static const QString settings = tr("Settings for your own job");
    static const QString jobs = tr("Whole jobs");
    static const QString documents = tr("To share");
    static const QString python = tr("Python (*.py)");
    static const QString scala = tr("Scala (*.scala)");
    static const std::vector<ExportFormat> formats{
        {Config, JobFormat::Defaults, settings, tr("spark-defaults.conf"),
         tr("Lines for a cluster's properties"), tr("spark-defaults.conf"),
         tr("Properties (*.conf)")},
        {Config, JobFormat::Submit, settings, tr("spark-submit"),
         tr("A script that launches your job"), tr("submit.sh"), tr("Shell scripts (*.sh)")},
        {Job, JobFormat::PySpark, jobs, tr("PySpark"), tr("Runs under spark-submit as it is"),
         tr("job.py"), python},
        {Job, JobFormat::Sql, jobs, tr("SQL"), tr("A script for spark-sql -f"), tr("job.sql"),
         tr("SQL (*.sql)"), Syntax::Sql},
        {Job, JobFormat::Scala, jobs, tr("Scala"), tr("An object that joins DataFrames"),
         tr("SpatialJoin.scala"), scala, Syntax::Scala},
        {Job, JobFormat::Rdd, jobs, tr("Scala with SpatialRDD"),
         tr("Partitions, indexes and joins by hand"), tr("SpatialJoin.scala"), scala,
         Syntax::Scala},
        {Job, JobFormat::GeoMesa, jobs, tr("Scala with GeoMesa"),
         tr("For a session that both libraries share"), tr("SpatialJoin.scala"), scala,
         Syntax::Scala},
        {Report, JobFormat::Defaults, documents, tr("Report"),
         tr("A page with maps, shown as its HTML"), tr("report.html"), tr("HTML (*.html)"),
         Syntax::Html},
        {CellsText, JobFormat::Defaults, documents, tr("Cells as GeoJSON"),
         tr("Each cell's figures, for a web map"), tr("cells.geojson"), tr("GeoJSON (*.geojson)"),
         Syntax::Json},
        {CellsTable, JobFormat::Defaults, documents, tr("Cells as GeoParquet"),
         tr("The same in the join's CRS, for a GIS"), tr("cells.parquet"),
         tr("GeoParquet (*.parquet);;GeoPackage (*.gpkg);;CSV (*.csv)"), Syntax::Plain},
        {Sampler, JobFormat::Defaults, tr("Before a study"), tr("Sampler"),
         tr("Samples the cluster's data for a study"), tr("sampler.py"), python},
    };
    return formats;
}

std::size_t formatHolding(const Preview& preview, std::size_t wanted)
{
    const std::vector<ExportFormat>& formats = exportFormats();
    const auto holds = [&](const ExportFormat& format) {
        return format.shortfall(preview.study, preview.plan).isEmpty();
    };
    return holds(formats.at(wanted))
               ? wanted
               : static_cast<std::size_t>(std::ranges::find_if(formats, holds) - formats.begin());
}

} // namespace skewscope
