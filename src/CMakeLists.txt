# Everything but the programs. Only what the public headers mark is visible from outside.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  api/*.c check/*.c core/*.c dataset/*.c draw/*.c engine/*.c formats/*.c io/*.c kernels/*.c
  premove/*.c riders/*.c)
list(FILTER sources EXCLUDE REGEX "avx|neon") # added below, for the CPUs that have them
add_library(qcrunch_objects OBJECT ${sources})
set_target_properties(qcrunch_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(qcrunch_objects PRIVATE . include)
target_include_directories(qcrunch_objects SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${GMP_INCLUDE_DIR})
target_link_libraries(qcrunch_objects PRIVATE OpenMP::OpenMP_C)

# Adds sources with flags of their own. Only these files may use an instruction set, so that one
# binary runs on any CPU.
function(add_sources_with flags)
  target_sources(qcrunch_objects PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${flags}")
  string(REPLACE ";" " " noted "${ARGN}: ${flags}")
  set_property(GLOBAL APPEND_STRING PROPERTY QCRUNCH_FILE_FLAGS "${noted}. ") # for result records
endfunction()

# The baseline is fully optimised, but stays scalar. Its speed depends on where its loops fall in a
# cache line, so that must not depend on what is linked before them.
add_sources_with("-fno-tree-vectorize;-fno-tree-slp-vectorize;-falign-functions=64"
  kernels/scalar_branchless.c kernels/scalar_branchy.c kernels/scalar_sign.c kernels/rider_scalar.c)

# These GCC passes keep a second copy of each accumulator, under the intrinsics' other vector type,
# which spills the inner loops and costs up to 40%.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(intrinsics_flags -fno-tree-pre -fno-tree-ter)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  add_sources_with("-mavx2" dataset/checksum_avx2.c kernels/autovec_avx2.c)
  add_sources_with("-mavx2;${intrinsics_flags}" kernels/avx2.c kernels/avx2_sign.c kernels/rider_avx2.c)
  add_sources_with("-mavx2;-mbmi;-mbmi2;-mlzcnt;-fno-tree-slp-vectorize" formats/pair_scan_avx2.c)
  add_sources_with("-mavx512bw;${intrinsics_flags}" kernels/avx512.c)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_sources_with("${intrinsics_flags}" kernels/neon.c)
endif()

add_library(qcrunch_shared SHARED $<TARGET_OBJECTS:qcrunch_objects>)
add_library(qcrunch_static STATIC $<TARGET_OBJECTS:qcrunch_objects>)
add_library(qcrunch::qcrunch ALIAS qcrunch_shared)
add_library(qcrunch::static ALIAS qcrunch_static)
set_target_properties(qcrunch_shared PROPERTIES
  EXPORT_NAME qcrunch VERSION ${PROJECT_VERSION} SOVERSION 0)
set_target_properties(qcrunch_static PROPERTIES EXPORT_NAME static)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(qcrunch_shared PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()

# Plain library names, so that a user of the static library needs to find nothing first.
list(JOIN OpenMP_C_LIB_NAMES " -l" private_libraries)
set(private_libraries "-l${private_libraries} -lgmp -lm -l${CMAKE_DL_LIBS}")
set(private_libraries ${private_libraries} PARENT_SCOPE)
foreach(library qcrunch_shared qcrunch_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME qcrunch)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE ${OpenMP_C_LIBRARIES} ${GMP_LIBRARY} m ${CMAKE_DL_LIBS})
endforeach()

# The programs, the benchmarks and the tests also use the library's inner headers.
add_library(qcrunch_internal INTERFACE)
target_include_directories(qcrunch_internal INTERFACE .)
target_include_directories(qcrunch_internal SYSTEM INTERFACE ${GMP_INCLUDE_DIR})
target_link_libraries(qcrunch_internal INTERFACE qcrunch_static OpenMP::OpenMP_C)

set(shared_by_programs
  cli/arguments.c cli/destination.c cli/dispatch.c cli/options.c cli/progress.c cli/run_options.c)
add_library(qcrunch_cli STATIC ${shared_by_programs})
target_link_libraries(qcrunch_cli PUBLIC qcrunch_internal)

file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*.c)
list(REMOVE_ITEM commands ${shared_by_programs})
add_executable(qcrunch ${commands})
target_link_libraries(qcrunch PRIVATE qcrunch_cli)

# See wait_passively_by_default in cli/dispatch.c. It also makes the program start sooner.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT QCRUNCH_SANITIZE)
  find_file(QCRUNCH_STATIC_OPENMP libgomp.a PATHS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES}
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
endif()
if(QCRUNCH_STATIC_OPENMP)
  target_link_libraries(qcrunch PRIVATE qcrunch_static ${QCRUNCH_STATIC_OPENMP})
  target_link_options(qcrunch PRIVATE LINKER:--as-needed)
endif()

if(QCRUNCH_MPI)
  find_package(MPI QUIET COMPONENTS C)
  if(MPI_C_FOUND)
    add_executable(qcrunch-mpi mpi/main.c mpi/rows.c mpi/team.c)
    target_link_libraries(qcrunch-mpi PRIVATE qcrunch_cli MPI::MPI_C)
  else()
    message(STATUS "Leaving out qcrunch-mpi: it needs MPI (libopenmpi-dev)")
  endif()
endif()
