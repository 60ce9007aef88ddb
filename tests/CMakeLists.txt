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

foreach(name kernels blocks damage pipeline parts riders library placements premove)
  add_c_test(${name} test_${name}.c)
endforeach()

add_c_test(types test_types.c ../bench/types_baseline.c)

# Where the CPU has AVX-512, `kernels` tests the real thing too.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
if(SIMDE_INCLUDE_DIR AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT QCRUNCH_SANITIZE)
  add_c_test(kernels_avx512 test_kernels.c avx512_emulated.c)
  set_source_files_properties(avx512_emulated.c PROPERTIES COMPILE_OPTIONS "-O0;-Wno-psabi")
  target_link_options(test_kernels_avx512 PRIVATE LINKER:--wrap=qc_cpu_has_avx512)
  set_tests_properties(kernels_avx512 PROPERTIES ENVIRONMENT QCRUNCH_EXPECT_KERNEL=avx512)
endif()

if(QCRUNCH_FUZZ)
  add_custom_target(fuzzers)
  foreach(name input resealed)
    add_executable(fuzz_${name} fuzz/fuzz.c)
    target_compile_definitions(fuzz_${name} PRIVATE RESEAL=$<STREQUAL:${name},resealed>)
    target_link_libraries(fuzz_${name} PRIVATE qcrunch_internal -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
endif()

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
foreach(name run text datasets output memory old_cpu verify bench formats show shards report
             riders_count riders_types premove)
  add_test(NAME cli_${name} COMMAND ${QCRUNCH_PYTHON} -B -m unittest -v test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli_${name} PROPERTIES
    ENVIRONMENT "QCRUNCH_BUILD=${PROJECT_BINARY_DIR};QCRUNCH_SANITIZED=${QCRUNCH_SANITIZE}")
endforeach()
