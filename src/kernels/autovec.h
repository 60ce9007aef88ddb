/* Portable C in the shape that compilers vectorise: no branch, no indexed store, and nothing but
 * minimum and OR reductions. */
#ifndef QC_KERNELS_AUTOVEC_H
#define QC_KERNELS_AUTOVEC_H

#include "kernels/case_loop.h"

/* An obstacle that is behind the queen or off the line comes out negative. Without its sign bit
 * it is further than any edge, which leaves a signed minimum: the kind that SSE2 emulates cheaply.
 */
QC_INLINE int32_t nearer(int32_t reach, uint32_t squares_between, uint32_t off_line) {
    return least(reach, (int32_t)((squares_between | off_line) & INT32_MAX));
}

QC_INLINE uint32_t all_ones_if(bool condition) {
    return -(uint32_t)condition;
}

QC_INLINE bool block_rays(const board *b, int32_t reach[QC_RAYS], size_t width) {
    int32_t n = reach[QC_N], ne = reach[QC_NE], e = reach[QC_E], se = reach[QC_SE];
    int32_t s = reach[QC_S], sw = reach[QC_SW], w = reach[QC_W], nw = reach[QC_NW];
    uint32_t illegal = 0;
    for (size_t j = 0; j < b->k; j++) {
        uint32_t row = qc_lane_from_zero(b->rows, j, width);
        uint32_t col = qc_lane_from_zero(b->cols, j, width);
        uint32_t up = row - b->queen_row, right = col - b->queen_col;
        uint32_t off_column = all_ones_if(right != 0), off_row = all_ones_if(up != 0);
        uint32_t off_diagonal = all_ones_if(up != right), off_anti = all_ones_if(up != -right);
        illegal |= row | col | (b->last - row) | (b->last - col) | ~(off_column | off_row);

        n = nearer(n, up - 1, off_column);
        s = nearer(s, ~up, off_column);
        e = nearer(e, right - 1, off_row);
        w = nearer(w, ~right, off_row);
        ne = nearer(ne, right - 1, off_diagonal);
        sw = nearer(sw, ~right, off_diagonal);
        se = nearer(se, right - 1, off_anti);
        nw = nearer(nw, ~right, off_anti);
    }
    reach[QC_N] = n, reach[QC_NE] = ne, reach[QC_E] = e, reach[QC_SE] = se;
    reach[QC_S] = s, reach[QC_SW] = sw, reach[QC_W] = w, reach[QC_NW] = nw;
    return illegal >> 31 == 0;
}

#endif
