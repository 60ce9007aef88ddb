/* The keys of JSON objects. Those of the first objects serve as the input's columns. */
#ifndef QC_TEXT_JSON_KEYS_H
#define QC_TEXT_JSON_KEYS_H

#include "text/parser.h"

enum { QC_LONGEST_KEY = 1024 }; /* a longer one cannot be carried */

typedef struct qc_json_key {
    qc_field field;
    bool is_vague;
    size_t size;
    uint8_t name[QC_LONGEST_KEY]; /* unescaped if columns may be carried */
} qc_json_key;

/* Reads a key and its colon. */
bool qc_json_read_key(qc_parser *parser, qc_json_key *key, qc_error *error);

/* A bit for each field that a key of this field gives. */
static inline unsigned qc_fields_given_by(qc_field field) {
    return field == QC_FIELD_QUEEN ? 1U << QC_FIELD_ROW | 1U << QC_FIELD_COL : 1U << field;
}

/* The kind of an object that has these fields. */
qc_record_kind qc_json_kind(const qc_text_options *options, unsigned fields);

/* A reader's `prepare`. Looks at the first object for the kind of records, and if columns may be
 * carried, at all that start in the head for their keys. Bad JSON just ends the look. */
bool qc_json_prepare(const qc_text_head *head, qc_text_layout *layout, qc_parser *parser,
                     qc_error *error);

#endif
