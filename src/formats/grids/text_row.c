#include "formats/grids/text_row.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/utf8.h"
#include "formats/grids/readers.h"

static bool is_in(const char *set, const void *character, size_t size) {
    return set && memmem(set, strlen(set), character, size);
}

static bool is_named_free(const qc_row_parser *self, uint8_t byte) {
    return is_in(self->options->free_characters, &byte, 1);
}

qc_row_text qc_trim_row(const qc_row_parser *self, qc_row_text row) {
    while (row.size > 0 && isblank(*row.bytes) && !is_named_free(self, *row.bytes))
        row.bytes++, row.size--;
    while (row.size > 0 && isblank(row.bytes[row.size - 1]) &&
           !is_named_free(self, row.bytes[row.size - 1]))
        row.size--;
    return row;
}

/* A byte that starts no UTF-8 character is one by itself, as it is in the older encodings. */
static size_t character_size(qc_row_text text) {
    const size_t size =
        *text.bytes < 0x80 ? 1 : qc_utf8_decode(text.bytes, text.size, &(uint32_t){0});
    return size + (size == 0);
}

static bool is_one_character(qc_row_text cell) {
    return cell.size > 0 && character_size(cell) == cell.size && !iscntrl(*cell.bytes);
}

/* Takes the next cell off the row, without the spaces and quotes around it. */
QC_INLINE qc_row_text take_cell(uint8_t separator, qc_row_text *row) {
    const uint8_t *at = row->bytes, *row_end = at + row->size;
    while (at < row_end && *at == ' ')
        at++;
    const uint8_t *end = at;
    while (end < row_end && *end != separator)
        end++;
    const uint8_t *rest = end + (end < row_end);
    *row = (qc_row_text){rest, (size_t)(row_end - rest)};
    while (end > at && end[-1] == ' ')
        end--;
    const bool is_quoted = end - at >= 2 && (*at == '"' || *at == '\'') && end[-1] == *at;
    return (qc_row_text){at + is_quoted, (size_t)(end - at) - 2 * (size_t)is_quoted};
}

/* NaN unless the cell is a decimal number, or true or false. */
static double number_in(qc_row_text cell) {
    char text[QC_LONGEST_WORD] = {0}, *end = NULL;
    if (cell.size == 0 || cell.size >= sizeof text || memchr(cell.bytes, 0, cell.size))
        return NAN;
    memcpy(text, cell.bytes, cell.size);
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return tolower(*cell.bytes) == 't';
    if (strchr(text, ',')) /* where semicolons separate, a comma is the decimal mark */
        *strchr(text, ',') = '.';
    const double number = strtod(text, &end);
    return *end == '\0' && strspn(text, "0123456789+-.eE") == cell.size ? number : NAN;
}

/* Bars and spaces also draw walls and floors, so they separate only what can be cells. */
static bool splits_into_cells(uint8_t separator, qc_row_text row) {
    bool splits = true;
    if (*row.bytes == separator)
        row.bytes++, row.size--;
    while (splits && row.size > 0) {
        const qc_row_text cell = take_cell(separator, &row);
        splits = is_one_character(cell) || !isnan(number_in(cell));
    }
    return splits;
}

uint8_t qc_separator_of(const qc_row_parser *self, qc_row_text first) {
    for (const uint8_t *each = (const uint8_t *)"\t;,| "; *each; each++)
        if (!is_named_free(self, *each) && memchr(first.bytes, *each, first.size) &&
            (!strchr("| ", *each) || splits_into_cells(*each, first)))
            return *each;
    /* One column of numbers such as 1.0. As characters, they would be two kinds of free square. */
    const bool has_both =
        memchr(first.bytes, '.', first.size) && memchr(first.bytes, '0', first.size);
    return has_both && !is_named_free(self, '.') && !isnan(number_in(first)) ? ' ' : 0;
}

static bool is_obstacle(const qc_row_parser *self, const qc_symbol *symbol) {
    const char *set = self->is_movingai ? ".GS" : ".0";
    set = self->options->free_characters ? self->options->free_characters : set;
    if (self->options->has_threshold)
        return symbol->value >= self->options->threshold;
    if (symbol->value >= 0 && symbol->value <= 9 && !qc_is_fraction(symbol->value))
        return !strchr(set, '0' + (int)symbol->value);
    return !isnan(symbol->value) || !is_in(set, symbol->text.bytes, symbol->text.length);
}

/* Whether a new symbol leaves doubt about which squares are free, or whether it is a square. */
static bool is_ambiguous(const qc_row_parser *self, const qc_symbol *symbol) {
    if (self->is_movingai)
        return !is_in(".GS@OTW", symbol->text.bytes, 1);
    for (const qc_symbol *known = self->symbols; known < symbol; known++)
        if (known->is_obstacle == symbol->is_obstacle && known->value != symbol->value)
            return true;
    return is_in(" \"'[]", symbol->text.bytes, 1) || self->symbol_count == QC_MOST_SYMBOLS;
}

