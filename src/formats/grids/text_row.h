/* One row of a grid in text, as cells, and which of the grid's symbols are free. */
#ifndef QC_GRIDS_TEXT_ROW_H
#define QC_GRIDS_TEXT_ROW_H

#include "formats/grids/board.h"
#include "formats/number.h"

enum { QC_MOST_SYMBOLS = 16 };

typedef struct qc_row_text {
    const uint8_t *bytes;
    size_t size;
} qc_row_text;

typedef struct qc_symbol {
    qc_word text;
    double value; /* NaN for a character that is no digit */
    bool is_obstacle;
} qc_symbol;

/* The numbers along one row or column, while they count up or down as labels do. */
typedef struct qc_sequence {
    double first, step, length;
    bool is_broken;
} qc_sequence;

/* It needs only `options` set to start with. */
typedef struct qc_row_parser {
    const qc_board_options *options;
    bool is_movingai;
    uint8_t separator; /* 0 if each character is a square, and a space for any run of them */
    qc_symbol symbols[QC_MOST_SYMBOLS + 1]; /* the first that were met, and the latest other one */
    size_t symbol_count;
    const qc_symbol *symbol_of_byte[256];
    bool is_ambiguous;
    qc_sequence first_rows[2], first_columns[2];
} qc_row_parser;

/* Drops the blanks at both ends, unless they are free squares. */
qc_row_text qc_trim_row(const qc_row_parser *self, qc_row_text row);

/* The separator of a grid that starts with this row. */
uint8_t qc_separator_of(const qc_row_parser *self, qc_row_text first);

/* `cells` needs a byte for each of the row's. `y` counts the rows before it. */
bool qc_parse_row(qc_row_parser *self, qc_row_text row, size_t y, uint8_t *cells, size_t *width,
                  qc_error *error);

/* Whether the rows so far have only one reading. */
bool qc_check_symbols(const qc_row_parser *self, qc_error *error);

#endif
