# The baseline is fully optimised, but stays scalar. Its speed depends on where its loops fall in a
# cache line, so that must not depend on what is linked before them.
add_sources_with("-fno-tree-vectorize;-fno-tree-slp-vectorize;-falign-functions=64"
  kernels/scalar_branchless.c kernels/scalar_branchy.c kernels/scalar_sign.c kernels/rider_scalar.c)

if(is_x86)
  add_sources_with("-mavx2" kernels/autovec_avx2.c)
  add_sources_with("-mavx2;${intrinsics_flags}" kernels/avx2.c kernels/avx2_sign.c kernels/rider_avx2.c)
  add_sources_with("-mavx512bw;${intrinsics_flags}" kernels/avx512.c)
elseif(is_arm)
  add_sources_with("${intrinsics_flags}" kernels/neon.c)
endif()
