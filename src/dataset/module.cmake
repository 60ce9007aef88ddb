if(is_x86)
  add_sources_with("-mavx2" dataset/checksum_avx2.c)
  add_sources_with("-mavx512f" dataset/checksum_avx512.c)
endif()
