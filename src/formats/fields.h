/* The parts of a case, by the names that tables and JSON objects give them. */
#ifndef QC_FORMATS_FIELDS_H
#define QC_FORMATS_FIELDS_H

#include "formats/number.h"

typedef enum qc_field {
    QC_FIELD_N,
    QC_FIELD_ROW,
    QC_FIELD_COL,
    QC_FIELD_OBSTACLES,
    QC_FIELDS,                  /* how many a case needs */
    QC_FIELD_QUEEN = QC_FIELDS, /* her row and column in one */
    QC_FIELD_OTHER,
    QC_FIELD_FEN /* a position, which qc_field_named does not know */
} qc_field;

/* Ignores letter case, blanks, quotes, underscores and hyphens. A vague name, such as "size" or
 * "row", gives way if another names the same field. */
qc_field qc_field_named(const qc_word *name, bool *is_vague);

/* Whether a name is this word in small letters, with the same things ignored. */
bool qc_name_is(const qc_word *name, const char *word);

const char *qc_field_name(qc_field field);

#endif
