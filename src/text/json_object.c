#include "text/json_object.h"

#include "text/json_values.h"
#include "text/regular_rows.h"

static bool read_number(qc_text_stream *text, int64_t *number, qc_error *error) {
    qc_word word;
    return qc_json_read_scalar(text, &word, error) && qc_parse_whole(&word, number, error);
}

static bool open_square(qc_text_stream *text, qc_error *error) {
    return qc_json_accept(text, '[') || qc_json_expected(text, "a square as [row, col]", error);
}

static bool read_inside_square(qc_text_stream *text, int64_t *row, int64_t *col, qc_error *error) {
    return read_number(text, row, error) && qc_json_expect(text, ',', error) &&
           read_number(text, col, error) && qc_json_expect(text, ']', error);
}

static bool read_obstacles(qc_parser *parser, qc_error *error) {
    qc_text_stream *text = &parser->text;
    if (!qc_json_accept(text, '['))
        return qc_json_expected(text, "a list of obstacles", error);
    if (qc_json_accept(text, ']'))
        return true;
    for (bool is_first = true; is_first || qc_json_accept(text, ','); is_first = false) {
        qc_square obstacle;
        if (!open_square(text, error))
            return false;
        if (is_first && qc_json_accept(text, ']')) /* [[]] is how some write "none" */
            return qc_json_accept(text, ']') ||
                   QC_FAIL(error, QC_ERROR_FORMAT, "expected a value but found ']'");
        if (!qc_add_in_bulk(parser, true, 2, 0, error) ||
            !read_inside_square(text, &obstacle.row, &obstacle.col, error) ||
            !qc_parser_add(parser, obstacle, error))
            return false;
    }
    return qc_json_expect(text, ']', error);
}

static bool name_field(const qc_parser *parser, qc_field field, qc_error *error) {
    return QC_FAIL_AT(error, "\"%s\": ", qc_field_name_for(&parser->layout->options, field));
}

/* Reads a value whose fault can wait for the object's end: a later key may make it no matter, or
 * hold the id that is to stand beside the missing result. */
static bool read_doubtful(qc_parser *parser, qc_json_object *self, qc_field field,
                          qc_error *error) {
    qc_text_stream *text = &parser->text;
    qc_error *doubt = &self->doubts[field];
    const int first = qc_text_skip_space(text);
    qc_word word;
    bool is_good = false;
    if (field == QC_FIELD_FEN && first == '"')
        return qc_json_read_string(text, self->fen, sizeof self->fen, &self->fen_size, error) ||
               name_field(parser, field, error);
    if (field >= QC_FIELD_OBSTACLES || first == '[' || first == '{') {
        static const char *const wanted[] = {[QC_FIELD_OBSTACLES] = "a list of obstacles",
                                             [QC_FIELD_QUEEN] = "a square as [row, col]",
                                             [QC_FIELD_FEN] = "a FEN string"};
        qc_json_expected(text, field < QC_FIELD_OBSTACLES ? "a value" : wanted[field], doubt);
        if (!qc_json_skip_value(text, self->begun_in_line, error)) {
            if (field == QC_FIELD_FEN)
                return false;
            *error = *doubt;
            return name_field(parser, field, error);
        }
    } else if (qc_json_read_scalar(text, &word, error)) {
        is_good = qc_parse_whole(&word, &self->numbers[field], doubt);
    } else {
        return name_field(parser, field, error);
    }
    if (!is_good) {
        name_field(parser, field, doubt);
        self->doubtful |= 1U << field;
    }
    return true;
}

static bool read_field(qc_parser *parser, qc_json_object *self, const qc_json_key *key,
                       qc_error *error) {
    qc_text_stream *text = &parser->text;
    const qc_field field = key->field;
    const qc_text_layout *layout = parser->layout;
    const bool keeps_bad_rows = layout->options.report_bad_case && layout->catalogue.cells > 0;
    const bool can_wait =
        key->is_vague || field == QC_FIELD_FEN || layout->kind == QC_POSITIONS || keeps_bad_rows;
    bool read;
    if (field == QC_FIELD_OBSTACLES && (!keeps_bad_rows || qc_text_skip_space(text) == '['))
        read = read_obstacles(parser, error);
    else if (field == QC_FIELD_QUEEN && (!can_wait || qc_text_skip_space(text) == '['))
        read = open_square(text, error) && read_inside_square(text, &self->numbers[QC_FIELD_ROW],
                                                              &self->numbers[QC_FIELD_COL], error);
    else if (can_wait)
        return read_doubtful(parser, self, field, error);
    else
        read = read_number(text, &self->numbers[field], error);
    return read || name_field(parser, field, error);
}

/* Makes the members that gave these fields ordinary ones. */
static void release_fields(qc_json_object *self, unsigned fields) {
    self->doubtful &= ~fields;
    for (qc_json_member *each = self->members; each < self->members + self->member_count; each++)
        if (qc_fields_given_by(each->field) & fields)
            each->field = QC_FIELD_OTHER;
}

/* Makes the key's field OTHER if another key has the better claim. */
static bool claim_field(const qc_parser *parser, qc_json_object *self, qc_json_key *key,
                        qc_error *error) {
    const qc_field field = key->field;
    const unsigned fields = qc_fields_given_by(field);
    if (field == QC_FIELD_OTHER || (key->is_vague && self->named_exactly & fields)) {
        key->field = QC_FIELD_OTHER;
        return true;
    }
    if ((key->is_vague ? self->seen : self->named_exactly) & fields) {
        const bool can_wait = key->is_vague || field == QC_FIELD_FEN;
        qc_error_set(can_wait ? &self->doubts[field] : error, QC_ERROR_FORMAT,
                     "\"%s\" is given twice", qc_field_name_for(&parser->layout->options, field));
        self->doubtful |= can_wait ? fields : 0;
        key->field = QC_FIELD_OTHER;
        return can_wait;
    }
    release_fields(self, fields);
    self->seen |= fields;
    self->named_exactly |= key->is_vague ? 0 : fields;
    return true;
}

