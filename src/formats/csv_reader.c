/* CSV and TSV, one case a row. A cell is never held whole, since one may be 200 MB long. */
#include <ctype.h>
#include <string.h>

#include "formats/csv_header.h"
#include "formats/pair_list.h"

#define QUOTE_ADVICE "put quotes round a cell that holds the separator"

typedef struct state {
    qc_csv_header header;
    bool started, can_recover;
} state;

/* A row is always read to its end, and keeps its first error. */
typedef struct row {
    qc_parser *parser;
    const qc_csv_header *header;
    qc_word numbers[QC_FIELD_OBSTACLES];
    qc_pair_list obstacles;
    bool has_content, failed, unclosed_quote;
    bool may_spill; /* the obstacles are bare pairs, so nothing shows where they end */
    qc_word spill;  /* the cell after them */
    qc_error *error;
} row;

static qc_field field_in(const qc_csv_header *header, size_t column) {
    qc_field field = 0;
    while (field < QC_FIELDS && header->column[field] != column)
        field++;
    return field;
}

static void refuse(row *self, const char *cause) {
    if (!self->failed)
        qc_error_set(self->error, QC_ERROR_FORMAT, "%s", cause);
    self->failed = true;
}

static void take_byte(row *self, size_t column, qc_field field, int byte) {
    bool is_space = qc_is_blank(byte) || byte == '\n';
    self->has_content |= !is_space;
    if (self->failed)
        return;
    if (field == QC_FIELD_OBSTACLES)
        self->failed = !qc_pair_list_feed(&self->obstacles, byte, self->parser, self->error);
    else if (field < QC_FIELD_OBSTACLES && (!is_space || self->numbers[field].length > 0))
        qc_word_add(&self->numbers[field], is_space ? ' ' : byte);
    else if (column >= self->header->columns && !is_space)
        refuse(self, "the row has more cells than the header; " QUOTE_ADVICE);
    else if (self->may_spill && column == self->header->column[QC_FIELD_OBSTACLES] + 1)
        qc_word_add(&self->spill, byte);
}

static bool is_bare_pair(const qc_word *word) {
    size_t numbers = 0;
    for (size_t i = 0; i < word->length; i++) {
        if (!isdigit(word->bytes[i]) && word->bytes[i] != ' ')
            return false;
        numbers += word->bytes[i] != ' ' && (i == 0 || word->bytes[i - 1] == ' ');
    }
    return numbers == 2;
}

static void read_quoted(row *self, size_t column, qc_field field) {
    qc_text_stream *text = &self->parser->text;
    while (qc_text_peek(text) != QC_TEXT_END) {
        if (qc_text_accept_newline(text))
            take_byte(self, column, field, '\n');
        else if (!qc_text_accept(text, '"'))
            take_byte(self, column, field, *text->at++);
        else if (qc_text_accept(text, '"'))
            take_byte(self, column, field, '"');
        else
            return;
    }
    self->unclosed_quote = true;
}

static int skip_padding(qc_text_stream *text, int separator) {
    while (qc_is_blank(qc_text_peek(text)) && *text->at != separator)
        text->at++;
    return qc_text_peek(text);
}

/* Returns whether another cell follows. */
static bool read_cell(row *self, size_t column) {
    qc_text_stream *text = &self->parser->text;
    const int separator = self->header->separator, first = skip_padding(text, separator);
    const qc_field field = field_in(self->header, column);
    if (field == QC_FIELD_OBSTACLES)
        self->may_spill = first >= '0' && first <= '9' && (separator == ',' || separator == ';');
    if (qc_text_accept(text, '"')) {
        uint64_t line = text->line;
        read_quoted(self, column, field);
        int next = skip_padding(text, separator);
        bool runs_on = next != separator && !qc_ends_line(next);
        /* That quote was another row's, and the rows between have been swallowed. */
        self->unclosed_quote |= runs_on && text->line > line;
        if (runs_on && field < QC_FIELDS)
            refuse(self, "a cell goes on after its closing quote");
    }
    for (int byte; !qc_ends_line(byte = qc_text_peek(text));) {
        text->at++;
        /* A list in brackets shows where it ends, even without quotes. */
        if (byte == separator && !(field == QC_FIELD_OBSTACLES && self->obstacles.depth > 0))
            return true;
        take_byte(self, column, field, byte);
    }
    return false;
}