static const qc_symbol *add_symbol(qc_row_parser *self, qc_row_text text, qc_error *error) {
    const qc_board_options *options = self->options;
    qc_symbol *symbol = &self->symbols[self->symbol_count];
    symbol->text.length = QC_MIN(text.size, (size_t)QC_LONGEST_WORD);
    memcpy(symbol->text.bytes, text.bytes, symbol->text.length);
    symbol->value = number_in(text);
    symbol->is_obstacle = is_obstacle(self, symbol);
    const bool is_square = is_one_character(text) || (text.size == 1 && !symbol->is_obstacle);
    if (isnan(symbol->value) && (options->has_threshold || !is_square)) {
        qc_error_set(error, QC_ERROR_FORMAT, "%s", "");
        qc_error_append_word(error, &symbol->text);
        qc_error_append(error, " is not a number%s; save the whole grid, without labels",
                        options->has_threshold ? ", as --threshold needs" : " or one character");
        return NULL;
    }
    if (!options->has_threshold && !options->free_characters) {
        if (!isnan(symbol->value) && !qc_check_value(symbol->value, false, error))
            return NULL;
        self->is_ambiguous = self->is_ambiguous || is_ambiguous(self, symbol);
    }
    if (self->symbol_count < QC_MOST_SYMBOLS && text.size == 1)
        self->symbol_of_byte[*text.bytes] = symbol;
    self->symbol_count += self->symbol_count < QC_MOST_SYMBOLS;
    return symbol;
}

QC_INLINE const qc_symbol *symbol_of(qc_row_parser *self, qc_row_text text, qc_error *error) {
    if (text.size == 1 && self->symbol_of_byte[*text.bytes])
        return self->symbol_of_byte[*text.bytes];
    for (const qc_symbol *known = self->symbols; known < self->symbols + self->symbol_count;
         known++)
        if (known->text.length == text.size &&
            memcmp(known->text.bytes, text.bytes, text.size) == 0)
            return known;
    return add_symbol(self, text, error);
}

/* The usual row, in loops that vectorise. False unless it has only ASCII that has been met. */
QC_VECTORISED static bool parse_known_bytes(const qc_row_parser *self,
                                            const uint8_t *restrict bytes, size_t size,
                                            uint8_t *restrict cells) {
    enum { UNKNOWN = 2 };
    memset(cells, UNKNOWN, size);
    for (size_t s = 0; s < self->symbol_count; s++) {
        const uint8_t byte = *self->symbols[s].text.bytes;
        const uint8_t step = UNKNOWN - self->symbols[s].is_obstacle;
        for (size_t i = 0; byte < 0x80 && i < size; i++)
            cells[i] = (uint8_t)(cells[i] - (bytes[i] == byte ? step : 0));
    }
    return !memchr(cells, UNKNOWN, size);
}

/* Letters count up too, as over a chessboard. */
static void extend(qc_sequence *sequence, const qc_symbol *symbol) {
    const double value = isnan(symbol->value) ? *symbol->text.bytes : symbol->value;
    sequence->first = sequence->length == 0 ? value : sequence->first;
    sequence->step = sequence->length == 1 ? copysign(1, value - sequence->first) : sequence->step;
    sequence->is_broken |= value != sequence->first + sequence->step * sequence->length++;
}

bool qc_parse_row(qc_row_parser *self, qc_row_text row, size_t y, uint8_t *cells, size_t *width,
                  qc_error *error) {
    const uint8_t separator = self->separator;
    *width = row.size;
    if (!separator && parse_known_bytes(self, row.bytes, row.size, cells))
        return true;
    if (separator == '|' && row.size > 0 && *row.bytes == '|')
        row.bytes++, row.size--;
    size_t x = 0;
    for (; row.size > 0; x++) {
        const qc_row_text cell =
            separator ? take_cell(separator, &row) : (qc_row_text){row.bytes, character_size(row)};
        if (!separator)
            row.bytes += cell.size, row.size -= cell.size;
        const qc_symbol *symbol = symbol_of(self, cell, error);
        if (!symbol)
            return QC_FAIL_AT(error, "cell %zu: ", x + 1);
        cells[x] = symbol->is_obstacle;
        if (y < 2 && separator)
            extend(&self->first_rows[y], symbol);
        if (x < 2 && separator)
            extend(&self->first_columns[x], symbol);
    }
    *width = x;
    return true;
}

/* Under three numbers may count up by chance, and on a slope the next line counts too. */
static bool are_labels(const qc_sequence lines[2]) {
    return lines[0].length >= 3 && !lines[0].is_broken && lines[1].is_broken;
}

bool qc_check_symbols(const qc_row_parser *self, qc_error *error) {
    /* Either option lets any symbol through. */
    if ((self->options->has_threshold || self->options->free_characters) &&
        (are_labels(self->first_rows) || are_labels(self->first_columns)))
        return QC_FAIL(error, QC_ERROR_FORMAT,
                       "the first %s counts as labels do; save the grid without them, or as .npy",
                       are_labels(self->first_rows) ? "row" : "column");
    if (self->options->has_threshold)
        return true;
    /* With no free square, only the usual obstacles are surely obstacles. */
    bool is_clear = self->is_movingai || self->symbol_count == QC_MOST_SYMBOLS;
    for (size_t s = 0; s < self->symbol_count; s++)
        is_clear |= !self->symbols[s].is_obstacle;
    is_clear |= self->symbol_count == 1 && (self->symbols->value == 1 ||
                                            (self->symbol_of_byte['#'] && self->separator != ' '));
    if (is_clear && !self->is_ambiguous)
        return true;
    qc_error_set(error, QC_ERROR_FORMAT, "the grid has");
    for (size_t s = 0; s < self->symbol_count; s++)
        qc_error_append(error, " '%.*s'", (int)self->symbols[s].text.length,
                        (const char *)self->symbols[s].text.bytes);
    qc_error_append(error,
                    "%s, so its free squares are unclear; remove any labels, or add "
                    "--free CHARACTERS or --threshold T",
                    self->symbol_count == QC_MOST_SYMBOLS ? " and perhaps more" : "");
    return false;
}
