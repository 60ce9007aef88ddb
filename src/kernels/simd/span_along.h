/* Long cases of a span: the lanes share out one case's obstacles. Cases are taken one for each
 * lane at a time, so that their horizontal minima become one transposition and end in the same
 * epilogue as a tile. Lanes of `stored` bytes are computed on at `width`, which may be narrower. */
#ifndef QC_KERNELS_SIMD_SPAN_ALONG_H
#define QC_KERNELS_SIMD_SPAN_ALONG_H

#include <string.h>

#include "kernels/simd/reduction.h"

/* The two halves of a very long case are read side by side: a core pulls four streams from memory
 * faster than two. Its own prefetchers then do most of the work, and ours must stay behind them. */
enum { SPLIT_BYTES = 16384, SPLIT_PREFETCH_BYTES = 512 };

/* Loads at lane `at` of an array of `length`. Lanes past its end hold the value 1, so a missing
 * case is a queen alone on a 1x1 board. */
QC_INLINE vec load_within(const void *lanes, size_t at, size_t length, size_t stored,
                          size_t width) {
    const void *from = qc_lane_at(lanes, at, stored);
    uint8_t padded[4][VEC_BYTES];
    if (QC_UNLIKELY(at + VEC_BYTES / width > length)) {
        for (size_t i = 0; i < stored / width; i++)
            vec_store(padded[i], vec_splat(qc_lane_origin(stored), stored));
        from = memcpy(padded, from, (length - at) * stored);
    }
    return load_as(from, stored, width);
}

/* A mask of the lanes from `count` on. */
QC_INLINE vec lanes_from(size_t count, size_t width) {
    static const _Alignas(128)
        int64_t window[16] = {0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1, -1};
    return vec_load((const uint8_t *)window + sizeof window / 2 - count * width);
}

QC_INLINE vec splat_lane(const void *lanes, size_t i, size_t stored, size_t width) {
    return vec_splat(qc_lane_from_zero(lanes, i, stored) + qc_lane_origin(width), width);
}

QC_INLINE void prefetch_obstacles(const qc_span *span, size_t at, size_t distance, size_t stored,
                                  size_t width) {
    for (size_t line = 0; line < VEC_BYTES / width * stored; line += QC_ALIGNMENT) {
        prefetch(span->rows, at * stored + line + distance);
        prefetch(span->cols, at * stored + line + distance);
    }
}

QC_INLINE squares load_obstacles(const qc_span *span, size_t at, size_t stored, size_t width) {
    return (squares){load_as(qc_lane_at(span->rows, at, stored), stored, width),
                     load_as(qc_lane_at(span->cols, at, stored), stored, width)};
}

QC_INLINE blockers scan_case(const qc_span *span, size_t i, size_t stored, size_t width) {
    const size_t lanes = VEC_BYTES / width, end = (size_t)span->offsets[i + 1];
    const squares queen = {splat_lane(span->queen_row, i, stored, width),
                           splat_lane(span->queen_col, i, stored, width)};
    const squares flipped_queen = flip(queen, width);
    blockers found = no_blockers();

    size_t at = (size_t)span->offsets[i];
    if ((end - at) * stored >= SPLIT_BYTES) {
        const size_t half = (end - at) / (2 * lanes) * lanes;
        for (const size_t middle = at + half; at < middle; at += lanes) {
            prefetch_obstacles(span, at, SPLIT_PREFETCH_BYTES, stored, width);
            absorb(&found, load_obstacles(span, at, stored, width), flipped_queen, width);
            prefetch_obstacles(span, at + half, SPLIT_PREFETCH_BYTES, stored, width);
            absorb(&found, load_obstacles(span, at + half, stored, width), flipped_queen, width);
        }
        at += half;
    }
    for (; at + lanes < end; at += lanes) {
        prefetch_obstacles(span, at, PREFETCH_BYTES, stored, width);
        absorb(&found, load_obstacles(span, at, stored, width), flipped_queen, width);
    }
    /* The last vector runs on into the next case, whose lanes are masked. */
    prefetch_obstacles(span, at, PREFETCH_BYTES, stored, width);
    squares tail = {load_within(span->rows, at, span->obstacles, stored, width),
                    load_within(span->cols, at, span->obstacles, stored, width)};
    absorb_some(&found, tail, flipped_queen, lanes_from(end - at, width), width);
    return found;
}

/* Halves a's and b's lanes by keeping the nearer of each two, and interleaves what is left. */
QC_INLINE vec fold_pair(vec a, vec b, bool behind, size_t size, size_t width) {
    vec low = vec_zip_low(a, b, size), high = vec_zip_high(a, b, size);
    return behind ? vec_max_signed(low, high, width) : vec_min_signed(low, high, width);
}

QC_INLINE void merge(blockers *into, const blockers *a, const blockers *b, size_t size,
                     size_t width) {
#pragma GCC unroll 8
    for (size_t ray = 0; ray < QC_RAYS; ray++)
        into->nearest[ray] = fold_pair(a->nearest[ray], b->nearest[ray], ray >= LINES, size, width);
    into->highest = vec_max_unsigned(vec_zip_low(a->highest, b->highest, size),
                                     vec_zip_high(a->highest, b->highest, size), width);
}

/* Reduces each group[i] across its lanes, into lane i of group[0]. */
QC_INLINE void fold(blockers *group, size_t width) {
#pragma GCC unroll 6
    for (size_t step = 0; step < 6; step++) {
        const size_t size = width << step;
        const size_t pairs = VEC_BYTES / (2 * size);
#pragma GCC unroll 1
        for (size_t i = 0; i < pairs; i++)
            merge(&group[i], &group[2 * i], &group[2 * i + 1], size, width);
    }
}

/* Stores results up to a whole vector's worth past the last case. Returns what `finish` does. */
QC_INLINE vec crunch_along(const qc_span *span, const qc_results *results, size_t stored,
                           size_t width) {
    const size_t lanes = VEC_BYTES / width;
    vec illegal = vec_splat(0, width);
    for (size_t first = 0; first < span->cases; first += lanes) {
        blockers group[VEC_BYTES];
        const size_t cases = QC_MIN(span->cases - first, lanes);
        size_t i = 0;
#pragma GCC unroll 1
        for (; i < cases; i++)
            group[i] = scan_case(span, first + i, stored, width);
        for (; i < lanes; i++)
            group[i] = no_blockers();
        fold(group, width);

        squares queen = {load_within(span->queen_row, first, span->cases, stored, width),
                         load_within(span->queen_col, first, span->cases, stored, width)};
        vec n = load_within(span->n, first, span->cases, stored, width);
        illegal = vec_or(illegal, finish(&group[0], n, queen, results, first, width));
    }
    return illegal;
}

#endif
