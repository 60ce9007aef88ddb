/* The frame of the rider kernels. The including file defines find_blockers(), and gets
 * crunch_rider().
 *
 * A move (a, b) is not reducible, so an obstacle whose offset (x, y) has x * b == y * a is a whole
 * number of moves away: the piece would land on it. Distances along a line are measured in columns,
 * or in rows if the line is a column, and become moves only at the end. */
#ifndef QC_KERNELS_RIDER_LOOP_H
#define QC_KERNELS_RIDER_LOOP_H

#include "kernels/entry_points.h"

typedef struct rider_case {
    int32_t n, row, col;
    const void *rows, *cols;
    size_t k;
    size_t readable; /* at least k */
} rider_case;

/* For each ray of the pass, one less than the distance to its nearest obstacle, or INT32_MAX.
 * Returns false if an obstacle is off the board or on the piece. */
QC_INLINE bool find_blockers(const qc_rider_pass *pass, const rider_case *c,
                             int32_t between[QC_RAYS_A_PASS], size_t width);

/* The half keeps the product clear of a whole number, so rounding cannot cross one. */
QC_INLINE int32_t divide(int32_t distance, double inverse_step) {
    return (int32_t)(((double)distance + 0.5) * inverse_step);
}

QC_INLINE int32_t count_moves(const qc_rider_pass *pass, const rider_case *c,
                              const int32_t between[QC_RAYS_A_PASS],
                              int32_t moves[QC_RAYS_A_PASS]) {
    int32_t total = 0;
#pragma GCC unroll 1
    for (size_t ray = 0; ray < QC_RAYS_A_PASS; ray++) {
        int32_t col = pass->col[ray], row = pass->row[ray], free = between[ray];
        int32_t across = col > 0 ? c->n - c->col : col < 0 ? c->col - 1 : QC_MAX_N;
        int32_t up = row > 0 ? c->n - c->row : row < 0 ? c->row - 1 : QC_MAX_N;
        int32_t by_cols = divide(QC_MIN(across, free), pass->per_col[ray]);
        int32_t by_rows = divide(up, pass->per_row[ray]);
        moves[ray] = QC_MIN(by_cols, by_rows) & pass->counted[ray];
        total += moves[ray];
    }
    return total;
}

QC_INLINE void store_reaches(const qc_rider *rider, size_t pass, const int32_t *moves,
                             const qc_results *results, size_t i) {
    for (size_t line = 0; line < rider->passes[pass].lines; line++) {
        size_t ray = pass * QC_LINES_A_PASS + line;
        results->reaches[ray * results->stride + i] = (uint32_t)moves[line];
        results->reaches[(ray + rider->lines) * results->stride + i] =
            (uint32_t)moves[line + QC_LINES_A_PASS];
    }
}

QC_INLINE bool crunch_rider(const qc_rider *rider, const qc_span *span, const qc_results *results,
                            size_t width) {
    for (size_t i = 0; i < span->cases; i++) {
        size_t first = (size_t)span->offsets[i];
        const rider_case c = {qc_lane_get(span->n, i, width),
                              qc_lane_get(span->queen_row, i, width),
                              qc_lane_get(span->queen_col, i, width),
                              qc_lane_at(span->rows, first, width),
                              qc_lane_at(span->cols, first, width),
                              qc_span_k(span, i),
                              span->obstacles - first};
        if (QC_UNLIKELY(c.n > (int32_t)qc_lane_max_n(width) || c.row < 1 || c.row > c.n ||
                        c.col < 1 || c.col > c.n))
            return false;
        int32_t count = 0;
        for (size_t pass = 0; pass < rider->pass_count; pass++) {
            int32_t between[QC_RAYS_A_PASS], moves[QC_RAYS_A_PASS];
            if (QC_UNLIKELY(!find_blockers(&rider->passes[pass], &c, between, width)))
                return false;
            count += count_moves(&rider->passes[pass], &c, between, moves);
            if (results->reaches)
                store_reaches(rider, pass, moves, results, i);
        }
        results->counts[i] = (uint32_t)count;
    }
    return true;
}

#endif
