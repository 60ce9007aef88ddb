/* Feeds a block's tiles and spans to a kernel, and puts the results back in case order. */
#include <string.h>

#include "kernels/kernel.h"

/* A count never has its top bit set, so that bit marks a case that no slot has filled. */
#define UNFILLED 0x80000000U

/* How many lanes are unpacked at a time for a kernel that takes only spans: they fit L1. */
enum { UNPACKED_CASES = 16 };

typedef struct job {
    const qc_kernel *kernel;
    const qc_rider *rider; /* NULL for the queen's lines */
    size_t rays;           /* that the kernel stores */
} job;

static bool crunch_span(const job *self, const qc_span *span, const qc_results *results) {
    return self->rider ? self->kernel->rider(self->rider, span, results)
                       : self->kernel->span(span, results);
}

QC_INLINE bool crunch_unpacked(const job *self, const qc_tile *tile, const qc_results *results,
                               size_t *obstacles, size_t width) {
    int32_t n[UNPACKED_CASES], queen_row[UNPACKED_CASES], queen_col[UNPACKED_CASES];
    int32_t rows[UNPACKED_CASES * QC_TILE_MAX_DEPTH], cols[UNPACKED_CASES * QC_TILE_MAX_DEPTH];
    int64_t offsets[UNPACKED_CASES + 1] = {0};
    qc_span span = {4, UNPACKED_CASES, 0, offsets, n, queen_row, queen_col, rows, cols};
    bool legal = true;
    *obstacles = 0;
    for (size_t first = 0; first < QC_TILE_CASES; first += UNPACKED_CASES) {
        size_t filled = 0;
        for (size_t i = 0; i < UNPACKED_CASES; i++) {
            n[i] = qc_lane_get(tile->n, first + i, width);
            queen_row[i] = qc_lane_get(tile->queen_row, first + i, width);
            queen_col[i] = qc_lane_get(tile->queen_col, first + i, width);
            legal &= (uint32_t)n[i] <= qc_lane_max_n(width);
            filled += qc_tile_obstacles(tile, first + i, rows + filled, cols + filled, width);
            offsets[i + 1] = (int64_t)filled;
        }
        span.obstacles = filled;
        *obstacles += filled;
        qc_results part = qc_results_from(results, first);
        legal &= crunch_span(self, &span, &part);
    }
    return legal;
}

static bool crunch_as_spans(const job *self, const qc_tile *tile, const qc_results *results,
                            size_t *obstacles) {
    return QC_WITH_WIDTH(tile->shape.width, crunch_unpacked, self, tile, results, obstacles);
}

QC_INLINE void scatter(uint32_t *restrict to, const uint32_t *restrict from, const uint16_t *order,
                       size_t slots) {
#pragma GCC unroll 4
    for (size_t slot = 0; slot < slots; slot++)
        to[order[slot]] = from[slot];
}

QC_INLINE void restore_order(const qc_results *to, const qc_results *from, size_t rays,
                             const uint16_t *order, size_t slots) {
    scatter(to->counts, from->counts, order, slots);
    for (size_t ray = 0; to->reaches && ray < rays; ray++)
        scatter(to->reaches + ray * to->stride, from->reaches + ray * from->stride, order, slots);
}

QC_VECTORISED static bool all_filled(const uint32_t *counts, size_t cases) {
    uint32_t bits = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < cases; i++)
        bits |= counts[i];
    return !(bits & UNFILLED);
}

static bool crunch_block(const job *self, const qc_block *block, const qc_results *results) {
    if (!block->order)
        return crunch_span(self, &block->spans[0], results);

    /* Results are put in order 64 at a time, while they are in L1. */
    _Alignas(QC_ALIGNMENT) uint32_t counts[QC_TILE_CASES], reaches[QC_MAX_RAYS * QC_TILE_CASES];
    const qc_results by_slot = {counts, results->reaches ? reaches : NULL, QC_TILE_CASES,
                                results->skipped_lines};
    qc_tile_kernel *crunch_tile = self->rider ? NULL : self->kernel->tile;
    const uint16_t *order = block->order;
    qc_tile tile = block->before_tiles;
    size_t obstacles = 0;
    memset(results->counts, 0xFF, block->cases * sizeof *results->counts);

    for (size_t i = 0; i < block->tile_count; i++) {
        qc_tile_advance(&tile, block->tile_shapes[i]);
        size_t held = 0;
        if (!qc_order_in_bounds(block, order, QC_TILE_CASES))
            return false;
        if (!(crunch_tile ? crunch_tile(&tile, &by_slot, &held)
                          : crunch_as_spans(self, &tile, &by_slot, &held)))
            return false;
        restore_order(results, &by_slot, self->rays, order, QC_TILE_CASES);
        order += QC_TILE_CASES;
        obstacles += held;
    }
    for (const qc_span *span = block->spans; span < block->spans + block->span_count; span++) {
        for (size_t first = 0; first < span->cases; first += QC_TILE_CASES) {
            size_t cases = QC_MIN(span->cases - first, (size_t)QC_TILE_CASES);
            qc_span slice = qc_span_slice(span, first, cases);
            if (!qc_order_in_bounds(block, order, cases) || !crunch_span(self, &slice, &by_slot))
                return false;
            restore_order(results, &by_slot, self->rays, order, cases);
            order += cases;
        }
        obstacles += span->obstacles;
    }
    return obstacles == block->obstacles && all_filled(results->counts, block->cases);
}

bool qc_crunch_block(const qc_kernel *kernel, const qc_block *block, const qc_results *results) {
    return crunch_block(&(job){kernel, NULL, QC_RAYS}, block, results);
}

static void close_gaps(const qc_results *results, size_t cases) {
    uint32_t *to = results->reaches;
    for (size_t ray = 0; ray < QC_RAYS; ray++) {
        if (qc_is_skipped(results, ray))
            continue;
        memmove(to, results->reaches + ray * results->stride, cases * sizeof *to);
        to += results->stride;
    }
}

bool qc_crunch_piece(const qc_kernel *kernel, const qc_piece *piece, const qc_block *block,
                     const qc_results *results) {
    if (!piece->queen_lines) {
        qc_rider rider;
        qc_rider_prepare(&rider, piece);
        return crunch_block(&(job){kernel, &rider, qc_piece_rays(piece)}, block, results);
    }
    qc_results masked = *results;
    masked.skipped_lines = qc_queen.queen_lines & ~piece->queen_lines;
    bool legal = qc_crunch_block(kernel, block, &masked);
    if (legal && masked.reaches && masked.skipped_lines)
        close_gaps(&masked, block->cases);
    return legal;
}
