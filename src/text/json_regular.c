#include "text/json_regular.h"

#include "formats/utf8.h"
#include "text/json_values.h"
#include "text/regular_rows.h"

/* Fixed text can match a window's margin, so it must not reach past that. */
enum { LONGEST_FIXED_TEXT = QC_TEXT_MARGIN - 2 * QC_BYTES };

/* Returns the last step, or NULL if there is no room. */
static qc_json_step *add_text(qc_json_shape *shape, const uint8_t *text, const uint8_t *end) {
    if (end - text > LONGEST_FIXED_TEXT)
        return NULL;
    while (shape->step_count < QC_MOST_JSON_STEPS) {
        qc_json_step *step = &shape->steps[shape->step_count++];
        *step = (qc_json_step){.size = (uint8_t)QC_MIN(end - text, QC_BYTES)};
        memcpy(step->text, text, step->size);
        text += step->size;
        if (text == end)
            return step;
    }
    return NULL;
}

void qc_json_learn_shape(qc_json_shape *shape, const uint8_t *start, const qc_json_member *members,
                         size_t count, const uint8_t *next, size_t lines) {
    shape->step_count = 0;
    shape->lines = lines;
    for (size_t i = 0; i <= count; i++) {
        qc_json_step *step = add_text(shape, i > 0 ? members[i - 1].end : start,
                                      i < count ? members[i].start : next);
        if (!step) {
            shape->step_count = 0;
            return;
        }
        if (i < count) {
            step->has_value = true;
            step->field = members[i].field;
            step->carried = members[i].carried;
        }
    }
}

bool qc_json_parse_position(const uint8_t *escaped, size_t size, qc_position *position,
                            qc_error *error) {
    uint8_t text[QC_FEN_LONGEST + 1]; /* pandas escapes every slash */
    size = qc_json_unescape(escaped, QC_MIN(size, (size_t)QC_FEN_LONGEST), text);
    text[size] = '\0';
    return qc_fen_read_plain(text, position) || qc_fen_parse(text, size, position, error);
}

QC_INLINE bool take_fixed_text(qc_row *row, const qc_json_step *step) {
    const uint32_t different = qc_top_bits(qc_load_bytes(row->at) != qc_load_bytes(step->text));
    row->at += step->size;
    return (different & ((1U << step->size) - 1)) == 0;
}

QC_INLINE bool take_square(const qc_numbers *numbers, qc_row *row) {
    if (!qc_take_byte(row, '[') || !qc_take_number(numbers, row, QC_FIELD_ROW) ||
        !qc_take_byte(row, ','))
        return false;
    row->at += *row->at == ' ';
    return qc_take_number(numbers, row, QC_FIELD_COL) && qc_take_byte(row, ']');
}

QC_INLINE bool take_string(qc_row *row) {
    if (!qc_take_byte(row, '"'))
        return false;
    row->at = qc_find_in_line(row->at, '"', '\\');
    while (row->at[0] == '\\' && !qc_ends_line(row->at[1]))
        row->at = qc_find_in_line(row->at + 2, '"', '\\');
    return qc_take_byte(row, '"');
}

QC_INLINE bool take_position(qc_row *row) {
    const uint8_t *start = row->at + 1;
    qc_error ignored;
    return take_string(row) &&
           (row->read_board(start, row->position) ||
            qc_json_parse_position(start, (size_t)(row->at - 1 - start), row->position, &ignored));
}

static bool take_any_value(const qc_parser *parser, qc_row *row) {
    qc_text_stream confined = {.at = row->at, .end = parser->text.end};
    qc_error ignored;
    const bool skipped = *row->at > ' ' && qc_json_skip_value(&confined, true, &ignored);
    row->at = confined.at;
    return skipped && !confined.is_stalled && confined.line == 0;
}

QC_INLINE bool take_value(qc_parser *parser, qc_row *row, qc_field field, qc_record_kind kind) {
    if (kind != QC_POSITIONS && field < QC_FIELD_OBSTACLES)
        return qc_take_number(&parser->fast.numbers, row, field);
    if (kind != QC_POSITIONS && field == QC_FIELD_QUEEN)
        return take_square(&parser->fast.numbers, row);
    if (kind == QC_CASES && field == QC_FIELD_OBSTACLES)
        return qc_take_list(&parser->fast, row);
    if (kind == QC_POSITIONS && field == QC_FIELD_FEN)
        return take_position(row);
    if (*row->at == '"')
        return take_string(row);
    qc_row own = *row; /* so that the row itself can stay in registers */
    const bool taken = take_any_value(parser, &own);
    row->at = own.at;
    return taken;
}

QC_INLINE bool take_object(qc_parser *parser, qc_row *row, qc_record_kind kind) {
    const qc_json_shape *shape = &parser->fast.shape;
    row->lines = shape->lines;
    for (const qc_json_step *step = shape->steps, *end = step + shape->step_count; step < end;
         step++) {
        if (!take_fixed_text(row, step))
            return false;
        if (!step->has_value)
            continue;
        const uint8_t *value = row->at;
        qc_error ignored; /* the careful parser meets it again */
        if (!take_value(parser, row, step->field, kind))
            return false;
        if (step->carried && !qc_keep_cell(parser, step->carried, value, (size_t)(row->at - value),
                                           QC_VALUE_JSON, &ignored))
            return false;
    }
    return *row->at == '{';
}

bool qc_json_read_regular(qc_parser *parser, qc_error *error) {
    if (parser->fast.shape.step_count == 0 || parser->state.json == QC_AFTER_ARRAY)
        return true;
    return qc_read_rows_of_any_kind(parser, take_object, true, error);
}
