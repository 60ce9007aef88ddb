/* The one table of kernels, which drives the CLI, the tests and the benchmarks. */
#include <string.h>

#include "kernels/entry_points.h"

/* The last one that the CPU runs is the default. */
static const qc_kernel kernels[] = {
    {"scalar-branchy", "an if-chain finds each obstacle's ray", .span = qc_scalar_branchy_span,
     .rider = &qc_scalar_rider},
    {"scalar-sign", "two signs index a 3x3 table of reaches", .span = qc_scalar_sign_span,
     .rider = &qc_scalar_rider},
    {"scalar-branchless", "the same table without the branch", .span = qc_scalar_branchless_span,
     .rider = &qc_scalar_rider},
    {"autovec", "portable C that the compiler vectorises", .span = qc_autovec_span,
     .rider = &qc_scalar_rider},
    {"scalar-tuned", "tables for short cases, and a sieve in 64-bit words for long ones",
     .span = qc_scalar_tuned_span, .rider = &qc_scalar_rider},
#ifdef __x86_64__
    {"autovec-avx2", "the same source, built for AVX2", QC_AVX2, .span = qc_autovec_avx2_span,
     .rider = &qc_avx2_rider},
    {"avx2-sign", "sign, abs and min in intrinsics, on 32-bit lanes", QC_AVX2,
     .span = qc_avx2_sign_span, .rider = &qc_avx2_rider},
    {"avx2", "tuned intrinsics on 8-, 16- and 32-bit lanes", QC_AVX2, .span = qc_avx2_span,
     .tile = qc_avx2_tile, .sliced = qc_avx2_sliced, .rider = &qc_avx2_rider},
    {"avx512", "the same algorithm on 64-byte vectors", QC_AVX512, .span = qc_avx512_span,
     .tile = qc_avx512_tile, .sliced = qc_avx512_sliced, .rider = &qc_avx2_rider},
#elif defined(__aarch64__)
    {"neon", "tuned intrinsics on 8-, 16- and 32-bit lanes", .span = qc_neon_span,
     .tile = qc_neon_tile, .sliced = qc_neon_sliced, .rider = &qc_scalar_rider},
#endif
};

const qc_kernel *qc_kernel_at(size_t index) {
    return index < QC_COUNT_OF(kernels) ? &kernels[index] : NULL;
}

bool qc_kernel_runs_here(const qc_kernel *kernel) {
    return QC_CPU_HAS(kernel->needs);
}

static const qc_kernel *best_kernel(void) {
    size_t i = QC_COUNT_OF(kernels) - 1;
    while (i > 0 && !qc_kernel_runs_here(&kernels[i]))
        i--;
    return &kernels[i];
}

const qc_kernel *qc_kernel_find(const char *name, qc_error *error) {
    if (!name)
        return best_kernel();
    for (const qc_kernel *kernel = kernels; kernel < kernels + QC_COUNT_OF(kernels); kernel++) {
        if (strcmp(kernel->name, name) != 0)
            continue;
        if (qc_kernel_runs_here(kernel))
            return kernel;
        qc_error_set(error, QC_ERROR_UNSUPPORTED,
                     "kernel '%s' needs %s, which this CPU lacks; the best that it runs is '%s'",
                     name, qc_isa_name(kernel->needs), best_kernel()->name);
        return NULL;
    }
    qc_error_set(error, QC_ERROR_ARGUMENT, "unknown kernel '%.100s'; the kernels are", name);
    for (size_t i = 0; i < QC_COUNT_OF(kernels); i++)
        qc_error_append(error, "%s %s", i ? "," : "", kernels[i].name);
    return NULL;
}
