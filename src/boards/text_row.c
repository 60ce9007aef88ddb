#include "boards/text_row.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/utf8.h"

/* numpy writes a number in 25 characters. */
enum { LONGEST_CELL = 40 };

qc_row_syntax qc_row_syntax_of(const char *free_characters) {
    qc_row_syntax syntax = {.free_characters = free_characters};
    for (size_t byte = 0; byte < sizeof syntax.is_obstacle; byte++)
        syntax.is_obstacle[byte] = byte == 0 || !strchr(free_characters, (int)byte);
    return syntax;
}

qc_line qc_trim_row(const qc_row_syntax *syntax, qc_line line) {
    while (line.size > 0 && isblank(line.bytes[line.size - 1]) &&
           syntax->is_obstacle[line.bytes[line.size - 1]])
        line.size--;
    return line;
}

/* The bytes of the UTF-8 character that a text starts with. A stray byte is one by itself, as it is
 * in the older encodings. */
static size_t character_size(qc_line text) {
    return *text.bytes < 0x80 ? 1
                              : QC_MAX(qc_utf8_character_size(text.bytes, text.size), (size_t)1);
}

static bool is_obstacle(const qc_row_syntax *syntax, const uint8_t *character, size_t size) {
    if (*character < sizeof syntax->is_obstacle)
        return syntax->is_obstacle[*character];
    return !memmem(syntax->free_characters, strlen(syntax->free_characters), character, size);
}

static bool is_control(uint8_t byte) {
    return byte < ' ' || byte == 0x7F;
}

/* The usual row, in loops that vectorise. False if it has anything but printable ASCII. */
QC_VECTORISED static bool parse_ascii(const char *free_characters, const uint8_t *restrict bytes,
                                      size_t size, uint8_t *restrict cells) {
    uint8_t farthest = 0;
    for (size_t i = 0; i < size; i++) {
        farthest = QC_MAX(farthest, (uint8_t)(bytes[i] - ' '));
        cells[i] = 1;
    }
    for (const char *each = free_characters; *each; each++) {
        const uint8_t character = (uint8_t)*each;
        for (size_t i = 0; i < size; i++)
            cells[i] &= bytes[i] != character;
    }
    return farthest <= '~' - ' ';
}

static bool parse_characters(const qc_row_syntax *syntax, qc_line line, qc_buffer *cells,
                             qc_error *error) {
    if (parse_ascii(syntax->free_characters, line.bytes, line.size, cells->data)) {
        cells->size = line.size;
        return true;
    }
    for (size_t at = 0, size; at < line.size; at += size) {
        const uint8_t *character = line.bytes + at;
        size = character_size((qc_line){character, line.size - at});
        if (is_control(*character) && syntax->is_obstacle[*character])
            return QC_FAIL(error, QC_ERROR_FORMAT,
                           "character %zu: the control character 0x%02X cannot be a square",
                           cells->size + 1, *character);
        cells->data[cells->size++] = is_obstacle(syntax, character, size);
    }
    return true;
}

/* Takes the next cell off the line, without the blanks and quotes around it. */
static qc_line take_cell(uint8_t separator, qc_line *line) {
    const uint8_t *at = line->bytes, *line_end = at + line->size;
    while (at < line_end && *at == ' ')
        at++;
    const uint8_t *end = at;
    while (end < line_end && *end != separator)
        end++;
    const uint8_t *rest = end + (end < line_end);
    *line = (qc_line){rest, (size_t)(line_end - rest)};
    while (end > at && end[-1] == ' ')
        end--;
    const bool is_quoted = end - at >= 2 && *at == '"' && end[-1] == '"';
    return (qc_line){at + is_quoted, (size_t)(end - at) - 2 * (size_t)is_quoted};
}

