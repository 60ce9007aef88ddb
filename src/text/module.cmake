if(is_x86)
  add_sources_with("-mavx2" text/scanner_avx2.c)
endif()
