#include "formats/fields.h"

static const char *const names[][6] = {
    [QC_FIELD_N] = {"n", "size", "boardsize"},
    [QC_FIELD_ROW] = {"row", "rq", "queenrow"},
    [QC_FIELD_COL] = {"col", "cq", "queencol", "column", "queencolumn"},
    [QC_FIELD_OBSTACLES] = {"obstacles"},
    [QC_FIELD_QUEEN] = {"queen"},
};

qc_field qc_field_named(const qc_word *name) {
    qc_word bare = {0};
    for (const uint8_t *byte = name->bytes; byte < name->bytes + name->length; byte++)
        if ((*byte >= '0' && *byte <= '9') || ((*byte | 0x20) >= 'a' && (*byte | 0x20) <= 'z'))
            qc_word_add(&bare, *byte | 0x20);
    for (qc_field field = 0; field < QC_FIELD_OTHER && name->length < QC_LONGEST_WORD; field++)
        for (const char *const *known = names[field]; *known; known++)
            if (qc_word_is(&bare, *known))
                return field;
    return QC_FIELD_OTHER;
}

const char *qc_field_name(qc_field field) {
    return names[field][0];
}
