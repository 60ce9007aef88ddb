if(is_x86)
  add_sources_with("-mavx2;-mbmi;-mbmi2;-mlzcnt;-fno-tree-slp-vectorize" formats/pair_scan_avx2.c)
endif()