/* NaN unless the cell is a decimal number, or true or false. */
static double number_in(qc_line cell) {
    if (cell.size == 1)
        return isdigit(*cell.bytes) ? (double)(*cell.bytes - '0') : NAN;
    char text[LONGEST_CELL + 1] = {0}, *end = NULL;
    if (cell.size == 0 || cell.size > LONGEST_CELL || memchr(cell.bytes, 0, cell.size))
        return NAN;
    memcpy(text, cell.bytes, cell.size);
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return tolower(*cell.bytes) == 't';
    if (strchr(text, ',')) /* where semicolons separate, a comma is the decimal mark */
        *strchr(text, ',') = '.';
    const double number = strtod(text, &end);
    return *end == '\0' && strspn(text, "0123456789+-.eE") == cell.size ? number : NAN;
}

static bool is_one_character(qc_line cell) {
    return cell.size > 0 && character_size(cell) == cell.size && !is_control(*cell.bytes);
}

/* A number counts as its digit, if it is one. */
static bool is_obstacle_number(const qc_row_syntax *syntax, double number) {
    const bool is_digit = number >= 0 && number <= 9 && number == (int)number;
    return !is_digit || syntax->is_obstacle['0' + (int)number];
}

static bool parse_table_row(const qc_row_syntax *syntax, qc_line line, qc_buffer *cells,
                            qc_row_facts *facts, qc_error *error) {
    facts->counts_up = true;
    while (line.size > 0) {
        const qc_line cell = take_cell(syntax->separator, &line);
        const double number = number_in(cell);
        if (cell.size == 0)
            return QC_FAIL(error, QC_ERROR_FORMAT, "cell %zu: it is empty", cells->size + 1);
        if (isnan(number) && !is_one_character(cell))
            return QC_FAIL(error, QC_ERROR_FORMAT,
                           "cell %zu: '%.*s' is neither a number nor one character",
                           cells->size + 1, (int)QC_MIN(cell.size, (size_t)LONGEST_CELL),
                           (const char *)cell.bytes);
        if (cells->size == 0)
            facts->first_number = number;
        facts->counts_up &= number == facts->first_number + (double)cells->size;
        facts->numbers += isnan(number) ? 0 : 1;
        facts->letters += cell.size == 1 && isalpha(*cell.bytes);
        cells->data[cells->size++] = isnan(number) ? is_obstacle(syntax, cell.bytes, cell.size)
                                                   : is_obstacle_number(syntax, number);
    }
    return true;
}

/* Spaces are also what mazes are drawn with. They separate only numbers, or single characters that
 * are one space apart. */
static bool is_separated_by_spaces(qc_line line) {
    bool has_only_numbers = true, has_only_characters = !memmem(line.bytes, line.size, "  ", 2);
    size_t cells = 0;
    for (; line.size > 0; cells++) {
        const qc_line cell = take_cell(' ', &line);
        has_only_numbers &= !isnan(number_in(cell));
        has_only_characters &= is_one_character(cell);
    }
    return cells > 1 && (has_only_numbers || has_only_characters);
}

void qc_choose_separator(qc_row_syntax *syntax, qc_line first) {
    for (const char *each = "\t;,"; *each; each++) {
        if (syntax->is_obstacle[(uint8_t)*each] && memchr(first.bytes, *each, first.size)) {
            syntax->separator = (uint8_t)*each;
            return;
        }
    }
    /* One column of numbers such as 0.0 would be a row of characters too. numpy's long ones are
     * not. */
    const bool is_long_number = memchr(first.bytes, '+', first.size) &&
                                memchr(first.bytes, 'e', first.size) && !isnan(number_in(first));
    if (syntax->is_obstacle[' '] && (is_long_number || is_separated_by_spaces(first)))
        syntax->separator = ' ';
}

bool qc_parse_row(const qc_row_syntax *syntax, qc_line line, qc_buffer *cells, qc_row_facts *facts,
                  qc_error *error) {
    *facts = (qc_row_facts){.first_number = NAN};
    cells->size = 0;
    if (!qc_buffer_reserve(cells, line.size, error))
        return false;
    return syntax->separator ? parse_table_row(syntax, line, cells, facts, error)
                             : parse_characters(syntax, line, cells, error);
}
