/* What crunching gives: a count for each case and, on request, its eight reaches. */
#ifndef QC_CORE_RESULTS_H
#define QC_CORE_RESULTS_H

#include "core/buffer.h"

/* Where results go, as columns, so that vectors of cases store them whole. */
typedef struct qc_results {
    uint32_t *counts;
    uint32_t *reaches; /* NULL if not wanted; else case i's are at reaches[ray * stride + i] */
    size_t stride;
} qc_results;

static inline const char *qc_ray_name(size_t ray) {
    static const char *const names[QC_RAYS] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    return names[ray];
}

static inline qc_results qc_results_from(const qc_results *results, size_t first) {
    return (qc_results){results->counts + first, results->reaches ? results->reaches + first : NULL,
                        results->stride};
}

/* Sizes `storage` for the results of this many cases, and points `results` into it. */
bool qc_results_in(qc_buffer *storage, size_t cases, bool with_reaches, qc_results *results,
                   qc_error *error);

#endif
