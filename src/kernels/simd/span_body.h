/* Long cases: the lanes share out one case's obstacles. Cases are taken in groups of one for each
 * lane, so that their horizontal minima become one transposition and end in the tile's epilogue. */
#ifndef QC_KERNELS_SIMD_SPAN_BODY_H
#define QC_KERNELS_SIMD_SPAN_BODY_H

#include <string.h>

#include "kernels/simd/reduction.h"

/* Loads `count` lanes where a whole vector would run off the array. */
QC_INLINE vec load_partial(const void *from, size_t count, vec filler, size_t width) {
    uint8_t lanes[VEC_BYTES];
    vec_store(lanes, filler);
    memcpy(lanes, from, count * width);
    return vec_load(lanes);
}

/* Loads at lane `at` of an array of `length`. Lanes past its end hold the value 1, so a missing
 * case is a queen alone on a 1x1 board. */
QC_INLINE vec load_within(const void *lanes, size_t at, size_t length, size_t width) {
    const void *from = qc_lane_at(lanes, at, width);
    if (QC_UNLIKELY(at + VEC_BYTES / width > length))
        return load_partial(from, length - at, vec_splat(qc_lane_origin(width), width), width);
    return vec_load(from);
}

/* A mask of the lanes from `count` on. */
QC_INLINE vec lanes_from(size_t count, size_t width) {
    static const _Alignas(128) int64_t window[16] = {0,  0,  0,  0,  0,  0,  0,  0,
                                                     -1, -1, -1, -1, -1, -1, -1, -1};
    return vec_load((const uint8_t *)window + sizeof window / 2 - count * width);
}

QC_INLINE blockers scan_case(const qc_span *span, size_t i, size_t width) {
    const size_t lanes = VEC_BYTES / width, end = (size_t)span->offsets[i + 1];
    const squares queen = {vec_splat(qc_lane_stored(span->queen_row, i, width), width),
                           vec_splat(qc_lane_stored(span->queen_col, i, width), width)};
    const squares flipped_queen = flip(queen, width);
    blockers found = no_blockers();

    size_t at = (size_t)span->offsets[i];
    for (;; at += lanes) {
        const void *rows = qc_lane_at(span->rows, at, width);
        const void *cols = qc_lane_at(span->cols, at, width);
        prefetch(rows, PREFETCH_BYTES);
        prefetch(cols, PREFETCH_BYTES);
        if (at + lanes >= end)
            break;
        absorb(&found, (squares){vec_load(rows), vec_load(cols)}, flipped_queen, width);
    }
    /* The last vector runs on into the next case, whose lanes are masked. */
    squares tail = {load_within(span->rows, at, span->obstacles, width),
                    load_within(span->cols, at, span->obstacles, width)};
    absorb_some(&found, tail, flipped_queen, lanes_from(end - at, width), width);
    return found;
}

/* Halves a's and b's lanes by combining them in pairs, and interleaves what is left. */
QC_INLINE void merge(blockers *into, const blockers *a, const blockers *b, size_t size,
                     size_t width) {
#pragma GCC unroll 8
    for (size_t ray = 0; ray < QC_RAYS; ray++) {
        vec low = vec_zip_low(a->nearest[ray], b->nearest[ray], size);
        vec high = vec_zip_high(a->nearest[ray], b->nearest[ray], size);
        into->nearest[ray] =
            ray < LINES ? vec_min_signed(low, high, width) : vec_max_signed(low, high, width);
    }
    into->highest = vec_max_unsigned(vec_zip_low(a->highest, b->highest, size),
                                     vec_zip_high(a->highest, b->highest, size), width);
}

/* Reduces each group[i] across its lanes, into lane i of group[0]. */
QC_INLINE void fold(blockers *group, size_t width) {
#pragma GCC unroll 6
    for (size_t step = 0; step < 6; step++) {
        const size_t size = width << step;
#pragma GCC unroll 1
        for (size_t i = 0; i < VEC_BYTES / (2 * size); i++)
            merge(&group[i], &group[2 * i], &group[2 * i + 1], size, width);
    }
}

/* Fills a whole vector's worth of results, however few cases are left. */
QC_INLINE vec crunch_group(const qc_span *span, size_t first, const qc_results *results,
                           size_t width) {
    const size_t lanes = VEC_BYTES / width, cases = QC_MIN(span->cases - first, lanes);
    blockers group[VEC_BYTES];
#pragma GCC unroll 1
    for (size_t i = 0; i < cases; i++)
        group[i] = scan_case(span, first + i, width);
    for (size_t i = cases; i < lanes; i++)
        group[i] = no_blockers();
    fold(group, width);

    squares queen = {load_within(span->queen_row, first, span->cases, width),
                     load_within(span->queen_col, first, span->cases, width)};
    vec n = load_within(span->n, first, span->cases, width);
    return finish(&group[0], n, queen, results, 0, width);
}

QC_INLINE bool crunch_span(const qc_span *whole, const qc_results *results, size_t width) {
    const qc_span span = *whole; /* a copy, which no store can be thought to change */
    const size_t lanes = VEC_BYTES / width, left_over = span.cases % lanes;
    uint32_t counts[VEC_BYTES], reaches[QC_RAYS * VEC_BYTES];
    const qc_results spare = {counts, results->reaches ? reaches : NULL, VEC_BYTES};
    vec illegal = vec_splat(0, width);

    for (size_t first = 0; first < span.cases; first += lanes) {
        qc_results part = first + lanes <= span.cases ? qc_results_from(results, first) : spare;
        illegal = vec_or(illegal, crunch_group(&span, first, &part, width));
    }
    if (left_over > 0) {
        qc_results rest = qc_results_from(results, span.cases - left_over);
        memcpy(rest.counts, counts, left_over * sizeof *counts);
        for (size_t ray = 0; rest.reaches && ray < QC_RAYS; ray++)
            memcpy(rest.reaches + ray * rest.stride, reaches + ray * spare.stride,
                   left_over * sizeof *reaches);
    }
    return vec_is_zero(illegal);
}

#endif
