/* Any rider, an obstacle at a time. The cross products take 64 bits. */
#include "kernels/rider_loop.h"

QC_INLINE bool find_blockers(const qc_rider_pass *pass, const rider_case *c,
                             int32_t between[QC_RAYS_A_PASS], size_t width) {
    for (size_t ray = 0; ray < QC_RAYS_A_PASS; ray++)
        between[ray] = INT32_MAX;
    for (size_t j = 0; j < c->k; j++) {
        int64_t row = qc_lane_from_zero(c->rows, j, width),
                col = qc_lane_from_zero(c->cols, j, width);
        if (QC_UNLIKELY(row >= c->n || col >= c->n))
            return false;
        int64_t up = row - (c->row - 1), right = col - (c->col - 1);
        for (size_t line = 0; line < QC_LINES_A_PASS; line++) {
            if (!QC_UNLIKELY(right * pass->row[line] == up * pass->col[line]))
                continue;
            uint32_t offset = (uint32_t)(pass->col[line] ? right : up);
            if (offset == 0)
                return false;
            int32_t *ahead = &between[line], *behind = &between[line + QC_LINES_A_PASS];
            *ahead = (int32_t)QC_MIN((uint32_t)*ahead, offset - 1);
            *behind = (int32_t)QC_MIN((uint32_t)*behind, -offset - 1);
        }
    }
    return true;
}

bool qc_scalar_rider(const qc_rider *rider, const qc_span *span, const qc_results *results) {
    return QC_WITH_WIDTH(span->width, crunch_rider, rider, span, results);
}
