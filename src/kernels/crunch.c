/* Feeds a block's tiles and spans to a kernel, and puts the results back in case order. */
#include <string.h>

#include "kernels/kernel.h"

/* A count never has its top bit set, so that bit marks a case that no slot has filled. */
#define UNFILLED 0x80000000U

/* How many lanes are unpacked at a time for a kernel that takes only spans: they fit L1. */
enum { UNPACKED_CASES = 16, JOINED_OBSTACLES = 32 * QC_GROUP_OBSTACLES };

enum { ORDER_PREFETCH_BYTES = 2048 };

typedef struct job {
    const qc_kernel *kernel;
    const qc_rider *rider; /* NULL for the queen's lines */
    size_t rays;           /* that the kernel stores */
    bool by_slot;          /* whether the counts are left in the order of the slots */
} job;

static bool crunch_span(const job *self, const qc_span *span, const qc_results *results) {
    return self->rider ? self->kernel->rider->span(self->rider, span, results)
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

QC_OUT_OF_LINE bool crunch_unpacked_tile(const job *self, const qc_tile *tile,
                                         const qc_results *results, size_t *obstacles) {
    return QC_WITH_WIDTH(tile->shape.width, crunch_unpacked, self, tile, results, obstacles);
}

static bool crunch_tile(const job *self, const qc_tile *tile, const qc_results *results,
                        size_t *obstacles) {
    if (self->rider)
        return self->kernel->rider->tile(self->rider, tile, results, obstacles);
    if (self->kernel->tile)
        return self->kernel->tile(tile, results, obstacles);
    return crunch_unpacked_tile(self, tile, results, obstacles);
}

/* A sliced case is joined a piece at a time. Each piece is a case with the same queen, and a ray
 * reaches as far as it does in the piece where it is shortest. */
static bool crunch_joined(const job *self, const qc_sliced_span *one, const qc_results *results) {
    const qc_span *span = &one->span;
    const int32_t n = qc_lane_get(span->n, 0, span->width);
    const int32_t queen_row = qc_lane_get(span->queen_row, 0, span->width);
    const int32_t queen_col = qc_lane_get(span->queen_col, 0, span->width);
    _Alignas(QC_ALIGNMENT) int32_t rows[JOINED_OBSTACLES], cols[JOINED_OBSTACLES];
    uint32_t count = 0, reaches[QC_MAX_RAYS], shortest[QC_MAX_RAYS];
    if ((uint32_t)n > qc_lane_max_n(span->width))
        return false;
    memset(shortest, 0xFF, sizeof shortest);
    for (size_t first = 0, k = qc_span_k(span, 0); first == 0 || first < k;
         first += JOINED_OBSTACLES) {
        const size_t joined = QC_MIN(k - first, (size_t)JOINED_OBSTACLES);
        const int64_t offsets[] = {0, (int64_t)joined};
        const qc_span piece = {4, 1, joined, offsets, &n, &queen_row, &queen_col, rows, cols};
        qc_sliced_join(one, first, joined, rows, cols);
        if (!crunch_span(self, &piece, &(qc_results){&count, reaches, 1, 0}))
            return false;
        for (size_t ray = 0; ray < self->rays; ray++)
            shortest[ray] = QC_MIN(shortest[ray], reaches[ray]);
    }
    results->counts[0] = 0;
    for (size_t ray = 0; ray < self->rays; ray++) {
        results->counts[0] += qc_is_skipped(results, ray) ? 0 : shortest[ray];
        if (results->reaches)
            results->reaches[ray * results->stride] = shortest[ray];
    }
    return true;
}

static bool crunch_sliced(const job *self, qc_sliced_span sliced, const qc_results *results) {
    if (!self->rider && self->kernel->sliced)
        return self->kernel->sliced(&sliced, results);
    for (size_t i = 0; sliced.span.cases > 0; i++) {
        const qc_sliced_span one = qc_sliced_take(&sliced, 1);
        const qc_results own = qc_results_from(results, i);
        if (!crunch_joined(self, &one, &own))
            return false;
    }
    return true;
}

QC_INLINE void scatter(uint32_t *restrict to, const uint32_t *restrict from, const uint16_t *order,
                       size_t slots) {
#pragma GCC unroll 16
    for (size_t slot = 0; slot < slots; slot++)
        to[order[slot]] = from[slot]; // NOLINT(clang-analyzer-core.uninitialized.Assign)
}

QC_VECTORISED static bool all_filled(const uint32_t *counts, size_t cases) {
    uint32_t bits = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < cases; i++)
        bits |= counts[i];
    return !(bits & UNFILLED);
}

/* Results are put in order 64 at a time, while they are in L1. */
typedef struct reordering {
    const qc_block *block;
    const uint16_t *order; /* of the next slot, or NULL if results stay in their slots */
    qc_results by_slot, by_case;
    size_t rays;
} reordering;

