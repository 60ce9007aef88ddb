/* Between the text source and the parser of each format. */
#ifndef QC_FORMATS_PARSER_H
#define QC_FORMATS_PARSER_H

#include "core/rules.h"
#include "formats/text_source.h"
#include "formats/text_stream.h"

typedef struct qc_parser {
    void *state; /* the format's own, zeroed at first */
    qc_text_options options;
    qc_cases *list;  /* where cases go */
    size_t pending;  /* obstacles of the case under way, stored after those of `list` */
    uint64_t strays; /* of the case under way */
    uint64_t index;  /* of the case under way */
    uint64_t line;   /* the one that an error is about */
    bool ended;      /* set by the format, at the end of the input */
    qc_text_stream text;
} qc_parser;

typedef struct qc_text_format {
    const char *name;
    size_t state_size;

    /* Looks at the start of the text, without consuming any. */
    bool (*recognises)(const uint8_t *text, const uint8_t *end, void *state);

    /* Reads the next record, and adds its cases, which may be none. */
    bool (*read)(qc_parser *parser, qc_error *error);

    /* After a failed read, moves on to the next record. False if that cannot be found. */
    bool (*recover)(qc_parser *parser);
} qc_text_format;

extern const qc_text_format qc_txt_format, qc_csv_format, qc_jsonl_format, qc_epd_format;

/* Squares are given to these as the file has them. */

/* These three are for a format that knows the board first, and so can say which line is wrong. */
bool qc_parser_check_queen(const qc_parser *parser, int64_t n, qc_square queen, qc_error *error);
bool qc_parser_add_checked(qc_parser *parser, int64_t n, qc_square queen, qc_square obstacle,
                           qc_error *error);
bool qc_parser_end_checked(qc_parser *parser, int64_t n, qc_square queen, qc_error *error);

/* These two are for one whose obstacles may come first. */
bool qc_parser_add(qc_parser *parser, qc_square obstacle, qc_error *error);
bool qc_parser_end(qc_parser *parser, int64_t n, qc_square queen, qc_error *error);

#endif
