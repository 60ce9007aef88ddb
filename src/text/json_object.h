/* One JSON object, read carefully, as a case or a position. Its keys may come in any order. */
#ifndef QC_TEXT_JSON_OBJECT_H
#define QC_TEXT_JSON_OBJECT_H

#include "text/json_keys.h"
#include "text/json_regular.h"

enum { QC_MOST_REGULAR_MEMBERS = 32 };

typedef struct qc_json_object {
    bool begun_in_line;           /* its first key is on the line of its brace */
    unsigned seen, named_exactly; /* a bit for each field */
    int64_t numbers[QC_FIELD_OBSTACLES];
    size_t fen_size;
    uint8_t fen[QC_FEN_LONGEST];

    /* A later key can make a bad value no matter: "size": "small" does no harm beside "n". */
    unsigned doubtful;
    qc_error doubts[QC_FIELD_FEN + 1];

    bool has_unlisted_key;
    bool is_regular; /* the fast path could read objects like it, and these are its members */
    size_t member_count;
    qc_json_member members[QC_MOST_REGULAR_MEMBERS];
} qc_json_object;

/* Reads from its opening brace to its closing one. The obstacles go to qc_parser_add. */
bool qc_json_read_object(qc_parser *parser, qc_json_object *object, qc_error *error);

bool qc_json_add_cases(qc_parser *parser, qc_json_object *object, qc_error *error);

#endif
