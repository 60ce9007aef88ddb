/* A tile: 64 short cases, interleaved. A vector loaded from it holds one value of many cases. */
#ifndef QC_CORE_TILE_H
#define QC_CORE_TILE_H

#include <stdbool.h>

#include "core/lanes.h"

enum { QC_TILE_CASES = 64, QC_TILE_MAX_DEPTH = 255 };

/* A tile is a stack of stripes of 64 lanes: these three, then a stripe of rows and a stripe of
 * columns for each of `depth` levels. Level j holds obstacle j of every case. */
enum { QC_STRIPE_N, QC_STRIPE_QUEEN_ROW, QC_STRIPE_QUEEN_COL, QC_STRIPE_OBSTACLES };

typedef struct qc_tile_shape {
    uint8_t width;
    uint8_t full_depth; /* from this level on, the queen's own square means "no obstacle" */
    uint8_t depth;
    uint8_t reserved;
} qc_tile_shape;

typedef struct qc_tile {
    qc_tile_shape shape;
    const void *lanes;
} qc_tile;

QC_INLINE size_t qc_row_stripe(size_t level) {
    return QC_STRIPE_OBSTACLES + 2 * level;
}

QC_INLINE size_t qc_col_stripe(size_t level) {
    return qc_row_stripe(level) + 1;
}

QC_INLINE size_t qc_tile_index(size_t stripe, size_t lane) {
    return stripe * QC_TILE_CASES + lane;
}

QC_INLINE size_t qc_tile_bytes(qc_tile_shape shape) {
    return qc_row_stripe(shape.depth) * QC_TILE_CASES * shape.width;
}

QC_INLINE int32_t qc_tile_get(const qc_tile *tile, size_t stripe, size_t lane, size_t width) {
    return qc_lane_get(tile->lanes, qc_tile_index(stripe, lane), width);
}

/* Copies one case's obstacles out, and returns how many it has. Both arrays need room for the
 * tile's depth. */
QC_INLINE size_t qc_tile_obstacles(const qc_tile *tile, size_t lane, int32_t *restrict rows,
                                   int32_t *restrict cols, size_t width) {
    size_t k = 0;
    for (; k < tile->shape.full_depth; k++) {
        rows[k] = qc_tile_get(tile, qc_row_stripe(k), lane, width);
        cols[k] = qc_tile_get(tile, qc_col_stripe(k), lane, width);
    }
    for (size_t level = k; level < tile->shape.depth; level++) {
        rows[k] = qc_tile_get(tile, qc_row_stripe(level), lane, width);
        cols[k] = qc_tile_get(tile, qc_col_stripe(level), lane, width);
        k += (rows[k] != qc_tile_get(tile, QC_STRIPE_QUEEN_ROW, lane, width)) |
             (cols[k] != qc_tile_get(tile, QC_STRIPE_QUEEN_COL, lane, width));
    }
    return k;
}

#endif
