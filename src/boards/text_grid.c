/* Grids in text: a MovingAI map, bare rows of characters, or a table of cells. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "boards/readers.h"
#include "boards/text_row.h"

/* The widest row, in the longest characters. */
static const size_t longest_line = 4 * (size_t)QC_MAX_N;

/* Fewer numbers than this may count up by chance. */
enum { FEWEST_LABELS = 3 };

typedef struct grid_reader {
    qc_board *board;
    qc_text_stream *text;
    qc_row_syntax syntax;

    qc_line line;
    uint64_t line_number;
    bool has_ended;
    qc_buffer long_line; /* one that is not all in the window */

    bool has_header; /* which gave the board its size */
    qc_buffer row;
    size_t rows, capacity;
    uint64_t first_line_number;
    qc_row_facts first_row, second_row;
    bool first_column_counts_up;
} grid_reader;

static const uint8_t *find_line_end(const uint8_t *at, const uint8_t *end) {
    const uint8_t *feed = memchr(at, '\n', (size_t)(end - at));
    end = feed ? feed : end;
    const uint8_t *carriage = memchr(at, '\r', (size_t)(end - at));
    return carriage ? carriage : end;
}

/* It stops before the newline, since stepping over that may replace the window. */
static bool read_line(grid_reader *self, qc_error *error) {
    qc_text_stream *text = self->text;
    if (self->line_number++ > 0)
        qc_text_accept_newline(text);
    self->has_ended = qc_text_peek(text) == QC_TEXT_END;
    self->long_line.size = 0;
    do {
        const uint8_t *end = find_line_end(text->at, text->end);
        self->line = (qc_line){text->at, (size_t)(end - text->at)};
        text->at = end;
        if (end < text->end && self->long_line.size == 0)
            return true;
        if (self->long_line.size > longest_line)
            return QC_FAIL(error, QC_ERROR_FORMAT, "the line is longer than any row can be");
        if (!qc_buffer_append(&self->long_line, self->line.bytes, self->line.size, error))
            return false;
    } while (!qc_ends_line(qc_text_peek(text)));
    if (self->long_line.size > 0)
        self->line = (qc_line){self->long_line.data, self->long_line.size};
    return true;
}

/* Moves to the next line that is not blank, or to the end. */
static bool next_line(grid_reader *self, qc_error *error) {
    do {
        if (!read_line(self, error))
            return false;
        self->line = qc_trim_row(&self->syntax, self->line);
    } while (!self->has_ended && self->line.size == 0);
    return true;
}

typedef struct header_line {
    char name[16], value[32];
    int words; /* up to 3 */
} header_line;

static header_line split_header_line(qc_line line) {
    header_line split = {0};
    char text[64] = {0}, more = 0;
    memcpy(text, line.bytes, QC_MIN(line.size, sizeof text - 1));
    split.words = sscanf(text, "%15s %31s %c", split.name, split.value, &more);
    return split;
}

static bool is_named(const header_line *line, const char *name, int words) {
    return line->words == words && strcasecmp(line->name, name) == 0;
}

static bool starts_header(qc_line line) {
    const header_line split = split_header_line(line);
    return is_named(&split, "type", 2) || is_named(&split, "height", 2) ||
           is_named(&split, "width", 2);
}

static bool parse_side(const header_line *line, uint64_t *side, qc_error *error) {
    const size_t digits = strspn(line->value, "0123456789");
    *side = strtoull(line->value, NULL, 10);
    if (line->value[digits] == '\0' && *side > 0)
        return true;
    return QC_FAIL(error, QC_ERROR_FORMAT, "the %s must be a whole number from 1, not '%s'",
                   line->name, line->value);
}

static bool read_header(grid_reader *self, qc_error *error) {
    uint64_t height = 0, width = 0;
    for (header_line line; line = split_header_line(self->line), !is_named(&line, "map", 1);) {
        if (!starts_header(self->line))
            return QC_FAIL(error, QC_ERROR_FORMAT,
                           "a MovingAI header has the lines 'type octile', 'height H', 'width W' "
                           "and 'map', but %s",
                           self->has_ended ? "the file ends here" : "this is none of them");
        if (is_named(&line, "height", 2) && !parse_side(&line, &height, error))
            return false;
        if (is_named(&line, "width", 2) && !parse_side(&line, &width, error))
            return false;
        if (!next_line(self, error))
            return false;
    }
    if (height == 0 || width == 0)
        return QC_FAIL(error, QC_ERROR_FORMAT, "the header has no %s", height ? "width" : "height");
    self->has_header = true;
    return qc_board_allocate(self->board, height, width, error) && next_line(self, error);
}

