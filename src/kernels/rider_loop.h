/* The frame of the rider kernels. The including file defines find_blockers() and
 * find_tile_blockers(), and gets crunch_span() and crunch_tile().
 *
 * A move (a, b) is not reducible, so an obstacle whose offset (x, y) has x * b == y * a is a whole
 * number of moves away: the piece would land on it. Distances along a line are measured in columns,
 * or in rows if the line is a column, and become moves only at the end. */
#ifndef QC_KERNELS_RIDER_LOOP_H
#define QC_KERNELS_RIDER_LOOP_H

#include <string.h>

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

/* The same for each case of a tile. It also counts the lanes that hold no obstacle. */
QC_INLINE bool find_tile_blockers(const qc_rider_pass *pass, const qc_tile *tile,
                                  int32_t between[QC_RAYS_A_PASS][QC_TILE_CASES], size_t *padding,
                                  size_t width);

QC_INLINE bool is_legal_board(uint32_t last, uint32_t row, uint32_t col, size_t width) {
    const uint32_t max_n = qc_lane_max_n(width);
    return (last < max_n) & (row <= last) & (col <= last);
}

/* The half keeps the product clear of a whole number, so rounding cannot cross one. */
QC_INLINE int32_t divide(int32_t distance, double inverse_step) {
    return (int32_t)(((double)distance + 0.5) * inverse_step);
}

/* How many squares there are to the edge that a step heads for. */
QC_INLINE int32_t room(int32_t step, int32_t from, int32_t n) {
    return step > 0 ? n - from : step < 0 ? from - 1 : QC_MAX_N;
}

QC_INLINE int32_t moves_along(const qc_rider_pass *pass, size_t ray, int32_t n, int32_t row,
                              int32_t col, int32_t between) {
    const int32_t across = room(pass->col[ray], col, n), up = room(pass->row[ray], row, n);
    const int32_t by_cols = divide(QC_MIN(across, between), pass->per_col[ray]);
    const int32_t by_rows = divide(up, pass->per_row[ray]);
    return QC_MIN(by_cols, by_rows) & pass->counted[ray];
}

QC_INLINE int32_t count_moves(const qc_rider_pass *pass, const rider_case *c,
                              const int32_t between[QC_RAYS_A_PASS],
                              int32_t moves[QC_RAYS_A_PASS]) {
    int32_t total = 0;
#pragma GCC unroll 1
    for (size_t ray = 0; ray < QC_RAYS_A_PASS; ray++) {
        moves[ray] = moves_along(pass, ray, c->n, c->row, c->col, between[ray]);
        total += moves[ray];
    }
    return total;
}

/* The column of results for a ray of a pass that is not a repeat. */
QC_INLINE uint32_t *reaches_of(const qc_rider *rider, size_t pass, size_t ray,
                               const qc_results *results) {
    const size_t line = pass * QC_LINES_A_PASS + ray % QC_LINES_A_PASS;
    return results->reaches + (line + ray / QC_LINES_A_PASS * rider->lines) * results->stride;
}

QC_INLINE bool crunch_cases(const qc_rider *rider, const qc_span *span, const qc_results *results,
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
        if (QC_UNLIKELY(!is_legal_board((uint32_t)c.n - 1, (uint32_t)c.row - 1, (uint32_t)c.col - 1,
                                        width)))
            return false;
        int32_t count = 0;
        for (size_t pass = 0; pass < rider->pass_count; pass++) {
            int32_t between[QC_RAYS_A_PASS], moves[QC_RAYS_A_PASS];
            if (QC_UNLIKELY(!find_blockers(&rider->passes[pass], &c, between, width)))
                return false;
            count += count_moves(&rider->passes[pass], &c, between, moves);
            for (size_t ray = 0; results->reaches && ray < QC_RAYS_A_PASS; ray++)
                if (rider->passes[pass].counted[ray])
                    reaches_of(rider, pass, ray, results)[i] = (uint32_t)moves[ray];
        }
        results->counts[i] = (uint32_t)count;
    }
    return true;
}

static bool crunch_span(const qc_rider *rider, const qc_span *span, const qc_results *results) {
    return QC_WITH_WIDTH(span->width, crunch_cases, rider, span, results);
}

typedef struct tile_boards {
    int32_t n[QC_TILE_CASES], row[QC_TILE_CASES], col[QC_TILE_CASES];
} tile_boards;

QC_INLINE bool widen_boards(tile_boards *restrict boards, const qc_tile *tile, size_t width) {
    uint32_t illegal = 0;
    for (size_t lane = 0; lane < QC_TILE_CASES; lane++) {
        boards->n[lane] = qc_lane_get(tile->n, lane, width);
        boards->row[lane] = qc_lane_get(tile->queen_row, lane, width);
        boards->col[lane] = qc_lane_get(tile->queen_col, lane, width);
        illegal |= !is_legal_board((uint32_t)boards->n[lane] - 1, (uint32_t)boards->row[lane] - 1,
                                   (uint32_t)boards->col[lane] - 1, width);
    }
    return !illegal;
}

/* Turns one ray's distances into moves, and adds them to the counts. */
static void count_tile_moves(const qc_rider_pass *pass, size_t ray, const tile_boards *boards,
                             int32_t *restrict between, uint32_t *restrict counts) {
    for (size_t lane = 0; lane < QC_TILE_CASES; lane++) {
        between[lane] = moves_along(pass, ray, boards->n[lane], boards->row[lane],
                                    boards->col[lane], between[lane]);
        counts[lane] += (uint32_t)between[lane];
    }
}

static bool crunch_tile(const qc_rider *rider, const qc_tile *tile, const qc_results *results,
                        size_t *obstacles) {
    tile_boards boards;
    if (!QC_WITH_WIDTH(tile->shape.width, widen_boards, &boards, tile))
        return false;
    memset(results->counts, 0, QC_TILE_CASES * sizeof *results->counts);
    for (size_t i = 0; i < rider->pass_count; i++) {
        const qc_rider_pass *pass = &rider->passes[i];
        int32_t between[QC_RAYS_A_PASS][QC_TILE_CASES];
        size_t padding = 0;
        if (!QC_WITH_WIDTH(tile->shape.width, find_tile_blockers, pass, tile, between, &padding))
            return false;
        *obstacles = (size_t)tile->shape.depth * QC_TILE_CASES - padding;
        for (size_t ray = 0; ray < QC_RAYS_A_PASS; ray++) {
            if (!pass->counted[ray])
                continue;
            count_tile_moves(pass, ray, &boards, between[ray], results->counts);
            if (results->reaches)
                memcpy(reaches_of(rider, i, ray, results), between[ray], sizeof between[ray]);
        }
    }
    return true;
}

#endif
