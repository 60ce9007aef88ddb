/* Finds a table's header, its separator and its columns, in the first window of a text. */
#ifndef QC_FORMATS_CSV_HEADER_H
#define QC_FORMATS_CSV_HEADER_H

#include "formats/fields.h"

typedef struct qc_csv_header {
    int separator;
    size_t start, end;        /* of the header's line in the window, without its newline */
    size_t columns;           /* up to the last one with a name */
    size_t column[QC_FIELDS]; /* where each field is */
    bool is_vague[QC_FIELDS];
    size_t named[QC_FIELDS]; /* how many columns claim to be it */
} qc_csv_header;

/* True if some line names at least two fields. Takes the one that names the most, and of a title
 * and a header that both name them all, the second. */
bool qc_csv_find_header(const uint8_t *text, const uint8_t *end, qc_csv_header *header);

/* Whether it names each field exactly once. */
bool qc_csv_check_header(const qc_csv_header *header, qc_error *error);

#endif
