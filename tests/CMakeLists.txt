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
endfunction()

foreach(name kernels blocks damage pipeline parts)
  add_c_test(${name} test_${name}.c)
endforeach()

function(add_plugin name source)
  add_library(plugin_${name} MODULE ${source})
  set_target_properties(plugin_${name} PROPERTIES PREFIX "")
  target_include_directories(plugin_${name} PRIVATE ../src/include)
  target_compile_definitions(plugin_${name} PRIVATE ${ARGN})
endfunction()

add_plugin(example ../examples/plugin.c)
add_plugin(misnamed fixtures/plugin.c queensAttack=queens_attack)
foreach(fault NONE MIRRORED WRAP16 DROPS_LAST CRASHES EXITS HANGS REMEMBERS RARE)
  add_plugin(${fault} fixtures/plugin.c FAULT=${fault})
endforeach()

# A distribution's Python packages serve its own Python, which may not be the first on the PATH.
find_program(QCRUNCH_PYTHON python3 HINTS /usr/bin)
if(NOT QCRUNCH_PYTHON)
  message(STATUS "Leaving out the command-line tests: they need Python 3")
  return()
endif()
foreach(name run text datasets output memory old_cpu verify bench)
  add_test(NAME cli_${name} COMMAND ${QCRUNCH_PYTHON} -B -m unittest -v test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli_${name} PROPERTIES
    ENVIRONMENT "QCRUNCH_BUILD=${PROJECT_BINARY_DIR};QCRUNCH_SANITIZED=${QCRUNCH_SANITIZE}")
endforeach()
