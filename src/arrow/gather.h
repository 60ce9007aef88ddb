/* The careful way from a table's rows to cases, a cell at a time. It takes every layout, and says
 * what is wrong with a bad row. */
#ifndef QC_ARROW_GATHER_H
#define QC_ARROW_GATHER_H

#include "arrow/table.h"
#include "core/buffer.h"
#include "formats/fen.h"

/* How a table's cells are understood. */
typedef struct qc_table_options {
    int origin;
    bool ignore_stray;
    qc_men men;
} qc_table_options;

typedef struct qc_gathered {
    qc_cases *cases;
    qc_buffer *men;        /* NULL, or gets a qc_chessman for each case of a position */
    const qc_piece *piece; /* for their captures */
} qc_gathered;

/* Replaces the contents of `to` with the rows' cases, which are then known to be legal. The
 * `bad_case` of an error is its row in the whole input. */
bool qc_gather_cases(const qc_rows *rows, const qc_table_options *options, const qc_gathered *to,
                     qc_error *error);

#endif
