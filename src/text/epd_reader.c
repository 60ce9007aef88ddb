/* FEN and EPD, one position a line. */
#include "text/bad_position.h"
#include "text/regular_rows.h"

/* Suites in the wild have NUL bytes between their lines, and no-break spaces from web pages. */
static bool is_filler(int byte) {
    return byte == '\0' || byte == 0x1A || byte == 0xC2 || byte == 0xA0 || qc_is_blank(byte);
}

static bool starts_comment(int byte) {
    return byte == '#' || byte == ';' || byte == '%';
}

static bool is_quote(int byte) {
    return byte == '"' || byte == '\'';
}

static void skip_gap(qc_parser *parser) {
    while (is_filler(qc_text_skip_space(&parser->text)))
        parser->text.at++;
}

/* The only column is the FEN. The board is known to go on at least up to `known`. */
static bool keep_fen(qc_parser *parser, const uint8_t *line, const uint8_t *known,
                     const uint8_t *end, qc_error *error) {
    const qc_catalogue *catalogue = &parser->layout->catalogue;
    if (catalogue->cells == 0)
        return true;
    const uint8_t *fen = line + is_quote(*line);
    end = qc_fen_end(QC_MAX(known, fen), line + QC_MIN(end - line, QC_FEN_LONGEST));
    return qc_keep_cell(parser, qc_column_at(catalogue, 0), fen, (size_t)(end - fen), QC_VALUE_TEXT,
                        error);
}

static bool read_position(qc_parser *parser, qc_error *error) {
    qc_text_stream *text = &parser->text;
    parser->state.line = text->line;
    parser->state.ended = qc_text_peek(text) == QC_TEXT_END;
    uint8_t line[QC_FEN_LONGEST + QC_VALUE_SLACK] = {0};
    size_t size = 0;
    for (int byte; !qc_ends_line(byte = qc_text_peek(text)) && byte != '\0'; text->at++)
        if (size < QC_FEN_LONGEST)
            line[size++] = (uint8_t)byte;
    if (size == 0 || starts_comment(*line))
        return true;
    qc_position position;
    return keep_fen(parser, line, line, line + size, error) &&
           qc_fen_parse(line, size, &position, error) &&
           qc_parser_add_position(parser, &position, error);
}

QC_INLINE bool take_line(qc_parser *parser, qc_row *row, qc_record_kind kind) {
    (void)kind;
    const uint8_t *line = row->at;
    const uint8_t *after_board = row->read_board(line + is_quote(*line), row->position);
    if (!after_board)
        return false;
    row->at = qc_find_in_line(after_board, '\0', '\0');
    qc_error ignored;
    if (!keep_fen(parser, line, after_board, row->at, &ignored))
        return false;
    while (*row->at == '\0') /* some suites end every line so */
        row->at++;
    return qc_take_newline(row);
}

static bool read_lines(qc_parser *parser, qc_error *error) {
    return qc_read_rows(parser, take_line, QC_POSITIONS, false, error);
}

static bool recover(qc_parser *parser) {
    (void)parser;
    return true;
}

/* Five slashes of the seven will do, so that a damaged board is reported as one. */
static bool looks_like_board(const uint8_t *text, const uint8_t *end) {
    text += is_quote(*text);
    const uint8_t *start = text;
    size_t slashes = 0;
    for (; text < end && (!qc_fen_ends_board(*text) || is_quote(*text) || *text == '_'); text++)
        slashes += *text == '/';
    return slashes >= 5 ||
           (text - start >= 8 && memcmp(start, "startpos", 8) == 0 && qc_fen_ends_board(start[8]));
}

static qc_fit recognise(const qc_text_head *head, size_t *start) {
    const uint8_t *const text = head->text, *const end = text + head->size;
    size_t titles = 0, first_record = SIZE_MAX;
    for (size_t at = 0; at < head->size && titles < QC_MOST_LINES_ABOVE;
         at = qc_next_line(head, at)) {
        while (at < head->size && is_filler(text[at]))
            at++;
        if (at == head->size || qc_ends_line(text[at]) || starts_comment(text[at]))
            continue;
        if (qc_may_be_bad_position(text + at, text + qc_next_line(head, at)))
            first_record = QC_MIN(first_record, at);
        if (looks_like_board(text + at, end)) {
            *start = QC_MIN(first_record, at);
            return titles == 0 ? QC_FITS_FIRST_LINE : QC_FITS_UNDER_TITLE;
        }
        titles++;
    }
    return QC_NO_FIT;
}

static bool prepare(const qc_text_head *head, qc_text_layout *layout, qc_parser *parser,
                    qc_error *error) {
    (void)head, (void)parser;
    layout->kind = QC_POSITIONS;
    return qc_catalogue_add(&layout->catalogue, "fen", 3, QC_FIELD_FEN, error);
}

const qc_text_reader qc_epd_reader = {.recognise = recognise,
                                      .prepare = prepare,
                                      .guess_start = qc_guess_line_start,
                                      .skip_gap = skip_gap,
                                      .read_regular = read_lines,
                                      .read = read_position,
                                      .recover = recover};