QC_INLINE bool pass_on(reordering *self, size_t slots) {
    if (!self->order) {
        self->by_slot.counts += slots;
        return true;
    }
    if (!qc_order_in_bounds(self->block, self->order, slots))
        return false;
    qc_prefetch(self->order, ORDER_PREFETCH_BYTES);
    qc_prefetch(self->order, ORDER_PREFETCH_BYTES + QC_ALIGNMENT);
    const qc_results *to = &self->by_case, *from = &self->by_slot;
    scatter(to->counts, from->counts, self->order, slots);
    for (size_t ray = 0; to->reaches && ray < self->rays; ray++)
        scatter(to->reaches + ray * to->stride, from->reaches + ray * from->stride, self->order,
                slots);
    self->order += slots;
    return true;
}

static bool crunch_tiles(const job *self, reordering *slots, size_t *obstacles) {
    const qc_block *block = slots->block;
    qc_tile tile = block->before_tiles;
    for (size_t i = 0; i < block->tile_count; i++) {
        qc_tile_advance(&tile, block->tile_shapes[i]);
        size_t held = 0;
        if (!crunch_tile(self, &tile, &slots->by_slot, &held) || !pass_on(slots, QC_TILE_CASES))
            return false;
        *obstacles += held;
    }
    return true;
}

static bool crunch_spans(const job *self, reordering *slots, size_t *obstacles) {
    const qc_block *block = slots->block;
    for (const qc_span *span = block->spans; span < block->spans + block->span_count; span++) {
        for (size_t first = 0; first < span->cases; first += QC_TILE_CASES) {
            const size_t cases = QC_MIN(span->cases - first, (size_t)QC_TILE_CASES);
            const qc_span some = qc_span_slice(span, first, cases);
            if (!crunch_span(self, &some, &slots->by_slot) || !pass_on(slots, cases))
                return false;
        }
        *obstacles += span->obstacles;
    }
    for (size_t i = 0; i < block->sliced_count; i++) {
        for (qc_sliced_span rest = block->sliced[i]; rest.span.cases > 0;) {
            const size_t cases = QC_MIN(rest.span.cases, (size_t)QC_TILE_CASES);
            if (!crunch_sliced(self, qc_sliced_take(&rest, cases), &slots->by_slot) ||
                !pass_on(slots, cases))
                return false;
        }
        *obstacles += block->sliced[i].span.obstacles;
    }
    return true;
}

static bool crunch_slots(const job *self, reordering *slots) {
    size_t obstacles = 0;
    return crunch_tiles(self, slots, &obstacles) && crunch_spans(self, slots, &obstacles) &&
           obstacles == slots->block->obstacles;
}

static bool crunch_block(const job *self, const qc_block *block, const qc_results *results) {
    if (!block->order)
        return crunch_span(self, &block->spans[0], results);
    if (self->by_slot)
        return qc_order_is_permutation(block) &&
               crunch_slots(self, &(reordering){.block = block, .by_slot = *results});

    _Alignas(QC_ALIGNMENT) uint32_t counts[QC_TILE_CASES], reaches[QC_MAX_RAYS * QC_TILE_CASES];
    const qc_results by_slot = {counts, results->reaches ? reaches : NULL, QC_TILE_CASES,
                                results->skipped_lines};
    memset(results->counts, 0xFF, block->cases * sizeof *results->counts);
    return crunch_slots(self, &(reordering){block, block->order, by_slot, *results, self->rays}) &&
           all_filled(results->counts, block->cases);
}

bool qc_crunch_block(const qc_kernel *kernel, const qc_block *block, const qc_results *results) {
    return crunch_block(&(job){.kernel = kernel, .rays = QC_RAYS}, block, results);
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

static bool crunch_piece(job self, const qc_piece *piece, const qc_block *block,
                         const qc_results *results) {
    if (!piece->queen_lines) {
        qc_rider rider;
        qc_rider_prepare(&rider, piece);
        self.rider = &rider;
        self.rays = qc_piece_rays(piece);
        return crunch_block(&self, block, results);
    }
    qc_results masked = *results;
    masked.skipped_lines = qc_queen.queen_lines & ~piece->queen_lines;
    self.rays = QC_RAYS;
    bool legal = crunch_block(&self, block, &masked);
    if (legal && masked.reaches && masked.skipped_lines)
        close_gaps(&masked, block->cases);
    return legal;
}

bool qc_crunch_piece(const qc_kernel *kernel, const qc_piece *piece, const qc_block *block,
                     const qc_results *results) {
    return crunch_piece((job){.kernel = kernel}, piece, block, results);
}

bool qc_crunch_by_slot(const qc_kernel *kernel, const qc_piece *piece, const qc_block *block,
                       uint32_t *counts) {
    return crunch_piece((job){.kernel = kernel, .by_slot = true}, piece, block,
                        &(qc_results){.counts = counts});
}
