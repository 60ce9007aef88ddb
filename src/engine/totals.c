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
