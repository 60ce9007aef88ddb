find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(STATUS "Leaving out the tests: they need cmocka (libcmocka-dev)")
  return()
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(test_support STATIC support.c)
target_include_directories(test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC qcrunch_internal ${CMOCKA_LIBRARY})
target_compile_definitions(test_support PUBLIC
  GOLDEN_DIRECTORY="${PROJECT_SOURCE_DIR}/datasets/golden"
  FIXTURE_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

function(add_c_test name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND test_${name})
  # cmocka lists failures after skips, so this matches only if there were none.
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED TEST\\(S\\)\n$")
endfunction()

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(program ${programs})
  string(REGEX REPLACE ".*/test_(.*)\\.c" "\\1" name ${program})
  add_c_test(${name} ${program})
endforeach()
target_sources(test_types PRIVATE ../bench/types_baseline.c)

if(QCRUNCH_FUZZ)
  add_custom_target(fuzzers)
  file(GLOB programs CONFIGURE_DEPENDS fuzz/*.c)
  foreach(program ${programs})
    get_filename_component(name ${program} NAME_WE)
    add_executable(fuzz_${name} ${program})
    target_link_libraries(fuzz_${name} PRIVATE qcrunch_internal -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
endif()

# What some tests need beyond their own file.
file(GLOB extras CONFIGURE_DEPENDS *.cmake)
foreach(extra ${extras})
  include(${extra})
endforeach()

# A distribution's Python packages serve its own Python, which may not be the first on the PATH.
find_program(QCRUNCH_PYTHON python3 HINTS /usr/bin)
if(NOT QCRUNCH_PYTHON)
  message(STATUS "Leaving out the command-line tests: they need Python 3")
  return()
endif()

# The list of Python tests is made when ctest starts, so it needs no new configuration.
configure_file(python_tests.cmake.in python_tests.cmake @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
             ${CMAKE_CURRENT_BINARY_DIR}/python_tests.cmake)
