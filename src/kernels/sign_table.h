/* The loop of scalar-sign and scalar-branchless: the signs of an obstacle's two differences from
 * the queen index a 3x3 table of reaches. */
#ifndef QC_KERNELS_SIGN_TABLE_H
#define QC_KERNELS_SIGN_TABLE_H

#include <stdlib.h>

#include "kernels/case_loop.h"

QC_INLINE ptrdiff_t sign(int32_t difference) {
    return (difference > 0) - (difference < 0);
}

QC_INLINE bool block_rays_by_sign(const board *b, int32_t reach[QC_RAYS], bool branchless,
                                  size_t width) {
    int32_t table[9] = {reach[QC_SW], reach[QC_S], reach[QC_SE], /* south of the queen */
                        reach[QC_W],  0,           reach[QC_E],  /* her row */
                        reach[QC_NW], reach[QC_N], reach[QC_NE]};
    int32_t *const centre = &table[4];

    for (size_t j = 0; j < b->k; j++) {
        uint32_t row = qc_lane_from_zero(b->rows, j, width);
        uint32_t col = qc_lane_from_zero(b->cols, j, width);
        if (QC_UNLIKELY(row > b->last || col > b->last))
            return false;
        int32_t up = (int32_t)(row - b->queen_row), right = (int32_t)(col - b->queen_col);
        /* Four plain tests. Folding them into fewer branches is slower. */
        if (!branchless && up != 0 && right != 0 && up != right && up != -right)
            continue;

        /* On a ray the two distances are equal or one is zero, so their OR is their maximum. */
        int32_t squares_between = (abs(up) | abs(right)) - 1;
        if (branchless) /* off the rays, make it further than any edge */
            squares_between |= ((up != 0) & (right != 0) & (abs(up) != abs(right))) << 30;
        int32_t *ray = centre + 3 * sign(up) + sign(right);
        *ray = least(*ray, squares_between);
    }

    static const size_t cell_of_ray[QC_RAYS] = {7, 8, 5, 2, 1, 0, 3, 6};
    for (size_t ray = 0; ray < QC_RAYS; ray++)
        reach[ray] = table[cell_of_ray[ray]];
    return *centre == 0; /* an obstacle on the queen lowers it to -1 */
}

#endif
