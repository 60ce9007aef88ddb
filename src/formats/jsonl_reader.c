/* JSON Lines: {"n": 5, "queen": [4, 3], "obstacles": [[5, 5], [4, 2]]}. An object may run over
 * several lines, and the objects may be wrapped in one array. JSON libraries build each line as a
 * tree, at some 200 bytes an obstacle, so this reads the stream itself. */
#include <string.h>

#include "formats/fields.h"
#include "formats/parser.h"

enum { MAX_NESTING = 64 };

typedef struct state {
    enum { START, LINES, IN_ARRAY, AFTER_ARRAY } place;
    bool object_is_open;
} state;

typedef struct object {
    int64_t numbers[QC_FIELD_OBSTACLES];
    unsigned seen, named_exactly; /* a bit for each field */
} object;

static bool expected(qc_text_stream *text, const char *what, qc_error *error) {
    int byte = qc_text_peek(text);
    qc_error_set(error, QC_ERROR_FORMAT, "expected %s but found ", what);
    if (qc_ends_line(byte))
        qc_error_append(error, "the end of the %s", byte == QC_TEXT_END ? "input" : "line");
    else
        qc_error_append_word(error, &(qc_word){1, {(uint8_t)byte}});
    return false;
}

static bool accept(qc_text_stream *text, int byte) {
    return qc_text_skip_space(text) == byte && qc_text_accept(text, byte);
}

/* Moves to the next value. A line that starts with a brace is the next case, not a value for one
 * that was cut short. */
static bool find_value(qc_text_stream *text, qc_error *error) {
    bool starts_line = false;
    for (qc_text_skip_blanks(text); qc_text_accept_newline(text);)
        starts_line = true;
    return !starts_line || qc_text_peek(text) != '{' || expected(text, "a value", error);
}

static bool expect(qc_text_stream *text, char byte, qc_error *error) {
    return accept(text, byte) || expected(text, (char[]){'\'', byte, '\'', '\0'}, error);
}

/* Escapes are left as they are: no name or number of ours needs one. */
static bool read_string(qc_text_stream *text, qc_word *word, qc_error *error) {
    word->length = 0;
    if (!expect(text, '"', error))
        return false;
    for (bool escaped = false; escaped || !qc_text_accept(text, '"'); text->at++) {
        if (qc_ends_line(qc_text_peek(text)))
            return expected(text, "'\"'", error);
        escaped = !escaped && *text->at == '\\';
        qc_word_add(word, *text->at);
    }
    return true;
}

static bool read_scalar(qc_text_stream *text, qc_word *word, qc_error *error) {
    if (qc_text_skip_space(text) == '"')
        return read_string(text, word, error);
    word->length = 0;
    for (int byte; (byte = qc_text_peek(text)) > ' ' && !strchr(",:[]{}\"", byte); text->at++)
        qc_word_add(word, byte);
    return word->length > 0 || expected(text, "a value", error);
}

static bool read_number(qc_text_stream *text, int64_t *number, qc_error *error) {
    qc_word word;
    return read_scalar(text, &word, error) && qc_parse_whole(&word, number, error);
}

static bool read_square(qc_text_stream *text, int64_t *row, int64_t *col, qc_error *error) {
    return (accept(text, '[') || expected(text, "a square as [row, col]", error)) &&
           read_number(text, row, error) && expect(text, ',', error) &&
           read_number(text, col, error) && expect(text, ']', error);
}

