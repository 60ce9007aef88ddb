/* The textbook loop: an if-chain finds an obstacle's ray and lowers that reach. */
#include "kernels/case_loop.h"

QC_INLINE void block_line(int32_t *ahead, int32_t *behind, int32_t offset) {
    if (offset > 0)
        *ahead = least(*ahead, offset - 1);
    else
        *behind = least(*behind, -offset - 1);
}

QC_INLINE bool block_rays(const board *b, int32_t reach[QC_RAYS], size_t width) {
    for (size_t j = 0; j < b->k; j++) {
        uint32_t row = qc_lane_from_zero(b->rows, j, width);
        uint32_t col = qc_lane_from_zero(b->cols, j, width);
        if (QC_UNLIKELY(row > b->last || col > b->last))
            return false;
        int32_t up = (int32_t)(row - b->queen_row), right = (int32_t)(col - b->queen_col);
        if (QC_UNLIKELY(right == 0)) {
            if (up == 0)
                return false;
            block_line(&reach[QC_N], &reach[QC_S], up);
        } else if (QC_UNLIKELY(up == 0)) {
            block_line(&reach[QC_E], &reach[QC_W], right);
        } else if (QC_UNLIKELY(up == right)) {
            block_line(&reach[QC_NE], &reach[QC_SW], right);
        } else if (QC_UNLIKELY(up == -right)) {
            block_line(&reach[QC_SE], &reach[QC_NW], right);
        }
    }
    return true;
}

bool qc_scalar_branchy_span(const qc_span *span, const qc_results *results) {
    return crunch_span(span, results);
}
