#include "engine/totals.h"

enum { LANES = 8 };

/* Returns the sum of the counts, and in `weighted` the sum of each times its index. As in
 * Fletcher's checksum, a running sum of running sums weighs them without a multiplication. */
QC_VECTORISED static uint64_t add_counts(const uint32_t *counts, size_t cases, uint64_t *weighted) {
    uint64_t sums[LANES] = {0}, sums_of_sums[LANES] = {0};
    size_t whole = cases - cases % LANES;
    for (size_t i = 0; i < whole; i += LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[lane] += counts[i + lane];
            sums_of_sums[lane] += sums[lane];
        }
    }
    uint64_t sum = 0;
    *weighted = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        sum += sums[lane];
        *weighted += (whole + lane) * sums[lane] - LANES * sums_of_sums[lane];
    }
    for (size_t i = whole; i < cases; i++) {
        sum += counts[i];
        *weighted += i * counts[i];
    }
    return sum;
}

qc_totals qc_totals_of(const qc_block *block, const uint32_t *counts, uint64_t first_index) {
    uint64_t weighted = 0, sum = add_counts(counts, block->cases, &weighted);
    return (qc_totals){.sum = sum,
                       .cases = block->cases,
                       .obstacles = block->obstacles,
                       .digest = weighted + (first_index + 1) * sum};
}

void qc_totals_add(qc_totals *totals, const qc_totals *part) {
    totals->sum += part->sum;
    totals->cases += part->cases;
    totals->obstacles += part->obstacles;
    totals->digest += part->digest;
}
