add_library(qcrunch_internal STATIC
  check/candidate.c check/diagnose.c check/hard_cases.c check/oracle.c check/outcome.c
  check/plugin.c check/sandbox.c check/shrink.c check/verify.c
  core/affinity.c core/block.c core/buffer.c core/cases.c core/cpu.c core/error.c core/pack.c core/piece.c
  core/results.c
  core/rules.c core/source.c core/unpack.c
  dataset/checksum.c dataset/frame.c dataset/generator.c dataset/reader.c dataset/workload.c
  dataset/writer.c
  engine/inputs.c engine/pipeline.c engine/reblock.c engine/run.c engine/save.c engine/survey.c
  engine/totals.c
  formats/case_writer.c formats/csv_header.c formats/csv_reader.c formats/decimal.c
  formats/epd_reader.c formats/fields.c formats/foreign.c formats/jsonl_reader.c formats/number.c
  formats/pair_list.c formats/pair_scan.c formats/parser.c formats/result_writer.c
  formats/text_source.c formats/text_stream.c formats/txt_reader.c
  draw/pen.c draw/svg.c draw/text.c draw/view.c dataset/index.c engine/shard.c io/spool.c kernels/rider.c
  io/input.c io/output.c
  kernels/autovec.c kernels/crunch.c kernels/table.c)
target_include_directories(qcrunch_internal PUBLIC . include)
target_include_directories(qcrunch_internal SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
target_link_libraries(qcrunch_internal PUBLIC OpenMP::OpenMP_C Threads::Threads ${CMAKE_DL_LIBS})

# Adds sources with flags of their own. Only these files may use an instruction set, so that one
# binary runs on any CPU.
function(add_sources_with flags)
  target_sources(qcrunch_internal PRIVATE ${ARGN})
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
  add_sources_with("-mavx512bw;${intrinsics_flags}" kernels/avx512.c)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_sources_with("${intrinsics_flags}" kernels/neon.c)
endif()

add_library(qcrunch_arguments STATIC cli/arguments.c)
target_link_libraries(qcrunch_arguments PUBLIC qcrunch_internal)

add_executable(qcrunch
  cli/convert.c cli/destination.c cli/gen.c cli/info.c cli/kernels.c cli/main.c
  cli/options.c cli/progress.c cli/run.c cli/run_options.c cli/save.c cli/show.c cli/verify.c)
# See wait_passively_by_default in cli/main.c. It also makes the program start sooner.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT QCRUNCH_SANITIZE)
  find_file(QCRUNCH_STATIC_OPENMP libgomp.a PATHS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES}
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
endif()
target_link_libraries(qcrunch PRIVATE qcrunch_arguments)
if(QCRUNCH_STATIC_OPENMP)
  target_link_libraries(qcrunch PRIVATE ${QCRUNCH_STATIC_OPENMP})
  target_link_options(qcrunch PRIVATE LINKER:--as-needed)
endif()
install(TARGETS qcrunch)
install(DIRECTORY include/qcrunch TYPE INCLUDE)
