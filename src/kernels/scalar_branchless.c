/* The 3x3 table, for every obstacle: it wins where being on a ray is hard to predict. */
#include "kernels/sign_table.h"

QC_INLINE bool block_rays(const board *b, int32_t reach[QC_RAYS], size_t width) {
    return block_rays_by_sign(b, reach, true, width);
}

bool qc_scalar_branchless_span(const qc_span *span, const qc_results *results) {
    return crunch_span(span, results);
}
