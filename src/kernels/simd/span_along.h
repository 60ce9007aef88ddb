/* Long cases of a span: the lanes share out one case's obstacles. Cases are taken one for each
 * lane at a time, so that their horizontal minima become one transposition and end in the same
 * epilogue as a tile. */
#ifndef QC_KERNELS_SIMD_SPAN_ALONG_H
#define QC_KERNELS_SIMD_SPAN_ALONG_H

#include "kernels/simd/fold.h"
#include "kernels/simd/long_case.h"

/* If the span is sliced, this moves `planes` past its cases. Stores results up to a whole vector's
 * worth past the last case. Returns what `finish` does. */
QC_INLINE vec crunch_along(const qc_span *span, const uint64_t **planes, const qc_results *results,
                           size_t stored, size_t width) {
    const size_t lanes = VEC_BYTES / width, board_width = QC_MAX(stored, width);
    vec illegal = vec_splat(0, width);
    for (size_t first = 0; first < span->cases; first += lanes) {
        blockers group[VEC_BYTES];
        const size_t cases = QC_MIN(span->cases - first, lanes);
#pragma GCC unroll 1
        for (size_t i = 0; i < cases; i++)
            group[i] = scan_case(span, first + i, planes, stored, width);
        fold(group, cases, width);

        squares queen = {load_within(span->queen_row, first, span->cases, board_width, width),
                         load_within(span->queen_col, first, span->cases, board_width, width)};
        vec n = load_within(span->n, first, span->cases, board_width, width);
        illegal = vec_or(illegal, finish(&group[0], n, queen, results, first, width));
    }
    return illegal;
}

#endif
