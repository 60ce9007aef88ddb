/* The GCC and Clang extensions that the sources rely on. */
#ifndef QC_BASE_COMPILER_H
#define QC_BASE_COMPILER_H

#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || __SIZEOF_SIZE_T__ != 8
#error "qcrunch computes on datasets in place, which takes a 64-bit little-endian CPU"
#endif

/* Our templates: called with a constant lane width, such a function folds to that width's code.
 * Without an optimiser nothing folds, and every copy would hold the code of every width. */
#if defined(QC_NO_FORCED_INLINING) || !defined(__OPTIMIZE__)
#define QC_INLINE static inline
#else
#define QC_INLINE static inline __attribute__((always_inline))
#endif

/* For what is big or rare, and would only add to its callers' size and compile time. */
#define QC_OUT_OF_LINE static __attribute__((noinline, unused))

/* For a plain loop that runs once a case outside the kernels: the loader picks the widest build of
 * the function that the CPU runs. It must count no bits: the compiler takes POPCNT for granted
 * beside AVX2, but the loader does not check for it. See QC_WITH_AVX2 in base/cpu_features.h. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(QC_NO_TARGET_CLONES)
#define QC_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define QC_VECTORISED
#endif

/* `omp simd` is only a hint here, which Clang cannot follow under a sanitizer. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

#define QC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define QC_PRINTF(format_at, rest_at) __attribute__((format(printf, format_at, rest_at)))
#define QC_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define QC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define QC_MAX(a, b) ((a) > (b) ? (a) : (b))

__extension__ typedef unsigned __int128 qc_uint128;

/* The compiler must hold the value in a register here, and may assume nothing about it. */
QC_INLINE uint64_t qc_opaque(uint64_t value) {
    __asm__("" : "+r"(value));
    return value;
}

#endif
