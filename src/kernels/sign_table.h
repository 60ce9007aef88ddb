/* The loop of scalar-sign and scalar-branchless: the signs of an obstacle's two differences from
 * the queen index a 3x3 table of reaches. */
#ifndef QC_KERNELS_SIGN_TABLE_H
#define QC_KERNELS_SIGN_TABLE_H

#include <stdlib.h>
#include <string.h>

#include "kernels/case_loop.h"

QC_INLINE ptrdiff_t sign(int32_t difference) {
    return (difference > 0) - (difference < 0);
}

QC_INLINE void block_one(const board *b, int32_t *centre, size_t j, bool branchless, size_t width) {
    int32_t up =
        (int32_t)(qc_lane_stored(b->rows, j, width) - (b->queen_row + qc_lane_origin(width)));
    int32_t right =
        (int32_t)(qc_lane_stored(b->cols, j, width) - (b->queen_col + qc_lane_origin(width)));
    /* Four plain tests. Folding them into fewer branches is slower. */
    if (!branchless && up != 0 && right != 0 && up != right && up != -right)
        return;

    /* On a ray the two distances are equal or one is zero, so their OR is their maximum. */
    int32_t squares_between = (abs(up) | abs(right)) - 1;
    if (branchless) /* off the rays, make it further than any edge */
        squares_between |= ((up != 0) & (right != 0) & (abs(up) != abs(right))) << 30;
    int32_t *ray = centre + 3 * sign(up) + sign(right);
    *ray = least(*ray, squares_between);
}

/* Checked one by one, the ranges take a quarter of the time of a long case. In a word of lanes, one
 * that is too low or too high gets its top bit set. */
QC_INLINE bool is_word_on_board(const board *b, size_t j, size_t width) {
    const uint64_t ones = UINT64_MAX / ((1ULL << 8 * width) - 1), tops = ones << (8 * width - 1);
    const uint64_t lowest = ones * qc_lane_origin(width),
                   headroom = tops - ones - lowest - ones * b->last;
    uint64_t rows = 0, cols = 0;
    memcpy(&rows, qc_lane_at(b->rows, j, width), sizeof rows);
    memcpy(&cols, qc_lane_at(b->cols, j, width), sizeof cols);
    return !(((rows - lowest) | (rows + headroom) | (cols - lowest) | (cols + headroom)) & tops);
}

QC_INLINE bool block_rays_by_sign(const board *b, int32_t reach[QC_RAYS], bool branchless,
                                  size_t width) {
    int32_t table[9] = {reach[QC_SW], reach[QC_S], reach[QC_SE], /* south of the queen */
                        reach[QC_W],  0,           reach[QC_E],  /* her row */
                        reach[QC_NW], reach[QC_N], reach[QC_NE]};
    int32_t *const centre = &table[4];

    const size_t lanes = sizeof(uint64_t) / width;
    size_t j = 0;
    for (; !branchless && j + 2 * lanes <= b->k; j += 2 * lanes) {
        if (QC_UNLIKELY(!is_word_on_board(b, j, width) || !is_word_on_board(b, j + lanes, width)))
            return false;
#pragma GCC unroll 16
        for (size_t i = 0; i < 2 * lanes; i++)
            block_one(b, centre, j + i, branchless, width);
    }
    for (; j < b->k; j++) {
        if (QC_UNLIKELY(qc_lane_from_zero(b->rows, j, width) > b->last ||
                        qc_lane_from_zero(b->cols, j, width) > b->last))
            return false;
        block_one(b, centre, j, branchless, width);
    }

    static const size_t cell_of_ray[QC_RAYS] = {7, 8, 5, 2, 1, 0, 3, 6};
    for (size_t ray = 0; ray < QC_RAYS; ray++)
        reach[ray] = table[cell_of_ray[ray]];
    return *centre == 0; /* an obstacle on the queen lowers it to -1 */
}

#endif
