/* The vector operations that the shared bodies need, in AVX2. `width` is the size of a lane in
 * bytes and always a constant, so each function folds to an instruction or a few. */
#ifndef QC_KERNELS_SIMD_LAYER_AVX2_H
#define QC_KERNELS_SIMD_LAYER_AVX2_H

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/compiler.h"

typedef __m256i vec;
enum { VEC_BYTES = 32 };

#define BY_WIDTH(operation, ...)                                                                   \
    (width == 1   ? operation##8(__VA_ARGS__)                                                      \
     : width == 2 ? operation##16(__VA_ARGS__)                                                     \
                  : operation##32(__VA_ARGS__))

QC_INLINE vec vec_load(const void *from) {
    return _mm256_loadu_si256(from);
}

QC_INLINE void vec_store(void *to, vec a) {
    _mm256_storeu_si256(to, a);
}

QC_INLINE vec vec_splat(uint32_t value, size_t width) {
    return width == 1   ? _mm256_set1_epi8((char)value)
           : width == 2 ? _mm256_set1_epi16((short)value)
                        : _mm256_set1_epi32((int)value);
}

QC_INLINE vec vec_and(vec a, vec b) {
    return _mm256_and_si256(a, b);
}

QC_INLINE vec vec_or(vec a, vec b) {
    return _mm256_or_si256(a, b);
}

QC_INLINE vec vec_xor(vec a, vec b) {
    return _mm256_xor_si256(a, b);
}

/* a, with the lanes of `mask` zeroed. */
QC_INLINE vec vec_without(vec a, vec mask) {
    return _mm256_andnot_si256(mask, a);
}

QC_INLINE bool vec_is_zero(vec a) {
    return _mm256_testz_si256(a, a);
}

QC_INLINE vec vec_add(vec a, vec b, size_t width) {
    return BY_WIDTH(_mm256_add_epi, a, b);
}

QC_INLINE vec vec_sub(vec a, vec b, size_t width) {
    return BY_WIDTH(_mm256_sub_epi, a, b);
}

/* All ones in the lanes that are equal. */
QC_INLINE vec vec_equal(vec a, vec b, size_t width) {
    return BY_WIDTH(_mm256_cmpeq_epi, a, b);
}

/* `value` in the lanes where a equals b, else zero. */
QC_INLINE vec vec_where_equal(vec value, vec a, vec b, size_t width) {
    return vec_and(value, vec_equal(a, b, width));
}

QC_INLINE vec vec_min_signed(vec a, vec b, size_t width) {
    return BY_WIDTH(_mm256_min_epi, a, b);
}

QC_INLINE vec vec_max_signed(vec a, vec b, size_t width) {
    return BY_WIDTH(_mm256_max_epi, a, b);
}

QC_INLINE vec vec_min_unsigned(vec a, vec b, size_t width) {
    return BY_WIDTH(_mm256_min_epu, a, b);
}

QC_INLINE vec vec_max_unsigned(vec a, vec b, size_t width) {
    return BY_WIDTH(_mm256_max_epu, a, b);
}

/* How many lanes of a comparison's result are set. */
QC_INLINE size_t vec_count_set(vec mask, size_t width) {
    return (size_t)__builtin_popcount((unsigned)_mm256_movemask_epi8(mask)) / width;
}

/* Both alternate pieces of `size` bytes from a and from b. Between them they hold every piece. */
QC_INLINE vec vec_zip_low(vec a, vec b, size_t size) {
    const size_t width = size;
    return size == 16  ? _mm256_inserti128_si256(a, _mm256_castsi256_si128(b), 1)
           : size == 8 ? _mm256_unpacklo_epi64(a, b)
                       : BY_WIDTH(_mm256_unpacklo_epi, a, b);
}

QC_INLINE vec vec_zip_high(vec a, vec b, size_t size) {
    const size_t width = size;
    return size == 16  ? _mm256_permute2x128_si256(a, b, 0x31)
           : size == 8 ? _mm256_unpackhi_epi64(a, b)
                       : BY_WIDTH(_mm256_unpackhi_epi, a, b);
}

/* Stores a + b, lane by lane, as 32-bit values. */
QC_INLINE void vec_store_sums(uint32_t *to, vec a, vec b, size_t width) {
    const vec zero = _mm256_setzero_si256();
    if (width == 4) {
        vec_store(to, vec_add(a, b, 4));
        return;
    }
    /* Unpacking works within each 128-bit half, so first deal the lanes out to the halves. */
    const vec deal = width == 1 ? _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7)
                                : _mm256_setr_epi32(0, 1, 4, 5, 2, 3, 6, 7);
    a = _mm256_permutevar8x32_epi32(a, deal);
    b = _mm256_permutevar8x32_epi32(b, deal);
    vec low = vec_add(vec_zip_low(a, zero, width), vec_zip_low(b, zero, width), 2 * width);
    vec high = vec_add(vec_zip_high(a, zero, width), vec_zip_high(b, zero, width), 2 * width);
    if (width == 1) {
        vec_store(to, vec_zip_low(low, zero, 2));
        vec_store(to + 8, vec_zip_high(low, zero, 2));
        vec_store(to + 16, vec_zip_low(high, zero, 2));
        vec_store(to + 24, vec_zip_high(high, zero, 2));
    } else {
        vec_store(to, low);
        vec_store(to + 8, high);
    }
}

#endif
