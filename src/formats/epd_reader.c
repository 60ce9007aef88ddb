/* FEN and EPD, one position a line. Each queen is a case, and every other piece is an obstacle.
 * Only the first field, the board, is read. */
#include <string.h>

#include "formats/parser.h"

enum { SIDE = 8, SQUARES = SIDE * SIDE };

typedef struct position {
    size_t count;
    qc_square pieces[SQUARES];
    bool is_queen[SQUARES];
} position;

/* Suites in the wild have NUL bytes between their lines, and no-break spaces from web pages. */
static bool is_filler(int byte) {
    return byte == '\0' || byte == 0x1A || byte == 0xC2 || byte == 0xA0 || qc_is_blank(byte);
}

static bool starts_comment(int byte) {
    return byte == '#' || byte == ';' || byte == '%';
}

static bool ends_board(int byte) {
    return is_filler(byte) || qc_ends_line(byte) || byte == ';' || byte == ',';
}

static bool wrong_size(qc_error *error) {
    return QC_FAIL(error, QC_ERROR_FORMAT, "a FEN board needs 8 ranks of 8 squares");
}

static bool read_board(qc_text_stream *text, position *board, qc_error *error) {
    qc_square at = {SIDE, 1};
    for (int byte; !ends_board(byte = qc_text_peek(text)); text->at++) {
        if (byte == '/') {
            if (at.col != SIDE + 1 || at.row == 1)
                return wrong_size(error);
            at = (qc_square){at.row - 1, 1};
        } else if (at.col > SIDE) {
            return wrong_size(error);
        } else if (byte >= '1' && byte <= '8') {
            at.col += byte - '0';
        } else if (strchr("pnbrqkPNBRQK", byte)) {
            board->is_queen[board->count] = byte == 'q' || byte == 'Q';
            board->pieces[board->count++] = at;
            at.col++;
        } else {
            qc_error_set(error, QC_ERROR_FORMAT, "expected a FEN piece but found ");
            qc_error_append_word(error, &(qc_word){1, {(uint8_t)byte}});
            return false;
        }
    }
    return (at.row == 1 && at.col == SIDE + 1) || wrong_size(error);
}

static bool add_case(qc_parser *parser, const position *board, size_t queen, qc_error *error) {
    for (size_t i = 0; i < board->count; i++)
        if (i != queen && !qc_parser_add(parser, board->pieces[i], error))
            return false;
    return qc_parser_end(parser, SIDE, board->pieces[queen], error);
}

static bool read_position(qc_parser *parser, qc_error *error) {
    qc_text_stream *text = &parser->text;
    parser->options.zero_based = false; /* FEN has no coordinates for an origin to apply to */
    while (is_filler(qc_text_skip_space(text)))
        text->at++;
    parser->line = text->line;
    parser->ended = qc_text_peek(text) == QC_TEXT_END;

    position board = {0};
    bool read = parser->ended || starts_comment(*text->at) || read_board(text, &board, error);
    while (!qc_ends_line(qc_text_peek(text)) && *text->at != '\0')
        text->at++;
    for (size_t i = 0; read && i < board.count; i++)
        read = !board.is_queen[i] || add_case(parser, &board, i, error);
    return read;
}

static bool recover(qc_parser *parser) {
    (void)parser;
    return true;
}

static bool recognises(const uint8_t *text, const uint8_t *end, void *unused) {
    (void)unused;
    for (bool in_comment = false; text < end; text++) {
        in_comment = !qc_ends_line(*text) && (in_comment || starts_comment(*text));
        if (!in_comment && !is_filler(*text) && !qc_ends_line(*text))
            break;
    }
    size_t slashes = 0;
    for (; text < end && !ends_board(*text); text++)
        slashes += *text == '/';
    return slashes >= 5; /* so that a damaged board is reported as one */
}

const qc_text_format qc_epd_format = {"epd", 0, recognises, read_position, recover};
