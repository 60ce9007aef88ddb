/* Any rider, eight obstacles at a time. It is the queen's reduction with another test for being on
 * a line. */
#include "kernels/simd/layer_avx2.h"

#include "kernels/rider_loop.h"
#include "kernels/simd/span_along.h"

/* On a small board an offset fits 16 bits, so one multiply-add of (right, up) by (b, -a) is the
 * whole cross product. */
QC_INLINE vec on_line_small(vec up, vec right, int32_t col_step, int32_t row_step) {
    vec offsets = _mm256_blend_epi16(right, _mm256_slli_epi32(up, 16), 0xAA);
    vec normal = vec_splat((uint32_t)-col_step << 16 | (uint16_t)row_step, 4);
    return vec_equal(_mm256_madd_epi16(offsets, normal), vec_splat(0, 4), 4);
}

/* On a big one the cross product takes 36 bits. It is zero exactly if its low 32 bits are and it
 * is small, and floats, which are off by 2^13 at worst, can tell that much. */
QC_INLINE vec on_line_big(vec up, vec right, int32_t col_step, int32_t row_step) {
    vec low_bits_agree = vec_equal(_mm256_mullo_epi32(right, _mm256_set1_epi32(row_step)),
                                   _mm256_mullo_epi32(up, _mm256_set1_epi32(col_step)), 4);
    __m256 roughly =
        _mm256_sub_ps(_mm256_mul_ps(_mm256_cvtepi32_ps(right), _mm256_set1_ps((float)row_step)),
                      _mm256_mul_ps(_mm256_cvtepi32_ps(up), _mm256_set1_ps((float)col_step)));
    __m256 is_small =
        _mm256_cmp_ps(_mm256_mul_ps(roughly, roughly), _mm256_set1_ps(0x1p60F), _CMP_LT_OQ);
    return vec_and(low_bits_agree, _mm256_castps_si256(is_small));
}

QC_INLINE void absorb_rider(blockers *found, const qc_rider_pass *pass, const rider_case *c,
                            squares obstacle, vec absent, bool is_small) {
    vec up = vec_sub(obstacle.row, vec_splat((uint32_t)c->row, 4), 4);
    vec right = vec_sub(obstacle.col, vec_splat((uint32_t)c->col, 4), 4);
    found->highest =
        vec_max_unsigned(found->highest, vec_without(higher_coordinate(obstacle, 4), absent), 4);
#pragma GCC unroll 4
    for (size_t line = 0; line < QC_LINES_A_PASS; line++) {
        /* Rays run clockwise from north, so only the first line can be a column. */
        vec offset = line == 0 && pass->col[0] == 0 ? up : right;
        vec on_line = is_small ? on_line_small(up, right, pass->col[line], pass->row[line])
                               : on_line_big(up, right, pass->col[line], pass->row[line]);
        block_line(found, line, vec_and(vec_without(vec_xor(offset, sign_bit(4)), absent), on_line),
                   4);
    }
}

/* Lane i of the result is the nearest blocker of ray i. */
QC_INLINE vec fold_rays(const blockers *found) {
    vec sides[2];
#pragma GCC unroll 2
    for (size_t side = 0; side < 2; side++) {
        const vec *rays = found->nearest + side * LINES;
        vec ab = fold_pair(rays[0], rays[1], side, 4, 4),
            cd = fold_pair(rays[2], rays[3], side, 4, 4);
        sides[side] = fold_pair(ab, cd, side, 8, 4);
    }
    /* Complemented, the offsets behind sort like those ahead, less one. */
    return fold_pair(sides[0], vec_xor(sides[1], vec_splat(UINT32_MAX, 4)), false, 16, 4);
}

/* Eight lanes as 32-bit values that count from 1. */
QC_INLINE vec load_wide(const void *lanes, size_t at, size_t length, size_t width) {
    vec stored = load_within(lanes, at, length, width, width);
    if (width == 4)
        return stored;
    __m128i low = _mm256_castsi256_si128(stored);
    return vec_add(width == 1 ? _mm256_cvtepu8_epi32(low) : _mm256_cvtepu16_epi32(low),
                   vec_splat(1, 4), 4);
}

QC_INLINE squares load_eight(const rider_case *c, size_t at, size_t length, size_t width) {
    prefetch(c->rows, at * width + PREFETCH_BYTES);
    prefetch(c->cols, at * width + PREFETCH_BYTES);
    return (squares){load_wide(c->rows, at, length, width), load_wide(c->cols, at, length, width)};
}

QC_INLINE bool scan(const qc_rider_pass *pass, const rider_case *c, int32_t between[QC_RAYS_A_PASS],
                    bool is_small, size_t width) {
    blockers found = no_blockers();
    size_t at = 0;
    for (; at + WIDE_LANES < c->k; at += WIDE_LANES) {
        squares obstacle = load_eight(c, at, width == 4 ? SIZE_MAX : c->readable, width);
        absorb_rider(&found, pass, c, obstacle, vec_splat(0, 4), is_small);
    }
    absorb_rider(&found, pass, c, load_eight(c, at, c->readable, width), lanes_from(c->k - at, 4),
                 is_small);

    vec offsets = vec_xor(fold_rays(&found), sign_bit(4));
    vec free = vec_sub(offsets, _mm256_setr_epi32(1, 1, 1, 1, 0, 0, 0, 0), 4);
    vec_store(between, free);
    vec last = vec_splat((uint32_t)c->n - 1, 4);
    vec off_board = vec_xor(vec_max_unsigned(found.highest, last, 4), last);
    return vec_is_zero(vec_or(off_board, vec_and(free, sign_bit(4)))); /* -1 is on the piece */
}

QC_INLINE bool find_blockers(const qc_rider_pass *pass, const rider_case *c,
                             int32_t between[QC_RAYS_A_PASS], size_t width) {
    return c->n <= (int32_t)qc_lane_max_n(2) ? scan(pass, c, between, true, width)
                                             : scan(pass, c, between, false, width);
}

bool qc_avx2_rider(const qc_rider *rider, const qc_span *span, const qc_results *results) {
    return QC_WITH_WIDTH(span->width, crunch_rider, rider, span, results);
}
