# Each folder is a library, and links only to those listed before it.
function(add_core_library folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(core_${folder} STATIC ${sources})
    target_link_libraries(core_${folder} PUBLIC ${ARGN})
endfunction()

add_core_library(base TBB::tbb Threads::Threads nlohmann_json::nlohmann_json)
add_core_library(geometry core_base GEOS::geos_c PROJ::proj)
add_core_library(io core_geometry GDAL::GDAL Iconv::Iconv Parquet::parquet_shared
                 simdjson::simdjson Snappy::snappy SQLite3::SQLite3)
add_core_library(partition core_geometry)
add_core_library(join core_geometry)
add_core_library(result core_io core_join)
add_core_library(checks core_join)
add_core_library(workload core_join core_partition)
add_core_library(spark core_workload)
add_core_library(forecast core_spark)
add_core_library(log core_forecast core_io Eigen3::Eigen liblzf::liblzf)
add_core_library(advice core_checks core_log)
add_core_library(export core_forecast pantor::inja)
add_core_library(study core_advice core_export core_result)
add_core_library(demo core_study)
add_core_library(report core_demo)

# Compiles a file of resources/ into a folder's library, as a string_view of that name.
function(embed folder name file)
    set(path ${PROJECT_SOURCE_DIR}/resources/${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    file(CONFIGURE OUTPUT ${name}.cpp @ONLY CONTENT [[
#include <string_view>
namespace skewscope {
extern const std::string_view @name@ = R"text(@text@)text";
}
]])
    target_sources(core_${folder} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endfunction()

embed(forecast shippedProfileJson profiles/shipped.json)
embed(export samplerTemplate templates/sampler.py)
embed(export defaultsTemplate templates/spark-defaults.conf.inja)
embed(export submitTemplate templates/submit.sh.inja)
embed(export sqlTemplate templates/job.sql.inja)
embed(export pythonTemplate templates/job.py.inja)
embed(export scalaTemplate templates/job.scala.inja)
embed(demo russiaJson demo/russia.json)
embed(report countriesGeoJson natural-earth/countries.geojson)
embed(report citiesTsv natural-earth/cities.tsv)
embed(report reportTemplate templates/report.html)
