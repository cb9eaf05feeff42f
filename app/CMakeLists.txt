set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(app_arguments STATIC arguments.cpp study_options.cpp)
target_link_libraries(app_arguments PUBLIC core_demo PRIVATE CLI11::CLI11)

add_executable(skewscope-cli cli_main.cpp terminal.cpp)
target_link_libraries(skewscope-cli PRIVATE app_arguments core_report)

add_executable(skewscope window_main.cpp)
target_link_libraries(skewscope PRIVATE app_arguments ui)
