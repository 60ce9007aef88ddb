/* Very short cases of a 32-bit span would leave most lanes idle. They are transposed in registers
 * instead, into what a tile would have held. */
#ifndef QC_KERNELS_SIMD_SPAN_ACROSS_H
#define QC_KERNELS_SIMD_SPAN_ACROSS_H

#include "kernels/simd/reduction.h"

enum { LEVELS_AT_ONCE = 4 };

/* Lane i of levels[j] becomes values[offsets[i] + j]. */
QC_INLINE void load_levels(vec levels[LEVELS_AT_ONCE], const int32_t *values,
                           const int64_t *offsets) {
    vec a = vec_load_parts(values, offsets), b = vec_load_parts(values, offsets + 1);
    vec c = vec_load_parts(values, offsets + 2), d = vec_load_parts(values, offsets + 3);
    vec early_ab = vec_zip_low(a, b, 4), late_ab = vec_zip_high(a, b, 4);
    vec early_cd = vec_zip_low(c, d, 4), late_cd = vec_zip_high(c, d, 4);
    levels[0] = vec_zip_low(early_ab, early_cd, 8);
    levels[1] = vec_zip_high(early_ab, early_cd, 8);
    levels[2] = vec_zip_low(late_ab, late_cd, 8);
    levels[3] = vec_zip_high(late_ab, late_cd, 8);
}

/* Whether the loads for `depth` levels, which run on past a case's end, stay within the arrays. */
QC_INLINE bool can_load_levels(const qc_span *span, size_t depth) {
    size_t loaded = (depth + LEVELS_AT_ONCE - 1) / LEVELS_AT_ONCE * LEVELS_AT_ONCE;
    return (size_t)span->offsets[span->cases - 1] + loaded <= span->obstacles;
}

/* For whole vectors of cases. `depth` is the largest of `k`. Returns what `finish` does. */
QC_INLINE vec crunch_across(const qc_span *span, const uint32_t *k, size_t depth,
                            const qc_results *results) {
    vec illegal = vec_splat(0, 4);
#pragma GCC unroll 1
    for (size_t first = 0; first < span->cases; first += WIDE_LANES) {
        const squares queen = load_squares(span->queen_row, span->queen_col, first, 4);
        const squares flipped_queen = flip(queen, 4);
        blockers found = no_blockers();
        for (size_t top = 0; top < depth; top += LEVELS_AT_ONCE) {
            vec rows[LEVELS_AT_ONCE], cols[LEVELS_AT_ONCE];
            size_t passed = (size_t)span->offsets[first] + top * WIDE_LANES / 2;
            prefetch(span->rows, passed * 4 + PREFETCH_BYTES);
            prefetch(span->cols, passed * 4 + PREFETCH_BYTES);
            load_levels(rows, qc_lane_at(span->rows, top, 4), span->offsets + first);
            load_levels(cols, qc_lane_at(span->cols, top, 4), span->offsets + first);
            for (size_t j = 0; j < LEVELS_AT_ONCE && top + j < depth; j++) {
                vec absent =
                    vec_greater_32(vec_splat((uint32_t)(top + j + 1), 4), vec_load(k + first));
                absorb_some(&found, (squares){rows[j], cols[j]}, flipped_queen, absent, 4);
            }
        }
        vec n = vec_load(qc_lane_at(span->n, first, 4));
        illegal = vec_or(illegal, finish(&found, n, queen, results, first, 4));
    }
    return illegal;
}

#endif
