# Where the CPU has AVX-512, `kernels` tests the real thing too.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
if(SIMDE_INCLUDE_DIR AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT QCRUNCH_SANITIZE)
  add_c_test(kernels_avx512 test_kernels.c avx512_emulated.c)
  set_source_files_properties(avx512_emulated.c PROPERTIES COMPILE_OPTIONS "-O1;-fno-inline;-Wno-psabi")
  set_tests_properties(kernels_avx512 PROPERTIES ENVIRONMENT QCRUNCH_EXPECT_KERNEL=avx512)
endif()
