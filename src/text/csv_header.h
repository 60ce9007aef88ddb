/* Finds a table's header, its separator and its columns, in the head of a text. */
#ifndef QC_TEXT_CSV_HEADER_H
#define QC_TEXT_CSV_HEADER_H

#include "text/parser.h"

/* A reader's `recognise`. A header is the line that names the most fields, and at least two, or a
 * position. Of a title and a header that both name them all, it is the second. */
qc_fit qc_csv_recognise(const qc_text_head *head, size_t *start);

/* A reader's `prepare`. Fails unless the header names each field exactly once. */
bool qc_csv_prepare(const qc_text_head *head, qc_text_layout *layout, qc_parser *parser,
                    qc_error *error);

#endif