/* realloc moves big blocks by remapping them, so the grid is never in memory twice. */
static bool grow(grid_reader *self, qc_error *error) {
    qc_board *board = self->board;
    if (!qc_check_grid_size(self->rows + 1, board->width, error))
        return false;
    board->height = self->rows + 1;
    if (board->height * board->width <= self->capacity)
        return true;
    self->capacity = QC_MIN(2 * board->height * board->width, (size_t)QC_MAP_MAX_SQUARES);
    uint8_t *cells = realloc(board->cells, self->capacity);
    if (!cells)
        return QC_FAIL_MEMORY(error);
    board->cells = cells;
    return true;
}

static bool check_row_fits(const grid_reader *self, qc_error *error) {
    const qc_board *board = self->board;
    if (self->has_header && self->rows == board->height)
        return QC_FAIL(error, QC_ERROR_FORMAT,
                       "the header's height is %zu, but here is another row", board->height);
    if (self->row.size == board->width)
        return true;
    return QC_FAIL(error, QC_ERROR_FORMAT, "this row has %zu square%s, but %s %zu", self->row.size,
                   self->row.size == 1 ? "" : "s",
                   self->has_header ? "the header's width is" : "the first has", board->width);
}

static bool add_row(grid_reader *self, qc_error *error) {
    qc_board *board = self->board;
    qc_row_facts facts;
    if (!qc_parse_row(&self->syntax, self->line, &self->row, &facts, error)) {
        if (self->rows == 0 && self->syntax.separator)
            qc_error_append(error, "; if this line is a heading, remove it");
        return false;
    }
    if (self->rows == 0) {
        self->first_row = facts;
        self->first_line_number = self->line_number;
        self->first_column_counts_up = true;
        board->width = self->has_header ? board->width : self->row.size;
    }
    if (self->rows == 1)
        self->second_row = facts;
    self->first_column_counts_up &=
        facts.first_number == self->first_row.first_number + (double)self->rows;

    if (!check_row_fits(self, error))
        return false;
    if (!self->has_header && !grow(self, error))
        return false;
    memcpy(board->cells + self->rows++ * board->width, self->row.data, board->width);
    return true;
}

static bool read_rows(grid_reader *self, qc_error *error) {
    /* Among bare rows, a blank line may be a row of spaces, or come before a second board. */
    const bool skips_blank_lines = self->has_header || self->syntax.separator;
    while (!self->has_ended) {
        const uint64_t line_number = self->line_number;
        if (!add_row(self, error) || !next_line(self, error))
            return false;
        if (!self->has_ended && !skips_blank_lines && self->line_number > line_number + 1) {
            self->line_number = line_number + 1;
            return QC_FAIL(error, QC_ERROR_FORMAT, "this line is blank, but more rows follow");
        }
    }
    if (self->rows < self->board->height) {
        self->line_number--;
        return QC_FAIL(error, QC_ERROR_FORMAT,
                       "the file ends after %zu row%s, but the header's height is %zu", self->rows,
                       self->rows == 1 ? "" : "s", self->board->height);
    }
    return self->rows > 0 || QC_FAIL(error, QC_ERROR_FORMAT, "there are only blank lines");
}

/* pandas and spreadsheets label a table's rows and columns, and labels would pass for obstacles. */
static bool check_no_labels(grid_reader *self, qc_error *error) {
    const size_t width = self->board->width;
    const bool numbers_columns = width >= FEWEST_LABELS && self->first_row.counts_up;
    const bool letters_columns =
        self->first_row.letters == width && self->second_row.numbers == width;
    const bool numbers_rows = self->rows >= FEWEST_LABELS && self->first_column_counts_up;
    if (!numbers_columns && !letters_columns && !numbers_rows)
        return true;
    self->line_number = self->first_line_number;
    return QC_FAIL(error, QC_ERROR_FORMAT,
                   "%s; save the grid without labels, or add '--free 0' if they are squares",
                   numbers_columns || letters_columns ? "this row looks like the columns' labels"
                                                      : "the first column looks like row numbers");
}

static bool read_grid(grid_reader *self, const char *free_characters, qc_error *error) {
    self->syntax = qc_row_syntax_of(free_characters ? free_characters : ".0");
    if (!next_line(self, error))
        return false;
    if (starts_header(self->line)) {
        self->syntax = qc_row_syntax_of(free_characters ? free_characters : ".GS");
        return read_header(self, error) && read_rows(self, error);
    }
    qc_choose_separator(&self->syntax, self->line);
    if (!read_rows(self, error))
        return false;
    return free_characters || check_no_labels(self, error);
}

bool qc_read_text_grid(qc_board *board, qc_text_stream *text, const char *free_characters,
                       qc_error *error) {
    grid_reader self = {.board = board, .text = text};
    const bool read = read_grid(&self, free_characters, error);
    qc_buffer_free(&self.long_line);
    qc_buffer_free(&self.row);
    return read || QC_FAIL_AT(error, "line %" PRIu64 ": ", self.line_number);
}
