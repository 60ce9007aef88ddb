/* The 3x3 table, for obstacles that are on a ray. */
#include "kernels/sign_table.h"

QC_INLINE bool block_rays(const board *b, int32_t reach[QC_RAYS], size_t width) {
    return block_rays_by_sign(b, reach, false, width);
}

bool qc_scalar_sign_span(const qc_span *span, const qc_results *results) {
    return crunch_span(span, results);
}
