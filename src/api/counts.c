#include "api/counts.h"

#include <stdlib.h>
#include <string.h>

#include "core/buffer.h"

/* realloc moves the pages of a big array, where a qc_buffer would copy them. */
static bool resize(qc_counts *counts, size_t capacity, bool has_men, qc_error *error) {
    uint32_t *values = realloc(counts->values, capacity * counts->columns * sizeof *values);
    if (!values)
        return QC_FAIL_MEMORY(error);
    counts->values = values;
    if (has_men) {
        qc_chessman *men = realloc(counts->men, capacity * sizeof *men);
        if (!men)
            return QC_FAIL_MEMORY(error);
        counts->men = men;
    }
    counts->capacity = capacity;
    return true;
}

qc_counts *qc_counts_create(unsigned wanted, const qc_piece *piece, qc_error *error) {
    if (wanted & ~(unsigned)(QC_WANT_REACHES | QC_WANT_MEN)) {
        qc_error_set(error, QC_ERROR_ARGUMENT, "`wanted` is not a sum of qc_want values");
        return NULL;
    }
    qc_counts *counts = qc_allocate(sizeof *counts, error);
    if (!counts)
        return NULL;
    counts->columns = 1 + (wanted & QC_WANT_REACHES ? qc_piece_rays(piece) : 0);
    if (resize(counts, 1, wanted & QC_WANT_MEN, error))
        return counts;
    qc_counts_destroy(counts);
    return NULL;
}

bool qc_counts_reserve(qc_counts *counts, size_t cases, qc_error *error) {
    if (cases <= counts->capacity - counts->cases)
        return true;
    const size_t most = SIZE_MAX / 2 / ((1 + QC_MAX_RAYS) * sizeof(uint32_t));
    if (cases > most || counts->cases + cases > most)
        return QC_FAIL_MEMORY(error);
    return resize(counts, QC_MAX(counts->cases + cases, counts->capacity + counts->capacity / 2),
                  counts->men != NULL, error);
}

bool qc_counts_add(qc_counts *counts, size_t cases, const void *values, const void *men,
                   qc_error *error) {
    if (!qc_counts_reserve(counts, cases, error))
        return false;
    memcpy(counts->values + counts->cases * counts->columns, values,
           cases * counts->columns * sizeof *counts->values);
    if (counts->men)
        memcpy(counts->men + counts->cases, men, cases * sizeof *counts->men);
    counts->cases += cases;
    return true;
}

qc_status qc_counts_finish(qc_counts *counts, bool succeeded, qc_counts **to,
                           const qc_error *error) {
    *to = succeeded ? counts : NULL;
    if (!succeeded)
        qc_counts_destroy(counts);
    return qc_to_status(succeeded, error);
}

size_t qc_counts_cases(const qc_counts *counts) {
    return counts->cases;
}

size_t qc_counts_columns(const qc_counts *counts) {
    return counts->columns;
}

uint32_t *qc_counts_values(qc_counts *counts) {
    return counts->values;
}

qc_chessman *qc_counts_men(qc_counts *counts) {
    return counts->men;
}

void qc_counts_destroy(qc_counts *counts) {
    if (!counts)
        return;
    free(counts->values);
    free(counts->men);
    free(counts);
}
