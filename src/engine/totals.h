/* What a run adds up to. Totals of parts of a run add up to the whole's, in any order. */
#ifndef QC_ENGINE_TOTALS_H
#define QC_ENGINE_TOTALS_H

#include "core/block.h"

typedef struct qc_totals {
    qc_uint128 sum;
    uint64_t cases, obstacles;
    uint64_t digest; /* the sum of (index + 1) * count, modulo 2^64 */
} qc_totals;

/* `first_index` is that of the block's first case in the whole run. */
qc_totals qc_totals_of(const qc_block *block, const uint32_t *counts, uint64_t first_index);

void qc_totals_add(qc_totals *totals, const qc_totals *part);

#endif
