#include "text/csv_header.h"

#include <stdio.h>

#include "text/bad_position.h"
#include "text/cells.h"

#define SEPARATORS ",\t;|"

enum { FIELD_SLOTS = QC_FIELD_FEN + 1 };

/* Above any number of fields that an incomplete header can name. */
enum { NAMES_POSITION = QC_FIELDS, NAMES_ALL };

typedef struct header {
    int separator;
    size_t start, end;          /* of its line, without the newline */
    size_t columns;             /* up to the last one with a name */
    bool is_first_row;          /* the table has no names */
    size_t column[FIELD_SLOTS]; /* where each field is */
    bool is_vague[FIELD_SLOTS];
    size_t named[FIELD_SLOTS]; /* how many columns claim to be it */
} header;

typedef struct cell {
    size_t start, end;
    qc_word name; /* without blanks and quotes */
    bool is_last;
} cell;

/* A quoted name may run over several lines. */
static cell cell_at(const qc_text_head *head, size_t start, int separator) {
    const uint8_t *text = head->text;
    cell found = {.start = start, .end = start};
    for (bool quoted = false; found.end < head->size && (quoted || !qc_ends_line(text[found.end]));
         found.end++) {
        int byte = text[found.end];
        if (byte == '"' && (quoted || found.name.length == 0 || text[found.end - 1] == '"'))
            quoted = !quoted;
        else if (byte == separator && !quoted)
            return found;
        else if (!qc_is_blank(byte))
            qc_word_add(&found.name, byte);
    }
    found.is_last = true;
    return found;
}

static void claim_field(header *self, qc_field field, bool is_vague, size_t column) {
    if (is_vague && self->named[field] && !self->is_vague[field])
        return;
    self->named[field] = is_vague == self->is_vague[field] ? self->named[field] + 1 : 1;
    self->is_vague[field] = is_vague;
    self->column[field] = column;
}

static header split(const qc_text_head *head, size_t start, int separator) {
    header self = {.separator = separator, .start = start};
    for (size_t column = 0, at = start;; column++) {
        const cell each = cell_at(head, at, separator);
        bool is_vague = false;
        const qc_field field = qc_field_for(head->options, &each.name, &is_vague);
        if (field != QC_FIELD_QUEEN && field != QC_FIELD_OTHER)
            claim_field(&self, field, is_vague, column);
        if (each.name.length > 0)
            self.columns = column + 1;
        self.end = each.end;
        if (each.is_last)
            return self;
        at = each.end + 1;
    }
}

static qc_record_kind kind_of(const qc_text_head *head, const header *self) {
    if (head->options->squares)
        return QC_SQUARES;
    /* A lone "FEN" is a title over lines that may hold anything. */
    const bool has_position = self->named[QC_FIELD_FEN] && self->columns > 1;
    return has_position && !self->named[QC_FIELD_OBSTACLES] ? QC_POSITIONS : QC_CASES;
}

static size_t merit_of(const qc_text_head *head, const header *self) {
    const qc_record_kind kind = kind_of(head, self);
    if (kind == QC_POSITIONS)
        return NAMES_POSITION;
    size_t count = 0;
    for (qc_field field = 0; field < QC_FIELDS; field++)
        count += self->named[field] > 0;
    return count == (size_t)__builtin_popcount(qc_needed_fields(kind)) ? NAMES_ALL : count;
}

static header find_by_names(const qc_text_head *head) {
    header best = {0};
    size_t best_merit = 0, previous = 0;
    for (size_t line = 0, start = 0; line < QC_MOST_LINES_ABOVE && start < head->size; line++) {
        const bool follows_best = best.start == previous;
        for (const char *separator = SEPARATORS; *separator; separator++) {
            const header found = split(head, start, *separator);
            const size_t merit = merit_of(head, &found);
            const bool is_as_good = merit == NAMES_ALL || (merit == NAMES_POSITION && follows_best);
            if (merit > best_merit || (merit == best_merit && is_as_good)) {
                best = found;
                best_merit = merit;
            }
        }
        if (best_merit == NAMES_ALL && best.start != start)
            break;
        previous = start;
        start = qc_next_line(head, start);
    }
    return best;
}

typedef struct sample_row {
    size_t cells;
    size_t board; /* the first cell that is one, or SIZE_MAX */
} sample_row;

static sample_row find_board(const qc_text_head *head, size_t start, int separator) {
    for (sample_row row = {0, SIZE_MAX};;) {
        const cell each = cell_at(head, start, separator);
        qc_position position;
        qc_error ignored;
        if (qc_fen_parse(head->text + start, each.end - start, &position, &ignored))
            row.board = QC_MIN(row.board, row.cells);
        row.cells++;
        if (each.is_last)
            return row;
        start = each.end + 1;
    }
}

