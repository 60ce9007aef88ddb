/* The fast path for JSON: objects that differ from one that the careful parser has read only in
 * their values. */
#ifndef QC_TEXT_JSON_REGULAR_H
#define QC_TEXT_JSON_REGULAR_H

#include "text/parser.h"

typedef struct qc_json_member {
    const uint8_t *start, *end; /* of the value */
    qc_field field;             /* that the case takes from it */
    const qc_own_column *carried;
} qc_json_member;

/* Makes the object at `start` the shape, if it fits one. `next` is the next object's start, so many
 * `lines` on. No value may run over a line's end. */
void qc_json_learn_shape(qc_json_shape *shape, const uint8_t *start, const qc_json_member *members,
                         size_t count, const uint8_t *next, size_t lines);

bool qc_json_read_regular(qc_parser *parser, qc_error *error);

/* For both paths: the position in what stands between a string's quotes. */
bool qc_json_parse_position(const uint8_t *escaped, size_t size, qc_position *position,
                            qc_error *error);

#endif
