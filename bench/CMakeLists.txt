include(CheckLanguage)
if(NOT CMAKE_CXX_COMPILER)
  unset(CMAKE_CXX_COMPILER CACHE) # look again: it may have been installed since
endif()
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  find_package(benchmark QUIET)
endif()
if(NOT benchmark_FOUND)
  message(STATUS "Leaving out qcrunch-bench: it needs C++ and Google Benchmark (libbenchmark-dev)")
  return()
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options INCLUDE REGEX "^-f")
string(JOIN " " build_flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${options}
       ${OpenMP_C_FLAGS})
string(REGEX REPLACE "[\"\\]" "\\\\\\0" build_flags "${build_flags}")
get_property(file_flags GLOBAL PROPERTY QCRUNCH_FILE_FLAGS)
string(STRIP "${file_flags}" file_flags)
list(GET OpenMP_C_LIB_NAMES 0 openmp_runtime)
configure_file(build_facts.h.in build_facts.h)

add_executable(qcrunch-bench
  bitboard.c corpus.c main.c placements.c placements_plain.c plugin_pass.c read.c schedule.c
  shim.cpp subject.c trial.c types.c types_baseline.c)
target_compile_features(qcrunch-bench PRIVATE cxx_std_17)
target_include_directories(qcrunch-bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(qcrunch-bench PRIVATE qcrunch_cli benchmark::benchmark)
