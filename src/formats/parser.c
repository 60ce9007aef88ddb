/* Builds cases for the parsers, and applies the options that all text formats share. */
#include "formats/parser.h"

#include <inttypes.h>

static qc_square one_based(const qc_parser *parser, qc_square square) {
    return (qc_square){square.row + parser->options.zero_based,
                       square.col + parser->options.zero_based};
}

/* Says why a square is refused, in the file's own coordinates. */
static bool refuse(const qc_parser *parser, const char *piece, qc_square square, int64_t n,
                   qc_error *error) {
    int origin = !parser->options.zero_based;
    qc_explain_square(piece, square, n, origin, error);
    if (origin == 1 && (square.row == 0 || square.col == 0))
        qc_error_append(error, "; if yours count from 0, add '--origin 0'");
    return false;
}

bool qc_parser_check_queen(const qc_parser *parser, int64_t n, qc_square queen, qc_error *error) {
    return qc_is_on_board(one_based(parser, queen), n) || refuse(parser, "queen", queen, n, error);
}

static void store(qc_parser *parser, qc_square obstacle) {
    qc_cases *list = parser->list;
    list->rows[list->obstacles + parser->pending] = (int32_t)obstacle.row;
    list->cols[list->obstacles + parser->pending++] = (int32_t)obstacle.col;
}

bool qc_parser_add_checked(qc_parser *parser, int64_t n, qc_square queen, qc_square obstacle,
                           qc_error *error) {
    if (!qc_is_legal_obstacle(one_based(parser, obstacle), one_based(parser, queen), n)) {
        parser->strays++;
        return parser->options.ignore_stray || refuse(parser, "obstacle", obstacle, n, error);
    }
    /* Memory grows with the obstacles that are there, not with the number that a file claims. */
    if (!qc_cases_reserve(parser->list, 0, parser->pending + 1, error))
        return false;
    store(parser, one_based(parser, obstacle));
    return true;
}

bool qc_parser_end_checked(qc_parser *parser, int64_t n, qc_square queen, qc_error *error) {
    if (!qc_cases_reserve(parser->list, 1, parser->pending, error))
        return false;
    queen = one_based(parser, queen);
    qc_cases_push(parser->list, (int32_t)n, (int32_t)queen.row, (int32_t)queen.col,
                  parser->pending);
    if (parser->strays > 0)
        parser->options.tally->strays += parser->strays;
    parser->pending = parser->strays = 0;
    parser->index++;
    return true;
}

bool qc_parser_add(qc_parser *parser, qc_square obstacle, qc_error *error) {
    if (obstacle.row != (int32_t)obstacle.row || obstacle.col != (int32_t)obstacle.col) {
        parser->strays++;
        return parser->options.ignore_stray ||
               QC_FAIL(error, QC_ERROR_CASE,
                       "the obstacle at (%" PRId64 ", %" PRId64 ") is off the board", obstacle.row,
                       obstacle.col);
    }
    if (parser->pending == QC_MAX_K)
        return QC_FAIL(error, QC_ERROR_CASE, "the case has more obstacles than the limit of %d",
                       QC_MAX_K);
    if (!qc_cases_reserve(parser->list, 0, parser->pending + 1, error))
        return false;
    store(parser, obstacle);
    return true;
}

bool qc_parser_end(qc_parser *parser, int64_t n, qc_square queen, qc_error *error) {
    if (!qc_check_sizes(n, 0, error) || !qc_parser_check_queen(parser, n, queen, error))
        return false;
    const qc_cases *list = parser->list;
    size_t end = list->obstacles + parser->pending;
    parser->pending = 0;
    for (size_t j = list->obstacles; j < end; j++)
        if (!qc_parser_add_checked(parser, n, queen, (qc_square){list->rows[j], list->cols[j]},
                                   error))
            return false;
    return qc_parser_end_checked(parser, n, queen, error);
}
