add_library(qcrunch_internal STATIC
  check/oracle.c
  core/block.c core/buffer.c core/cases.c core/cpu.c core/error.c core/pack.c core/results.c
  core/rules.c core/source.c core/unpack.c
  dataset/checksum.c dataset/frame.c dataset/generator.c dataset/reader.c dataset/workload.c
  dataset/writer.c
  engine/inputs.c engine/pipeline.c engine/reblock.c engine/run.c engine/save.c engine/survey.c
  engine/totals.c
  formats/decimal.c formats/text_stream.c formats/txt_reader.c formats/txt_writer.c
  io/input.c io/output.c
  kernels/autovec.c kernels/crunch.c kernels/table.c)
target_include_directories(qcrunch_internal PUBLIC . include)
target_include_directories(qcrunch_internal SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
target_link_libraries(qcrunch_internal PUBLIC OpenMP::OpenMP_C Threads::Threads)

# Adds sources with flags of their own. Only these files may use an instruction set, so that one
# binary runs on any CPU.
function(add_sources_with flags)
  target_sources(qcrunch_internal PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${flags}")
endfunction()

# The baseline is fully optimised, but stays scalar.
add_sources_with("-fno-tree-vectorize;-fno-tree-slp-vectorize"
  kernels/scalar_branchless.c kernels/scalar_branchy.c kernels/scalar_sign.c)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  add_sources_with("-mavx2"
    dataset/checksum_avx2.c kernels/autovec_avx2.c kernels/avx2.c kernels/avx2_sign.c)
endif()

add_executable(qcrunch
  cli/arguments.c cli/convert.c cli/destination.c cli/gen.c cli/info.c cli/kernels.c cli/main.c
  cli/options.c cli/progress.c cli/run.c cli/save.c)
target_link_libraries(qcrunch PRIVATE qcrunch_internal)
install(TARGETS qcrunch)
