/* A list of squares, each a line of two numbers. */
#include "text/lines.h"
#include "text/regular_rows.h"

static bool read_square(qc_parser *parser, qc_error *error) {
    const bool is_xy = parser->layout->options.squares->is_xy;
    qc_line line = {0};
    if (!qc_read_line(parser, &line, error)) {
        if (parser->state.line == 1)
            qc_error_append(error, ". Give lines '%s', or a table whose header names those columns",
                            is_xy ? "x y" : "row col");
        return false;
    }
    parser->state.ended = line.count == 0;
    return parser->state.ended ||
           (qc_line_is_pair(&line, is_xy ? "'x y'" : "'row col'", error) &&
            qc_parser_add_square(parser, (qc_square){line.numbers[0], line.numbers[1]}, error));
}

QC_INLINE bool take_line(qc_parser *parser, qc_row *row, qc_record_kind kind) {
    (void)kind;
    const qc_numbers *numbers = &parser->fast.numbers;
    return qc_take_number(numbers, row, QC_FIELD_ROW) && qc_is_blank(*row->at++) &&
           qc_take_number(numbers, row, QC_FIELD_COL) && qc_take_newline(row);
}

static bool read_lines(qc_parser *parser, qc_error *error) {
    return qc_read_rows(parser, take_line, QC_SQUARES, false, error);
}

static bool recover(qc_parser *parser) {
    qc_text_skip_line(&parser->text);
    return true;
}

static qc_fit recognise(const qc_text_head *head, size_t *start) {
    *start = 0;
    return qc_starts_with_numbers(head, 1) ? QC_FITS_NUMBERS : QC_FITS_ANYTHING;
}

const qc_text_reader qc_squares_reader = {.recognise = recognise,
                                          .guess_start = qc_guess_line_start,
                                          .skip_gap = qc_skip_blank_lines,
                                          .read_regular = read_lines,
                                          .read = read_square,
                                          .recover = recover};
