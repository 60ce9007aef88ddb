/* Short cases of a 32-bit span would leave most lanes idle. Their obstacles are narrowed into L1
 * instead, and transposed in registers from there, into what a tile would have held. */
#ifndef QC_KERNELS_SIMD_SPAN_ACROSS_H
#define QC_KERNELS_SIMD_SPAN_ACROSS_H

#include "kernels/simd/reduction.h"

enum { GROUP_CASES = VEC_BYTES, PART_BYTES = 16, NARROWED_BYTES = 384 * GROUP_CASES };

/* A group of cases on its way across. */
typedef struct short_cases {
    /* Each obstacle's row and then its column. A load may run on past a case's end. */
    _Alignas(VEC_BYTES) uint8_t pairs[NARROWED_BYTES];
    uint32_t start[GROUP_CASES];      /* of each case in `pairs` */
    uint32_t k_from_one[GROUP_CASES]; /* k + 1, or 0 for a case that is left out or missing */
    size_t depth;                     /* the largest of those k */
} short_cases;

/* How much of `pairs` may be written or read. */
QC_INLINE size_t narrowed_bytes(size_t obstacles, size_t depth, size_t width) {
    return 2 * width * (obstacles + depth) + 2 * VEC_BYTES;
}

QC_INLINE void store_pairs(uint8_t *to, vec rows, vec cols, size_t width) {
    rows = vec_deal(rows, 2); /* one zip takes runs of 8 bytes */
    cols = vec_deal(cols, 2);
    vec_store(to, vec_zip_low(rows, cols, width));
    vec_store(to + VEC_BYTES, vec_zip_high(rows, cols, width));
}

/* What lies past the last pair stays uninitialised: it reaches only lanes that are masked off. */
QC_INLINE void narrow_obstacles(uint8_t *pairs, const qc_span *group, size_t width) {
    const size_t lanes = VEC_BYTES / width, end = (size_t)group->offsets[group->cases];
    const int32_t *rows = group->rows, *cols = group->cols;
    const size_t readable = group->obstacles;
    size_t at = (size_t)group->offsets[0];
    for (; at < end && at + lanes <= readable; at += lanes, pairs += 2 * VEC_BYTES)
        store_pairs(pairs, load_as(rows + at, 4, width), load_as(cols + at, 4, width), width);
    if (at < end)
        store_pairs(pairs, load_within(rows, at, readable, 4, width),
                    load_within(cols, at, readable, 4, width), width);
}

/* Lane i of values[j] becomes value j of the part at pairs + start[i]. */
QC_INLINE void load_transposed(vec values[PART_BYTES], const uint8_t *pairs, const uint32_t *start,
                               size_t width) {
    const size_t side = PART_BYTES / width;
#pragma GCC unroll 16
    for (size_t i = 0; i < side; i++)
        values[i] = vec_load_parts(pairs, start + i, side);
#pragma GCC unroll 4
    for (size_t done = 1; done < side; done *= 2) {
        vec zipped[PART_BYTES];
#pragma GCC unroll 8
        for (size_t i = 0; i < side / 2; i++) {
            zipped[2 * i] = vec_zip_low(values[i], values[i + side / 2], width);
            zipped[2 * i + 1] = vec_zip_high(values[i], values[i + side / 2], width);
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < side; i++)
            values[i] = zipped[i];
    }
}

/* Keeps memory busy with the next group's obstacles while this one's are computed on. */
typedef struct prefetcher {
    const void *rows, *cols;
    size_t ahead, lines_a_level;
} prefetcher;

QC_INLINE prefetcher start_prefetching(const qc_span *group, size_t depth, size_t width) {
    const uint32_t bytes = 4 * (uint32_t)(group->offsets[group->cases] - group->offsets[0]);
    const uint32_t levels = (uint32_t)(width * QC_MAX(depth, (size_t)1));
    return (prefetcher){group->rows, group->cols,
                        4 * (size_t)group->offsets[0] + QC_MAX(bytes, (uint32_t)PREFETCH_BYTES),
                        (bytes / QC_ALIGNMENT + levels - 1) / levels};
}

QC_INLINE void prefetch_some(prefetcher *next) {
#pragma GCC unroll 1
    for (size_t line = 0; line < next->lines_a_level; line++, next->ahead += QC_ALIGNMENT) {
        qc_prefetch(next->rows, next->ahead);
        qc_prefetch(next->cols, next->ahead);
    }
}

/* One vector of cases, from `first`. Returns what `finish` does. */
QC_INLINE vec crunch_across(const qc_span *group, const short_cases *narrowed, size_t first,
                            prefetcher *next, const qc_results *results, size_t width) {
    const size_t levels_at_once = PART_BYTES / (2 * width), depth = narrowed->depth;
    const squares queen = {load_within(group->queen_row, first, group->cases, 4, width),
                           load_within(group->queen_col, first, group->cases, 4, width)};
    const vec n = load_within(group->n, first, group->cases, 4, width);
    const squares flipped_queen = flip(queen, width);
    vec left = from_zero(load_as(narrowed->k_from_one + first, 4, width), width);
    const vec_mask is_taken = mask_greater(left, vec_splat(UINT32_MAX, 4), width);
    blockers found = no_blockers();

    for (size_t top = 0; top < depth; top += levels_at_once) {
        vec values[PART_BYTES];
        load_transposed(values, narrowed->pairs + 2 * width * top, narrowed->start + first, width);
#pragma GCC unroll 1
        for (size_t j = 0; j < QC_MIN(depth - top, levels_at_once); j++) {
            prefetch_some(next);
            absorb_some(&found, (squares){values[2 * j], values[2 * j + 1]}, flipped_queen,
                        mask_greater(left, vec_splat(0, width), width), width);
            left = vec_sub(left, vec_splat(1, width), width);
        }
    }
    return vec_keep(finish(&found, n, queen, results, first, width), is_taken, width);
}

#endif