static bool read_obstacles(qc_parser *parser, qc_error *error) {
    qc_text_stream *text = &parser->text;
    if (!accept(text, '['))
        return expected(text, "a list of obstacles", error);
    if (accept(text, ']'))
        return true;
    do {
        qc_square obstacle;
        if (!read_square(text, &obstacle.row, &obstacle.col, error) ||
            !qc_parser_add(parser, obstacle, error))
            return false;
    } while (accept(text, ','));
    return expect(text, ']', error);
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_NESTING
static bool skip_value(qc_text_stream *text, int nesting, qc_error *error) {
    qc_word word;
    if (!find_value(text, error))
        return false;
    bool is_object = accept(text, '{');
    if (!is_object && !accept(text, '['))
        return read_scalar(text, &word, error);
    if (nesting == MAX_NESTING)
        return QC_FAIL(error, QC_ERROR_FORMAT, "values are nested deeper than the limit of %d",
                       MAX_NESTING);
    char closing = is_object ? '}' : ']';
    if (!find_value(text, error))
        return false;
    if (accept(text, closing))
        return true;
    do {
        if ((is_object && !(read_string(text, &word, error) && expect(text, ':', error))) ||
            !skip_value(text, nesting + 1, error))
            return false;
    } while (accept(text, ','));
    return expect(text, closing, error);
}

static bool read_member(qc_parser *parser, object *found, qc_error *error) {
    qc_text_stream *text = &parser->text;
    qc_word name;
    if (!read_string(text, &name, error) || !expect(text, ':', error))
        return false;
    bool is_vague = false;
    qc_field field = qc_field_named(&name, &is_vague);
    if (field == QC_FIELD_OTHER || (is_vague && found->named_exactly & 1U << field))
        return skip_value(text, 0, error);

    unsigned bits = field == QC_FIELD_QUEEN ? 1U << QC_FIELD_ROW | 1U << QC_FIELD_COL : 1U << field;
    if (found->seen & bits)
        return QC_FAIL(error, QC_ERROR_FORMAT, "\"%s\" is given twice", qc_field_name(field));
    found->seen |= bits;
    found->named_exactly |= is_vague ? 0 : bits;
    bool read = field == QC_FIELD_OBSTACLES ? read_obstacles(parser, error)
                : field == QC_FIELD_QUEEN   ? read_square(text, &found->numbers[QC_FIELD_ROW],
                                                          &found->numbers[QC_FIELD_COL], error)
                                            : read_number(text, &found->numbers[field], error);
    return read || QC_FAIL_AT(error, "\"%s\": ", qc_field_name(field));
}

/* A comma left over from an array does no harm. */
static bool end_line(qc_text_stream *text, qc_error *error) {
    qc_text_skip_blanks(text);
    qc_text_accept(text, ',');
    int next = qc_text_skip_blanks(text);
    return qc_ends_line(next) || next == '{' || expected(text, "the end of the line", error);
}

static bool read_object(qc_parser *parser, qc_error *error) {
    qc_text_stream *text = &parser->text;
    object found = {0};
    if (!expect(text, '{', error))
        return false;
    if (!accept(text, '}')) {
        do {
            if (!read_member(parser, &found, error))
                return false;
        } while (accept(text, ','));
        if (!expect(text, '}', error))
            return false;
    }
    state *self = parser->state;
    if (self->place == LINES && !end_line(text, error))
        return false;
    self->object_is_open = false;
    for (qc_field field = 0; field < QC_FIELDS; field++)
        if (!(found.seen & 1U << field))
            return QC_FAIL(error, QC_ERROR_FORMAT, "\"%s\" is missing",
                           qc_field_name(field == QC_FIELD_ROW ? QC_FIELD_QUEEN : field));
    return qc_parser_end(parser, found.numbers[QC_FIELD_N],
                         (qc_square){found.numbers[QC_FIELD_ROW], found.numbers[QC_FIELD_COL]},
                         error);
}

static bool read_record(qc_parser *parser, qc_error *error) {
    state *self = parser->state;
    qc_text_stream *text = &parser->text;
    if (self->place == START)
        self->place = accept(text, '[') ? IN_ARRAY : LINES;
    if (self->place == IN_ARRAY && !accept(text, ',') && accept(text, ']'))
        self->place = AFTER_ARRAY;
    parser->ended = qc_text_skip_space(text) == QC_TEXT_END && self->place != IN_ARRAY;
    parser->line = text->line;
    self->object_is_open = true;
    return parser->ended ||
           (self->place == AFTER_ARRAY ? expected(text, "the end of the input", error)
                                       : read_object(parser, error));
}

/* Broken JSON can be skipped only where each object has a line to itself. A cut line is noticed at
 * the start of the next, which must then be kept. */
static bool recover(qc_parser *parser) {
    const state *self = parser->state;
    qc_text_stream *text = &parser->text;
    if (!self->object_is_open)
        return true;
    if (self->place != LINES)
        return false;
    if (text->line == parser->line)
        qc_text_skip_line(text);
    int next = qc_text_skip_space(text);
    return next == '{' || next == QC_TEXT_END;
}

static bool recognises(const uint8_t *text, const uint8_t *end, void *unused) {
    (void)unused;
    for (bool in_array = false; text < end; text++) {
        if (*text == '[' && !in_array)
            in_array = true;
        else if (!qc_is_blank(*text) && !qc_ends_line(*text))
            return *text == '{' || (in_array && *text == ']');
    }
    return false;
}

const qc_text_format qc_jsonl_format = {"jsonl", sizeof(state), recognises, read_record, recover};
