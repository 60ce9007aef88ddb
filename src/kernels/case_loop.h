/* The frame of the kernels that take one case at a time. The including file defines
 * block_rays(), and gets crunch_span(). */
#ifndef QC_KERNELS_CASE_LOOP_H
#define QC_KERNELS_CASE_LOOP_H

#include "kernels/entry_points.h"

/* Coordinates count from 0 here, so one unsigned comparison with `last` checks both edges. */
typedef struct board {
    uint32_t last; /* n - 1 */
    uint32_t queen_row, queen_col;
    const void *rows, *cols;
    size_t k;
    size_t readable; /* at least k: how many of `rows` and `cols` may be loaded */
} board;

/* Lowers each reach, which starts at the edge, to the nearest obstacle. Returns false if an
 * obstacle is off the board or on the queen. */
QC_INLINE bool block_rays(const board *b, int32_t reach[QC_RAYS], size_t width);

QC_INLINE int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

QC_INLINE void reach_the_edges(const board *b, int32_t reach[QC_RAYS]) {
    reach[QC_N] = (int32_t)(b->last - b->queen_row);
    reach[QC_E] = (int32_t)(b->last - b->queen_col);
    reach[QC_S] = (int32_t)b->queen_row;
    reach[QC_W] = (int32_t)b->queen_col;
    reach[QC_NE] = least(reach[QC_N], reach[QC_E]);
    reach[QC_SE] = least(reach[QC_S], reach[QC_E]);
    reach[QC_SW] = least(reach[QC_S], reach[QC_W]);
    reach[QC_NW] = least(reach[QC_N], reach[QC_W]);
}

QC_INLINE bool crunch_cases(qc_span span, qc_results results, bool with_reaches, size_t width) {
    for (size_t i = 0; i < span.cases; i++) {
        size_t first = (size_t)span.offsets[i];
        const board b = {.last = qc_lane_from_zero(span.n, i, width),
                         .queen_row = qc_lane_from_zero(span.queen_row, i, width),
                         .queen_col = qc_lane_from_zero(span.queen_col, i, width),
                         .rows = qc_lane_at(span.rows, first, width),
                         .cols = qc_lane_at(span.cols, first, width),
                         .k = qc_span_k(&span, i),
                         .readable = span.obstacles - first};
        if (QC_UNLIKELY(b.last >= qc_lane_max_n(width) || b.queen_row > b.last ||
                        b.queen_col > b.last))
            return false;

        int32_t reach[QC_RAYS];
        reach_the_edges(&b, reach);
        if (QC_UNLIKELY(!block_rays(&b, reach, width)))
            return false;

        int32_t count = 0;
        for (size_t ray = 0; ray < QC_RAYS; ray++) {
            count += reach[ray];
            if (with_reaches)
                results.reaches[ray * results.stride + i] = (uint32_t)reach[ray];
        }
        if (QC_UNLIKELY(results.skipped_lines))
            for (size_t ray = 0; ray < QC_RAYS; ray++)
                count -= qc_is_skipped(&results, ray) ? reach[ray] : 0;
        results.counts[i] = (uint32_t)count;
    }
    return true;
}

QC_INLINE bool crunch_span(const qc_span *span, const qc_results *results) {
    return results->reaches ? QC_WITH_WIDTH(span->width, crunch_cases, *span, *results, true)
                            : QC_WITH_WIDTH(span->width, crunch_cases, *span, *results, false);
}

#endif
