#include "engine/totals.h"

#include <string.h>

/* A 64-bit lane holds two counts, so they are summed without being widened first. */
enum { PAIRS = 8, LANES = 2 * PAIRS };

/* As in Fletcher's checksum, a running sum of running sums weighs the counts without a
 * multiplication. Sums of whole pairs wrap, but taking the odd counts out of them undoes that. */
typedef struct running {
    uint64_t pairs[PAIRS], pairs_again[PAIRS];
    uint64_t odd[PAIRS], odd_again[PAIRS];
    uint32_t min[LANES];
    int32_t max[LANES];
} running;

/* QC_NO_RESULT is the highest unsigned value and a negative signed one, so it drops out of both
 * extremes. */
QC_INLINE void add_lanes(running *so_far, const uint32_t *counts) {
    int32_t counted[LANES];
    uint64_t pairs[PAIRS];
#pragma omp simd
    for (size_t lane = 0; lane < LANES; lane++) {
        const uint32_t count = counts[lane], min = so_far->min[lane];
        const int32_t or_zero = QC_MAX((int32_t)count, 0), max = so_far->max[lane];
        counted[lane] = or_zero;
        so_far->min[lane] = QC_MIN(min, count);
        so_far->max[lane] = QC_MAX(max, or_zero);
    }
    memcpy(pairs, counted, sizeof pairs);
#pragma omp simd
    for (size_t i = 0; i < PAIRS; i++) {
        so_far->pairs_again[i] += so_far->pairs[i] += pairs[i];
        so_far->odd_again[i] += so_far->odd[i] += pairs[i] >> 32;
    }
}

QC_VECTORISED static void add_counts(running *result, const uint32_t *counts, size_t rounds) {
    running so_far = *result;
    for (size_t round = 0; round < rounds; round++)
        add_lanes(&so_far, counts + round * LANES);
    *result = so_far;
}

qc_totals qc_totals_of(const qc_block *block, const uint32_t *counts, uint64_t first_index) {
    const size_t rounds = block->cases / LANES, left = block->cases % LANES;
    running all = {0};
    uint32_t last[LANES];
    memset(all.min, 0xFF, sizeof all.min);
    memset(last, 0xFF, sizeof last);
    memcpy(last, counts + rounds * LANES, left * sizeof *counts);
    add_counts(&all, counts, rounds);
    add_counts(&all, last, 1);

    qc_totals totals = {.cases = block->cases, .obstacles = block->obstacles, .min = UINT32_MAX};
    for (size_t lane = 0; lane < LANES; lane++) {
        const size_t i = lane / 2;
        uint64_t sum = lane % 2 ? all.odd[i] : all.pairs[i] - (all.odd[i] << 32);
        uint64_t again =
            lane % 2 ? all.odd_again[i] : all.pairs_again[i] - (all.odd_again[i] << 32);
        totals.sum += sum;
        totals.digest += (first_index + 1 + (rounds + 1) * LANES + lane) * sum - LANES * again;
        totals.min = QC_MIN(totals.min, all.min[lane]);
        totals.max = QC_MAX(totals.max, (uint32_t)all.max[lane]);
    }
    return totals;
}

/* These two add a stretch of slots to `totals`, weighing each count by its entry of the order. */
static void add_slots(qc_totals *totals, const uint32_t *counts, const uint16_t *order,
                      size_t slots) {
    for (size_t slot = 0; slot < slots; slot++) {
        totals->sum += counts[slot];
        totals->digest += (uint64_t)counts[slot] * order[slot];
        totals->min = QC_MIN(totals->min, counts[slot]);
        totals->max = QC_MAX(totals->max, counts[slot]);
    }
}

/* Over such a stretch, the products of low counts and one byte of their entries add up in 32 bits,
 * which is twice the lanes. Only short cases have totals that take time, and most have low counts.
 */
enum { STRETCH_SLOTS = 2048, LOW_COUNT = (1 << 24) / STRETCH_SLOTS };

/* Returns how many slots it has added: all pairs of them, or none if a count is not low. Entries
 * are loaded in pairs, since 16-bit lanes would keep the loop out of AVX-512F. */
QC_VECTORISED static size_t add_low_slots(qc_totals *totals, const uint32_t *counts,
                                          const uint16_t *order, size_t slots) {
    const size_t pairs = slots / 2;
    uint32_t sum = 0, by_low_byte = 0, by_high_byte = 0, min = UINT32_MAX, max = 0;
    for (size_t i = 0; i < pairs; i++) {
        const uint32_t first = counts[2 * i], second = counts[2 * i + 1];
        const uint32_t lower = QC_MIN(first, second), higher = QC_MAX(first, second);
        uint32_t entries;
        memcpy(&entries, order + 2 * i, sizeof entries);
        sum += first + second;
        by_low_byte += first * (entries & 0xFF) + second * (entries >> 16 & 0xFF);
        by_high_byte += first * (entries >> 8 & 0xFF) + second * (entries >> 24);
        min = QC_MIN(min, lower);
        max = QC_MAX(max, higher);
    }
    if (max > LOW_COUNT)
        return 0;
    totals->sum += sum;
    totals->digest += by_low_byte + ((uint64_t)by_high_byte << 8);
    totals->min = QC_MIN(totals->min, min);
    totals->max = QC_MAX(totals->max, max);
    return 2 * pairs;
}

qc_totals qc_totals_of_slots(const qc_block *block, const uint32_t *counts, uint64_t first_index) {
    if (!block->order)
        return qc_totals_of(block, counts, first_index);
    qc_totals totals = {.cases = block->cases, .obstacles = block->obstacles, .min = UINT32_MAX};
    for (size_t at = 0; at < block->cases; at += STRETCH_SLOTS) {
        const size_t slots = QC_MIN(block->cases - at, (size_t)STRETCH_SLOTS);
        const size_t done = add_low_slots(&totals, counts + at, block->order + at, slots);
        add_slots(&totals, counts + at + done, block->order + at + done, slots - done);
    }
    totals.digest += (first_index + 1) * (uint64_t)totals.sum;
    return totals;
}

void qc_totals_add(qc_totals *totals, const qc_totals *part) {
    if (part->cases == 0)
        return;
    totals->min = totals->cases == 0 ? part->min : QC_MIN(totals->min, part->min);
    totals->max = QC_MAX(totals->max, part->max);
    totals->sum += part->sum;
    totals->cases += part->cases;
    totals->obstacles += part->obstacles;
    totals->digest += part->digest;
}
