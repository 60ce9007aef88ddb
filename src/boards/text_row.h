/* One line of a grid in text, as cells. */
#ifndef QC_BOARDS_TEXT_ROW_H
#define QC_BOARDS_TEXT_ROW_H

#include "core/buffer.h"

typedef struct qc_line {
    const uint8_t *bytes;
    size_t size;
} qc_line;

typedef struct qc_row_syntax {
    const char *free_characters; /* in UTF-8 */
    uint8_t is_obstacle[128];    /* the same, for ASCII */
    uint8_t separator;           /* of a table's cells; 0 if each character is a square */
} qc_row_syntax;

qc_row_syntax qc_row_syntax_of(const char *free_characters);

/* Drops the blanks at a line's end, unless they are free squares. */
qc_line qc_trim_row(const qc_row_syntax *syntax, qc_line line);

/* Sets the separator, if the grid's first line is a table's. */
void qc_choose_separator(qc_row_syntax *syntax, qc_line first);

/* What a table's row says beyond its cells, by which labels can be told from squares. */
typedef struct qc_row_facts {
    size_t numbers;      /* how many cells are numbers */
    size_t letters;      /* and how many are letters */
    bool counts_up;      /* each is one more than the last */
    double first_number; /* if the first cell is one, else NaN */
} qc_row_facts;

/* Replaces the contents of `cells`. An error starts with the place in the line. */
bool qc_parse_row(const qc_row_syntax *syntax, qc_line line, qc_buffer *cells, qc_row_facts *facts,
                  qc_error *error);

#endif
