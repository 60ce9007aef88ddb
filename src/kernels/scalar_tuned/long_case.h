/* A long case. Few obstacles matter, so a sieve skips the others, a 64-bit word of lanes at a time.
 * At first it looks for a thin strip along each of the queen's lines. Once every ray is short, a
 * cheaper test takes over: for a box around her that holds all the rays. Lanes wrap, which only
 * lets more obstacles through, and block_one() is exact. */
#ifndef QC_KERNELS_SCALAR_TUNED_LONG_CASE_H
#define QC_KERNELS_SCALAR_TUNED_LONG_CASE_H

#include "kernels/sign_table.h"

enum { STEP = 16, PREFETCH_BYTES = 2048 };

/* A box pays if the case is long, and the board so many times as wide. */
enum { BOX_MIN_K = 1024, BOXES_A_SIDE = 4, NO_BOX = 0 };

/* Up to this n, 32-bit coordinates are squeezed into 16-bit lanes. */
enum { SQUEEZED_MAX_N = (1 << 17) - 1 };

/* Two overlapping loads squeeze four coordinates, in the order 0, 2, 1, 3. Their 17th bits fall
 * on other lanes, and may add 1 to each. */
QC_INLINE uint64_t load_lanes(const void *lanes, size_t j, size_t lane, size_t width) {
    const uint64_t word = load_word(lanes, j, width);
    return lane == width ? word : word | load_word(lanes, 2 * j + 3, 2);
}

/* On a board over a quarter of a lane's range, carries between lanes put a sum or difference off by
 * -1 to +2. With the 17th bits, that is -2 to +4. */
QC_INLINE uint32_t width_of_strip(const board *b, size_t lane) {
    return b->last < qc_lane_max_n(lane) / 2 ? 1 : b->last < qc_lane_max_n(lane) ? 4 : 8;
}

/* Moves target - (size - 1) / 2 .. target + size / 2 to 0 .. size - 1, but for each lane's top bit.
 * That bit keeps a lane from borrowing. */
QC_INLINE uint64_t centred(uint64_t values, uint32_t target, uint32_t size, size_t lane) {
    const uint32_t top = 1U << (8 * lane - 1);
    return values + in_each_lane((top + (size - 1) / 2 - target) & (2 * top - 1), lane);
}

/* Sets the top bit of each lane that is under `size`, a power of two, and maybe of the next. */
QC_INLINE uint64_t under(uint64_t values, uint32_t size, size_t lane) {
    return (values & in_each_lane((1U << (8 * lane - 1)) - size, lane)) - in_each_lane(1, lane);
}

/* A top bit for every obstacle that may lower a reach. `size` is the box's or the strips'. */
QC_INLINE uint64_t sift(const board *b, size_t j, bool is_box, uint32_t size, size_t lane,
                        size_t width) {
    const uint32_t row = b->queen_row + qc_lane_origin(width),
                   col = b->queen_col + qc_lane_origin(width);
    const uint64_t rows = load_lanes(b->rows, j, lane, width),
                   cols = load_lanes(b->cols, j, lane, width);
    const uint64_t up = centred(rows, row, size, lane), right = centred(cols, col, size, lane);
    const uint64_t found =
        is_box ? under(up | right, size, lane)
               : under(up, size, lane) | under(right, size, lane) |
                     under(centred(rows + cols, row + col, size, lane), size, lane) |
                     under(centred(rows - cols, row - col, size, lane), size, lane);
    return found & in_each_lane(1U << (8 * lane - 1), lane);
}

QC_INLINE bool scan_steps(board b, int32_t *centre, size_t steps, bool is_box, uint32_t size,
                          size_t lane, size_t width) {
    const size_t lanes = sizeof(uint64_t) / lane;
    for (; steps > 0; steps--) {
        qc_prefetch(b.rows, PREFETCH_BYTES);
        qc_prefetch(b.cols, PREFETCH_BYTES);
#pragma GCC unroll 8
        for (size_t j = 0; j < STEP; j += lanes) {
            if (CHECKS && QC_UNLIKELY(!are_on_board(&b, j, lanes, width)))
                return false;
            for (uint64_t found = sift(&b, j, is_box, size, lane, width); QC_UNLIKELY(found);
                 found &= found - 1) {
                const size_t i = (size_t)__builtin_ctzll(found) / (8 * lane);
                block_one(&b, centre, j + (lane == width ? i : i / 2 + i % 2 * 2), true, width);
            }
        }
        b.rows = qc_lane_at(b.rows, STEP, width);
        b.cols = qc_lane_at(b.cols, STEP, width);
    }
    return true;
}

QC_INLINE uint32_t side_of_box(const board *b, const int32_t table[CELLS], size_t lane) {
    int32_t bits = 0;
    for (size_t cell = 0; cell < CELLS; cell++)
        bits |= table[cell] + 1; /* with room for carries and the 17th bit */
    const uint32_t side = 4U << (31 - __builtin_clz((uint32_t)bits));
    return side <= QC_MIN(b->last, qc_lane_max_n(lane)) / BOXES_A_SIDE ? side : NO_BOX;
}

QC_INLINE bool scan_lanes(const board *b, int32_t table[CELLS], size_t steps, size_t lane,
                          size_t width) {
    const uint32_t side = side_of_box(b, table, lane), strip = width_of_strip(b, lane);
    return side == NO_BOX ? scan_steps(*b, &table[CELLS / 2], steps, false, strip, lane, width)
                          : scan_steps(*b, &table[CELLS / 2], steps, true, side, lane, width);
}

QC_OUT_OF_LINE bool scan(const board *b, int32_t table[CELLS], size_t steps, size_t width) {
    return width == 1                 ? scan_lanes(b, table, steps, 1, 1)
           : width == 2               ? scan_lanes(b, table, steps, 2, 2)
           : b->last < SQUEEZED_MAX_N ? scan_lanes(b, table, steps, 2, 4)
                                      : scan_lanes(b, table, steps, 4, 4);
}

QC_INLINE bool block_rays(const board *b, int32_t reach[QC_RAYS], size_t width) {
    int32_t table[CELLS];
    fill_table(table, reach);
    size_t j = 0;
    while (b->k - j >= STEP) {
        /* Rays shrink ever more slowly, so the box is measured ever less often. */
        const size_t left = (b->k - j) / STEP;
        const size_t steps = b->k < BOX_MIN_K ? left : QC_MIN(left, 4 + j / STEP / 4);
        board rest = *b;
        rest.rows = qc_lane_at(b->rows, j, width);
        rest.cols = qc_lane_at(b->cols, j, width);
        if (!scan(&rest, table, steps, width))
            return false;
        j += steps * STEP;
    }
    for (; j < b->k; j++) {
        if (CHECKS && QC_UNLIKELY(!is_on_board(b, j, width)))
            return false;
        block_one(b, &table[CELLS / 2], j, false, width);
    }
    return read_table(table, reach);
}

#endif
