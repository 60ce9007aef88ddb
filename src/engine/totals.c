#include "engine/totals.h"

qc_totals qc_totals_of(const qc_block *block, const uint32_t *counts, uint64_t first_index) {
    uint64_t sum = 0, weighted = 0; /* weighted by the index within the block */
    for (uint32_t i = 0; i < block->cases; i++) {
        sum += counts[i];
        weighted += (uint64_t)i * counts[i];
    }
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