static const qc_own_column *carried_column(const qc_parser *parser, qc_json_object *self,
                                           const qc_json_key *key) {
    const qc_catalogue *catalogue = &parser->layout->catalogue;
    if (catalogue->cells == 0)
        return NULL;
    const qc_own_column *column = qc_catalogue_find(catalogue, key->name, key->size);
    self->has_unlisted_key |= !column && catalogue->wants_all;
    return column && column->cell != QC_NOT_CARRIED ? column : NULL;
}

static bool read_value(qc_parser *parser, qc_json_object *self, const qc_json_key *key,
                       const qc_own_column *carried, qc_error *error) {
    qc_text_stream *text = &parser->text;
    if (carried)
        qc_start_raw(parser);
    const bool read = key->field == QC_FIELD_OTHER
                          ? qc_json_skip_value(text, self->begun_in_line, error)
                          : read_field(parser, self, key, error);
    if (!carried)
        return read;
    qc_error later;
    if (!qc_end_raw(parser, carried->name, read ? error : &later) || !read)
        return false;
    size_t space = 0;
    while (space < parser->raw.size && parser->raw.data[space] <= ' ')
        space++;
    return qc_keep_cell(parser, carried, parser->raw.data + space, parser->raw.size - space,
                        QC_VALUE_JSON, error);
}

static bool read_member(qc_parser *parser, qc_json_object *self, qc_error *error) {
    qc_text_stream *text = &parser->text;
    qc_json_key key;
    if (!qc_json_read_key(parser, &key, error) || !claim_field(parser, self, &key, error))
        return false;
    qc_text_skip_blanks(text);
    const uint64_t line = text->line;
    qc_json_member member = {text->at, NULL, key.field, carried_column(parser, self, &key)};
    if (!read_value(parser, self, &key, member.carried, error))
        return false;
    member.end = text->at;
    self->is_regular &= text->line == line && self->member_count < QC_MOST_REGULAR_MEMBERS;
    if (self->is_regular)
        self->members[self->member_count++] = member;
    return true;
}

static qc_record_kind kind_of(const qc_parser *parser, const qc_json_object *self) {
    return qc_json_kind(&parser->layout->options, self->seen);
}

/* Fails with a doubt about any of these fields. */
static bool clear_doubts(const qc_json_object *self, unsigned fields, qc_error *error) {
    const unsigned doubtful = self->doubtful & fields;
    if (doubtful)
        *error = self->doubts[__builtin_ctz(doubtful)];
    return !doubtful;
}

static bool read_members(qc_parser *parser, qc_json_object *self, qc_error *error) {
    qc_text_stream *text = &parser->text;
    if (!qc_json_expect(text, '{', error))
        return false;
    self->begun_in_line = !qc_ends_line(qc_text_skip_blanks(text));
    if (qc_json_accept(text, '}'))
        return true;
    do {
        if (!read_member(parser, self, error))
            return false;
    } while (qc_json_accept(text, ','));
    return qc_json_expect(text, '}', error);
}

bool qc_json_read_object(qc_parser *parser, qc_json_object *self, qc_error *error) {
    self->seen = self->named_exactly = self->doubtful = 0;
    self->member_count = 0;
    self->has_unlisted_key = false;
    self->is_regular = true;
    const bool read = read_members(parser, self, error);
    const unsigned not_fen = ~(1U << QC_FIELD_FEN);
    if (kind_of(parser, self) == QC_POSITIONS)
        return read && clear_doubts(self, ~not_fen, error);
    return clear_doubts(self, not_fen, error) && read; /* a doubt came before any other error */
}

static bool check_complete(const qc_parser *parser, const qc_json_object *self, unsigned needed,
                           qc_error *error) {
    const unsigned missing = needed & ~self->seen;
    if (!missing)
        return true;
    const qc_field field = (qc_field)__builtin_ctz(missing);
    const bool is_queen = field == QC_FIELD_ROW && !parser->layout->options.squares;
    return QC_FAIL(error, QC_ERROR_FORMAT, "\"%s\" is missing",
                   qc_field_name_for(&parser->layout->options, is_queen ? QC_FIELD_QUEEN : field));
}

bool qc_json_add_cases(qc_parser *parser, qc_json_object *self, qc_error *error) {
    const qc_record_kind kind = kind_of(parser, self);
    const bool lacks_position = parser->layout->kind == QC_POSITIONS && self->seen == 0;
    if (!check_complete(parser, self, qc_needed_fields(lacks_position ? QC_POSITIONS : kind),
                        error))
        return false;
    parser->tally.rows_with_unlisted_keys += self->has_unlisted_key;
    self->is_regular &= kind == parser->layout->kind && !self->has_unlisted_key;
    for (size_t i = 0; i < self->member_count; i++) /* a list there is read as a square */
        self->is_regular &= kind != QC_POSITIONS || self->members[i].field != QC_FIELD_QUEEN;
    release_fields(self, ~qc_needed_fields(kind));

    if (kind == QC_POSITIONS) {
        qc_position position;
        return qc_json_parse_position(self->fen, self->fen_size, &position, error) &&
               qc_parser_add_position(parser, &position, error);
    }
    const qc_square queen = {self->numbers[QC_FIELD_ROW], self->numbers[QC_FIELD_COL]};
    if (kind == QC_SQUARES)
        return qc_parser_add_square(parser, queen, error);
    return qc_parser_end(parser, self->numbers[QC_FIELD_N], queen, error);
}