/* Where the comma separates cells, one inside a number groups thousands. Elsewhere it is a decimal
 * comma. */
static void read_commas(qc_word *word, int separator) {
    qc_word plain = {0};
    size_t whole = 0;
    while (whole < word->length && word->bytes[whole] != '.')
        whole++;
    bool grouped = separator == ',' && whole % 4 != 0 && word->length < QC_LONGEST_WORD;
    for (size_t i = 0; i < word->length; i++) {
        bool is_comma = word->bytes[i] == ',';
        grouped &= is_comma == (i < whole && (whole - i) % 4 == 0);
        if (!is_comma)
            qc_word_add(&plain, word->bytes[i]);
        else if (separator != ',')
            word->bytes[i] = '.';
    }
    if (grouped)
        *word = plain;
}

/* No-break spaces, wide or narrow, only ever group thousands. */
static void drop_no_break_spaces(qc_word *word) {
    static const char *const spaces[] = {"\xC2\xA0", "\xE2\x80\xAF"};
    for (size_t i = 0; i < QC_COUNT_OF(spaces) && word->length < QC_LONGEST_WORD; i++) {
        size_t size = strlen(spaces[i]);
        for (uint8_t *at; (at = memmem(word->bytes, word->length, spaces[i], size));) {
            word->length -= size;
            memmove(at, at + size, word->length - (size_t)(at - word->bytes));
        }
    }
}

static bool number_in(row *self, qc_field field, int64_t *number) {
    qc_word *word = &self->numbers[field];
    drop_no_break_spaces(word);
    while (word->length > 0 && word->length < QC_LONGEST_WORD &&
           word->bytes[word->length - 1] == ' ')
        word->length--;
    if (word->length == 0)
        return QC_FAIL(self->error, QC_ERROR_FORMAT, "column '%s' is empty", qc_field_name(field));
    if (memchr(word->bytes, ',', word->length))
        read_commas(word, self->header->separator);
    return qc_parse_whole(word, number, self->error) ||
           QC_FAIL_AT(self->error, "column '%s': ", qc_field_name(field));
}

static bool skip_header(qc_parser *parser, const qc_csv_header *header, qc_error *error) {
    qc_text_stream *text = &parser->text;
    const uint8_t *start = text->at + header->start;
    for (size_t left = header->end; left > 0; left--, text->at++) {
        if (text->at == start)
            parser->line = text->line;
        text->line += *text->at == '\n' || (*text->at == '\r' && text->at[1] != '\n');
    }
    return qc_csv_check_header(header, error);
}

static bool read_row(qc_parser *parser, qc_error *error) {
    state *own = parser->state;
    if (!own->started && !skip_header(parser, &own->header, error))
        return false;
    own->started = true;
    qc_text_accept_newline(&parser->text);
    parser->line = parser->text.line;
    parser->ended = qc_text_peek(&parser->text) == QC_TEXT_END;

    row self = {.parser = parser, .header = &own->header, .error = error};
    size_t last_column = 0;
    while (read_cell(&self, last_column))
        last_column++;
    own->can_recover = !self.unclosed_quote;
    if (self.unclosed_quote)
        return QC_FAIL(error, QC_ERROR_FORMAT, "a quoted cell is never closed");
    if (!self.has_content)
        return true;
    if (last_column < own->header.column[QC_FIELD_OBSTACLES])
        refuse(&self, "the row ends before its obstacles; for none, leave the cell empty");
    if (is_bare_pair(&self.spill))
        refuse(&self, "the obstacles seem to run on into the next column; " QUOTE_ADVICE);
    int64_t n = 0;
    qc_square queen;
    return !self.failed && qc_pair_list_feed(&self.obstacles, QC_TEXT_END, parser, error) &&
           number_in(&self, QC_FIELD_N, &n) && number_in(&self, QC_FIELD_ROW, &queen.row) &&
           number_in(&self, QC_FIELD_COL, &queen.col) && qc_parser_end(parser, n, queen, error);
}

static bool recover(qc_parser *parser) {
    return ((const state *)parser->state)->can_recover;
}

static bool recognises(const uint8_t *text, const uint8_t *end, void *own) {
    return qc_csv_find_header(text, end, &((state *)own)->header);
}

const qc_text_format qc_csv_format = {"csv", sizeof(state), recognises, read_row, recover};
