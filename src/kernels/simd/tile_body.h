/* Short cases: each lane follows its own case down a tile. No tail, no gather, no shuffle. */
#ifndef QC_KERNELS_SIMD_TILE_BODY_H
#define QC_KERNELS_SIMD_TILE_BODY_H

#include "kernels/simd/reduction.h"

enum { TILE_PREFETCH_BYTES = 4096 };

QC_INLINE squares load_stripes(const uint8_t *lanes, size_t row_stripe, size_t width) {
    return (squares){vec_load(lanes + qc_tile_index(row_stripe, 0) * width),
                     vec_load(lanes + qc_tile_index(row_stripe + 1, 0) * width)};
}

/* A pass down the tile takes one vector from each stripe. Prefetching runs straight through
 * memory at that same pace instead, so that the later passes keep the bus as busy as the first. */
QC_INLINE void prefetch_vectors(const uint8_t **stream, size_t vectors) {
    for (size_t at = 0; at < vectors * VEC_BYTES; at += QC_ALIGNMENT)
        prefetch_beyond(*stream + at, TILE_PREFETCH_BYTES);
    *stream += vectors * VEC_BYTES;
}

QC_INLINE bool crunch_tile(const qc_tile *tile, const qc_results *results, size_t *obstacles,
                           size_t width) {
    const size_t full_depth = tile->shape.full_depth, depth = tile->shape.depth;
    const uint8_t *stream = tile->lanes;
    size_t padding = 0;
    vec illegal = vec_splat(0, width);

#pragma GCC unroll 1
    for (size_t first = 0; first < QC_TILE_CASES; first += VEC_BYTES / width) {
        const uint8_t *lanes = qc_lane_at(tile->lanes, first, width);
        const squares queen = load_stripes(lanes, QC_STRIPE_QUEEN_ROW, width);
        const squares flipped_queen = flip(queen, width);
        blockers found = no_blockers();
        prefetch_vectors(&stream, QC_STRIPE_OBSTACLES);

        for (size_t level = 0; level < full_depth; level++) {
            prefetch_vectors(&stream, 2);
            absorb(&found, load_stripes(lanes, qc_row_stripe(level), width), flipped_queen, width);
        }
        for (size_t level = full_depth; level < depth; level++) {
            prefetch_vectors(&stream, 2);
            squares obstacle = load_stripes(lanes, qc_row_stripe(level), width);
            vec absent = vec_and(vec_equal(obstacle.row, queen.row, width),
                                 vec_equal(obstacle.col, queen.col, width));
            padding += vec_count_set(absent, width);
            absorb_some(&found, obstacle, flipped_queen, absent, width);
        }
        illegal = vec_or(illegal, finish(&found, vec_load(lanes), queen, results, first, width));
    }
    *obstacles = depth * QC_TILE_CASES - padding;
    return vec_is_zero(illegal);
}

#endif
