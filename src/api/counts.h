/* The inside of qc_counts: results that grow as a job goes. */
#ifndef QC_API_COUNTS_H
#define QC_API_COUNTS_H

#include "core/piece.h"
#include "qcrunch/count.h"

struct qc_counts {
    size_t cases, capacity, columns;
    uint32_t *values;
    qc_chessman *men; /* NULL if they are not wanted */
};

/* Checks `wanted`. NULL on failure. */
qc_counts *qc_counts_create(unsigned wanted, const qc_piece *piece, qc_error *error);

/* Makes room for this many more cases. */
bool qc_counts_reserve(qc_counts *counts, size_t cases, qc_error *error);

/* `men` is only read if they are wanted. */
bool qc_counts_add(qc_counts *counts, size_t cases, const void *values, const void *men,
                   qc_error *error);

/* Ends a public function: hands the results over, or destroys them if the job failed. */
qc_status qc_counts_finish(qc_counts *counts, bool succeeded, qc_counts **to,
                           const qc_error *error);

#endif
