#include "text/json_keys.h"

#include "formats/utf8.h"
#include "text/json_values.h"

bool qc_json_read_key(qc_parser *parser, qc_json_key *key, qc_error *error) {
    const qc_text_options *options = &parser->layout->options;
    if (!qc_json_read_string(&parser->text, key->name, sizeof key->name, &key->size, error))
        return false;
    qc_word word; /* no name of ours needs an escape */
    word.length = QC_MIN(key->size, (size_t)QC_LONGEST_WORD);
    memcpy(word.bytes, key->name, word.length);
    key->field = qc_field_for(options, &word, &key->is_vague);
    if (options->carries_columns && key->size < sizeof key->name)
        key->size = qc_json_unescape(key->name, key->size, key->name);
    return qc_json_expect(&parser->text, ':', error);
}

qc_record_kind qc_json_kind(const qc_text_options *options, unsigned fields) {
    if (options->squares)
        return QC_SQUARES;
    const unsigned either = 1U << QC_FIELD_FEN | 1U << QC_FIELD_OBSTACLES;
    return (fields & either) == 1U << QC_FIELD_FEN ? QC_POSITIONS : QC_CASES;
}

typedef struct survey {
    qc_text_layout *layout;
    unsigned fields;        /* of the latest object */
    unsigned named_exactly; /* in any */
} survey;

static bool list_key(survey *self, const qc_json_key *key, qc_error *error) {
    qc_catalogue *catalogue = &self->layout->catalogue;
    if (!self->layout->options.carries_columns || key->size == sizeof key->name ||
        qc_catalogue_find(catalogue, key->name, key->size))
        return true;
    return qc_catalogue_add(catalogue, key->name, key->size, key->field, error);
}

static bool survey_object(survey *self, qc_parser *parser, qc_error *error) {
    qc_text_stream *text = &parser->text;
    self->fields = 0;
    if (!qc_json_expect(text, '{', error))
        return false;
    do {
        qc_json_key key;
        if (!qc_json_read_key(parser, &key, error) || !list_key(self, &key, error))
            return false;
        self->fields |= qc_fields_given_by(key.field);
        self->named_exactly |= key.is_vague ? 0 : qc_fields_given_by(key.field);
        if (key.field == QC_FIELD_OBSTACLES && !self->layout->options.carries_columns)
            return true; /* which settles the kind, and may be long */
        if (!qc_json_skip_value(text, false, error))
            return false;
    } while (qc_json_accept(text, ','));
    return qc_json_expect(text, '}', error);
}

/* Leaves a field only to the keys that the reader will take it from. */
static void settle_fields(const survey *self) {
    const qc_text_layout *layout = self->layout;
    for (size_t i = 0; i < qc_column_count(&layout->catalogue); i++) {
        qc_own_column *column = qc_column_at(&layout->catalogue, i);
        qc_word name = {0};
        for (const char *byte = column->name; *byte; byte++)
            qc_word_add(&name, *byte);
        bool is_vague = false;
        const unsigned fields =
            qc_fields_given_by(qc_field_for(&layout->options, &name, &is_vague));
        if (!(fields & qc_needed_fields(layout->kind)) ||
            (is_vague && fields & self->named_exactly))
            column->field = QC_FIELD_OTHER;
    }
}

bool qc_json_prepare(const qc_text_head *head, qc_text_layout *layout, qc_parser *parser,
                     qc_error *error) {
    qc_text_stream *text = &parser->text;
    qc_text_supply *supply = &parser->supply;
    survey self = {.layout = layout};
    supply->patience = QC_UNTIL_DATA;
    supply->limit = layout->options.carries_columns ? QC_MAX_VALUE_BYTES : supply->chunk.size;
    layout->is_array = qc_json_accept(text, '[');
    uint64_t line = text->line, position = 0;
    bool is_whole = survey_object(&self, parser, error);
    layout->kind = qc_json_kind(head->options, self.fields);

    supply->limit = supply->chunk.size;
    while (layout->options.carries_columns && qc_text_position(text) < supply->limit) {
        if (!is_whole && (layout->is_array || error->status == QC_ERROR_MEMORY))
            break;
        if (!is_whole && text->line == line) /* the reader will report it, and may go on too */
            qc_text_skip_line(text);
        qc_json_accept(text, ',');
        if (qc_text_position(text) == position)
            break;
        line = text->line;
        position = qc_text_position(text);
        is_whole = survey_object(&self, parser, error);
        layout->catalogue.has_positions |= qc_json_kind(head->options, self.fields) == QC_POSITIONS;
    }
    settle_fields(&self);
    return is_whole || error->status != QC_ERROR_MEMORY;
}
