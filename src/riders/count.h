/* u(q; n): the choice of a method, and the refusal of jobs that are too big. */
#ifndef QC_RIDERS_COUNT_H
#define QC_RIDERS_COUNT_H

#include "core/piece.h"
#include "core/uint128.h"
#include "qcrunch/placements.h"

typedef enum qc_count_method { QC_BY_CHEAPEST, QC_BY_SQUARES, QC_BY_LINES } qc_count_method;

typedef struct qc_count_job {
    const qc_piece *piece;
    qc_board_shape shape;
    int q, n;
    int threads;
    qc_progress_callback *progress;
    void *context;
    qc_count_method method; /* the tests force one */
} qc_count_job;

/* Fails as qc_count_exactly would before it starts. Otherwise estimates the work, in seconds of one
 * core. The estimate is the same on every machine. */
bool qc_count_admit(const qc_count_job *job, double *seconds, qc_error *error);

bool qc_count_exactly(const qc_count_job *job, qc_uint128 *count, qc_error *error);

#endif
