#include "formats/fields.h"

#include <string.h>

/* Each field's usual name comes first, in the order of the fields. */
static const struct {
    const char *name;
    qc_field field;
    bool is_vague;
} names[] = {
    {"n", QC_FIELD_N, false},
    {"row", QC_FIELD_ROW, true},
    {"col", QC_FIELD_COL, true},
    {"obstacles", QC_FIELD_OBSTACLES, false},
    {"queen", QC_FIELD_QUEEN, false},
    {"size", QC_FIELD_N, true},
    {"boardsize", QC_FIELD_N, false},
    {"rq", QC_FIELD_ROW, false},
    {"queenrow", QC_FIELD_ROW, false},
    {"column", QC_FIELD_COL, true},
    {"cq", QC_FIELD_COL, false},
    {"queencol", QC_FIELD_COL, false},
    {"queencolumn", QC_FIELD_COL, false},
};

static qc_word bare_form(const qc_word *name) {
    qc_word bare = {0};
    if (name->length == QC_LONGEST_WORD)
        return bare;
    for (const uint8_t *byte = name->bytes; byte < name->bytes + name->length; byte++)
        if (!strchr(" \t\r\n\"'_-\xC2\xA0", *byte))
            qc_word_add(&bare, *byte >= 'A' && *byte <= 'Z' ? *byte - 'A' + 'a' : *byte);
    return bare;
}

qc_field qc_field_named(const qc_word *name, bool *is_vague) {
    const qc_word bare = bare_form(name);
    for (size_t i = 0; i < QC_COUNT_OF(names); i++) {
        *is_vague = names[i].is_vague;
        if (qc_word_is(&bare, names[i].name))
            return names[i].field;
    }
    return QC_FIELD_OTHER;
}

bool qc_name_is(const qc_word *name, const char *word) {
    const qc_word bare = bare_form(name);
    return qc_word_is(&bare, word);
}

const char *qc_field_name(qc_field field) {
    return field == QC_FIELD_FEN ? "fen" : names[field].name;
}
