/* The columns that a job carries from its inputs to its output. */
#ifndef QC_FORMATS_COLUMNS_H
#define QC_FORMATS_COLUMNS_H

#include "core/source.h"

typedef enum qc_carried_kind {
    QC_CARRY_OWN,
    QC_CARRY_N,
    QC_CARRY_ROW,
    QC_CARRY_COL,
    QC_CARRY_K,
    QC_CARRY_FILE,
    QC_CARRY_LINE,
    QC_CARRY_SQUARE,
    QC_CARRY_COLOUR,
    QC_CARRY_CAPTURES,
    QC_CARRY_CASE, /* results always have these two */
    QC_CARRY_COUNT
} qc_carried_kind;

typedef struct qc_carried_column {
    char *name;    /* by which it is found in each input */
    char *heading; /* the same, unless the output has another column of that name */
    char *key;     /* that as a JSON key, with its colon */
    size_t key_size;
    bool is_from_all;
    size_t twins; /* earlier columns of the input with this very name */

    /* For the input under way. */
    qc_carried_kind kind;
    ptrdiff_t cell;           /* of an own column; negative if this input lacks it */
    qc_carried_kind stand_in; /* the case's n, row or col, for a row without the cell; else OWN */
    bool is_number;
} qc_carried_column;

/* Set the first four and zero the rest. */
typedef struct qc_columns {
    const char *request; /* names with commas between them, of which one may be "all" */
    bool is_verbatim;    /* no cell is guarded against spreadsheets */
    bool is_for_cases; /* they go beside cases, not results, which have their own n, row and col */
    bool has_reaches;  /* the results do */

    bool is_listed;
    qc_buffer list;
    const char *file;
    bool needs_cases, needs_counts;
} qc_columns;

static inline size_t qc_columns_count(const qc_columns *columns) {
    return columns->list.size / sizeof(qc_carried_column);
}

static inline qc_carried_column *qc_columns_at(const qc_columns *columns, size_t index) {
    return (qc_carried_column *)columns->list.data + index;
}

/* Finds the columns in a freshly opened source, and has it carry them. The first source says what
 * "all" means. An unknown name is QC_ERROR_ARGUMENT. */
bool qc_columns_bind(qc_columns *columns, qc_source *source, qc_error *error);

void qc_columns_free(qc_columns *columns);

#endif
