if(is_x86)
  add_sources_with("-mavx2" dataset/checksum_avx2.c)
endif()
