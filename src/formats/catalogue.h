/* The columns that a text input has. A job marks those that it wants before reading starts. */
#ifndef QC_FORMATS_CATALOGUE_H
#define QC_FORMATS_CATALOGUE_H

#include "core/buffer.h"
#include "formats/fields.h"

enum { QC_NOT_CARRIED = -1 };

typedef struct qc_own_column {
    char *name;
    qc_field field; /* what the reader takes it for */
    ptrdiff_t cell; /* its place among a row's carried cells */
} qc_own_column;

/* A zeroed catalogue is empty. */
typedef struct qc_catalogue {
    qc_buffer columns;
    bool has_positions;
    bool has_only_squares; /* so its cases have no n or k of their own */

    bool wants_notes; /* for each case, in the batch's side table */
    bool wants_sides; /* a man's friends and enemies in those notes */
    bool wants_all;   /* so a JSON key that is not listed counts as left out */
    size_t cells;     /* in a row */
} qc_catalogue;

static inline size_t qc_column_count(const qc_catalogue *catalogue) {
    return catalogue->columns.size / sizeof(qc_own_column);
}

static inline qc_own_column *qc_column_at(const qc_catalogue *catalogue, size_t index) {
    return (qc_own_column *)catalogue->columns.data + index;
}

bool qc_catalogue_add(qc_catalogue *catalogue, const void *name, size_t size, qc_field field,
                      qc_error *error);

/* The first column with exactly this name, or NULL. */
qc_own_column *qc_catalogue_find(const qc_catalogue *catalogue, const void *name, size_t size);

void qc_catalogue_free(qc_catalogue *catalogue);

#endif
