cmake_minimum_required(VERSION 3.28)
project(Skewscope VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Sedona's cell edges are reproduced bit for bit, which a fused multiply-add would spoil.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
                    -Wno-missing-field-initializers)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    # For popcnt and rounding. Arrow's own baseline is the same.
    add_compile_options(-march=x86-64-v2 -mtune=generic)
endif()
include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(SKEWSCOPE_VERSION="${PROJECT_VERSION}")

find_package(Arrow CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(GDAL CONFIG REQUIRED)
find_package(GEOS 3.14 CONFIG REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Parquet CONFIG REQUIRED)
find_package(PROJ CONFIG REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test Widgets)
find_package(simdjson CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(Threads REQUIRED)

enable_testing()
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(tests)
