/* Short cases of a 32-bit span would leave most lanes idle. They are narrowed and transposed in
 * registers instead, into what a tile would have held. */
#ifndef QC_KERNELS_SIMD_SPAN_ACROSS_H
#define QC_KERNELS_SIMD_SPAN_ACROSS_H

#include "kernels/simd/reduction.h"

/* One load takes this many obstacles of a case. */
enum { LEVELS_AT_ONCE = WIDE_LANES };

/* The 32-bit lane j holds values[offsets[i] + j] for the first 4 / width cases, as stored in lanes
 * of `width`. Clamping keeps a value that is off the board off it. */
QC_INLINE vec load_neighbours(const int32_t *values, const int64_t *offsets, size_t width) {
    vec lanes = vec_load(values + offsets[0]);
    if (width == 4)
        return lanes;
    lanes = vec_pack(lanes, vec_load(values + offsets[1]), 2);
    if (width == 1)
        lanes = vec_pack(
            lanes, vec_pack(vec_load(values + offsets[2]), vec_load(values + offsets[3]), 2), 1);
    return vec_interleave_runs(lanes, width);
}

/* Transposes 32-bit lanes within each part of four vectors. */
QC_INLINE void transpose_parts(vec *to, const vec *from) {
    vec early_ab = vec_zip_low(from[0], from[1], 4), late_ab = vec_zip_high(from[0], from[1], 4);
    vec early_cd = vec_zip_low(from[2], from[3], 4), late_cd = vec_zip_high(from[2], from[3], 4);
    to[0] = vec_zip_low(early_ab, early_cd, 8);
    to[1] = vec_zip_high(early_ab, early_cd, 8);
    to[2] = vec_zip_low(late_ab, late_cd, 8);
    to[3] = vec_zip_high(late_ab, late_cd, 8);
}

/* Lane i of levels[j] becomes values[offsets[i] + j], for each j below `wanted`. */
QC_INLINE void load_levels(vec levels[LEVELS_AT_ONCE], const int32_t *values,
                           const int64_t *offsets, size_t wanted, size_t width) {
    vec square[LEVELS_AT_ONCE];
#pragma GCC unroll 16
    for (size_t i = 0; i < LEVELS_AT_ONCE; i++)
        square[i] = load_neighbours(values, offsets + i * 4 / width, width);
#pragma GCC unroll 2
    for (size_t apart = LEVELS_AT_ONCE / 2; apart >= 4; apart /= 2) {
#pragma GCC unroll 16
        for (size_t i = 0; i < LEVELS_AT_ONCE; i++) {
            if (i & apart)
                continue;
            const vec a = square[i], b = square[i + apart];
            square[i] = vec_zip_low(a, b, 4 * apart);
            square[i + apart] = vec_zip_high(a, b, 4 * apart);
        }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < LEVELS_AT_ONCE; i += 4) {
        transpose_parts(levels + i, square + i);
        if (i + 4 >= wanted)
            break;
    }
}

/* Whether the loads for `depth` levels, which run on past a case's end, stay within the arrays. */
QC_INLINE bool can_load_levels(const qc_span *span, size_t depth) {
    size_t loaded = (depth + LEVELS_AT_ONCE - 1) / LEVELS_AT_ONCE * LEVELS_AT_ONCE;
    return (size_t)span->offsets[span->cases - 1] + loaded <= span->obstacles;
}

/* One vector of cases, from `first`. `k` is -1 in the lanes to leave out, and at most `depth`.
 * Returns what `finish` does. */
QC_INLINE vec crunch_across(const qc_span *span, size_t first, vec k, size_t depth,
                            const qc_results *results, size_t width) {
    const int64_t *offsets = span->offsets + first;
    const squares queen = {load_as(qc_lane_at(span->queen_row, first, 4), 4, width),
                           load_as(qc_lane_at(span->queen_col, first, 4), 4, width)};
    const squares flipped_queen = flip(queen, width);
    const vec one = vec_splat(1, width), from_one = vec_splat(width < 4, width);
    const vec_mask is_taken = mask_greater(k, vec_splat(UINT32_MAX, 4), width);
    blockers found = no_blockers();

    /* These loads jump about, so the next cases' obstacles are prefetched in order meanwhile. */
    const size_t end = (size_t)offsets[VEC_BYTES / width], bytes = 4 * (end - (size_t)offsets[0]);
    const size_t lines_a_level =
        QC_MIN(bytes / QC_ALIGNMENT / (depth + !depth) + 1, 4 / width + 0U);
    size_t ahead = 4 * (size_t)offsets[0] + QC_MAX(bytes, (size_t)PREFETCH_BYTES);

    for (size_t top = 0; top < depth; top += LEVELS_AT_ONCE) {
        const size_t wanted = QC_MIN(depth - top, (size_t)LEVELS_AT_ONCE);
        vec levels[2][LEVELS_AT_ONCE];
#pragma GCC unroll 1
        for (size_t axis = 0; axis < 2; axis++)
            load_levels(levels[axis], qc_lane_at(axis ? span->cols : span->rows, top, 4), offsets,
                        wanted, width);
#pragma GCC unroll 1
        for (size_t j = 0; j < wanted; j++) {
#pragma GCC unroll 1
            for (size_t line = 0; line < lines_a_level; line++, ahead += QC_ALIGNMENT) {
                prefetch(span->rows, ahead);
                prefetch(span->cols, ahead);
            }
            const squares obstacle = {vec_sub(levels[0][j], from_one, width),
                                      vec_sub(levels[1][j], from_one, width)};
            absorb_some(&found, obstacle, flipped_queen,
                        mask_greater(k, vec_splat(0, width), width), width);
            k = vec_sub(k, one, width);
        }
    }
    vec n = load_as(qc_lane_at(span->n, first, 4), 4, width);
    return vec_keep(finish(&found, n, queen, results, first, width), is_taken, width);
}

#endif
