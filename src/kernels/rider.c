#include "kernels/rider.h"

#include <stdlib.h>

static double inverse(int32_t step) {
    return step == 0 ? 1 : 1.0 / abs(step);
}

void qc_rider_prepare(qc_rider *rider, const qc_piece *piece) {
    rider->lines = piece->lines;
    rider->pass_count = (piece->lines + QC_LINES_A_PASS - 1) / QC_LINES_A_PASS;
    for (size_t first = 0; first < piece->lines; first += QC_LINES_A_PASS) {
        qc_rider_pass *pass = &rider->passes[first / QC_LINES_A_PASS];
        pass->lines = QC_MIN(piece->lines - first, (size_t)QC_LINES_A_PASS);
        for (size_t ray = 0; ray < QC_RAYS_A_PASS; ray++) {
            size_t line = ray % QC_LINES_A_PASS, side = ray / QC_LINES_A_PASS;
            qc_step step =
                piece->steps[first + QC_MIN(line, pass->lines - 1) + side * piece->lines];
            pass->col[ray] = step.col;
            pass->row[ray] = step.row;
            pass->per_col[ray] = inverse(step.col);
            pass->per_row[ray] = inverse(step.row);
            pass->counted[ray] = -(line < pass->lines);
        }
    }
}