/* Whether the first line, which has this column, has a name in it. */
static bool has_name_in(const qc_text_head *head, int separator, size_t column) {
    cell each = cell_at(head, 0, separator);
    for (; column > 0; column--)
        each = cell_at(head, each.end + 1, separator);
    return !qc_may_be_bad_position(head->text + each.start, head->text + each.end);
}

/* A column of boards needs no name. The first line is then a header, unless it has one too, be it
 * good or bad. Lines that start with their board are a table only under a header of their width. */
static bool find_by_boards(const qc_text_head *head, header *self) {
    const size_t lines[2] = {0, qc_next_line(head, 0)};
    for (size_t i = 0; i < QC_COUNT_OF(lines); i++) {
        for (const char *separator = SEPARATORS; *separator; separator++) {
            const sample_row row = find_board(head, lines[i], *separator);
            const size_t first_cells = find_board(head, 0, *separator).cells;
            if (row.cells < 2 || row.board >= first_cells)
                continue;
            const bool has_names = i > 0 && has_name_in(head, *separator, row.board);
            if (row.board == 0 && !(has_names && row.cells == first_cells))
                continue;
            const header first = split(head, 0, *separator);
            *self = (header){*separator, 0, first.end, QC_MAX(row.cells, first.columns),
                             .is_first_row = !has_names};
            claim_field(self, QC_FIELD_FEN, false, row.board);
            return true;
        }
    }
    return false;
}

static bool find_header(const qc_text_head *head, header *self) {
    *self = find_by_names(head);
    return merit_of(head, self) >= 2 || (!head->options->squares && find_by_boards(head, self));
}

qc_fit qc_csv_recognise(const qc_text_head *head, size_t *start) {
    header self;
    if (!find_header(head, &self))
        return QC_NO_FIT;
    *start = self.is_first_row ? 0 : qc_next_line(head, self.end);
    return QC_FITS_HEADER;
}

static bool check_fields(const qc_text_head *head, const header *self, qc_error *error) {
    static const char *const needs[] = {[QC_CASES] = "one each for n, row, col and obstacles",
                                        [QC_POSITIONS] = "only one",
                                        [QC_SQUARES] = "one for each coordinate"};
    const qc_record_kind kind = kind_of(head, self);
    for (qc_field field = 0; field <= QC_FIELD_FEN; field++)
        if (qc_needed_fields(kind) >> field & 1 && self->named[field] != 1)
            return QC_FAIL(error, QC_ERROR_FORMAT,
                           "the header has %s column for '%s'; a table needs %s",
                           self->named[field] ? "more than one" : "no",
                           qc_field_name_for(head->options, field), needs[kind]);
    return true;
}

static qc_field field_in(const header *self, qc_record_kind kind, size_t column) {
    for (qc_field field = 0; field <= QC_FIELD_FEN; field++)
        if (qc_needed_fields(kind) >> field & 1 && self->column[field] == column)
            return field;
    return QC_FIELD_OTHER;
}

static bool add_column(qc_text_layout *layout, qc_buffer *name, qc_field field, qc_error *error) {
    const uint8_t *start = name->data,
                  *end = start + qc_unquote(name->data, name->size, name->data);
    while (start < end && qc_is_blank(*start))
        start++;
    while (start < end && qc_is_blank(end[-1]))
        end--;
    return qc_catalogue_add(&layout->catalogue, start, (size_t)(end - start), field, error);
}

bool qc_csv_prepare(const qc_text_head *head, qc_text_layout *layout, qc_parser *parser,
                    qc_error *error) {
    header self;
    find_header(head, &self);
    layout->start = self.start;
    layout->kind = kind_of(head, &self);
    layout->separator = self.separator;
    layout->list_cell = self.column[QC_FIELD_OBSTACLES];
    if (!check_fields(head, &self, error))
        return false;
    cell each = {.end = self.start - 1};
    for (size_t column = 0; column < self.columns; column++) {
        const qc_field field = field_in(&self, layout->kind, column);
        char made_up[32] = "fen";
        if (field != QC_FIELD_FEN)
            snprintf(made_up, sizeof made_up, "column%zu", column + 1);
        const void *name = made_up;
        size_t size = strlen(made_up);
        if (!self.is_first_row && !each.is_last) {
            each = cell_at(head, each.end + 1, self.separator);
            name = head->text + each.start;
            size = each.end - each.start;
        }
        if (!qc_buffer_renew(&parser->raw, size, error))
            return false;
        memcpy(parser->raw.data, name, size);
        if (!add_column(layout, &parser->raw, field, error))
            return false;
    }
    return true;
}
