#include "text/layout.h"

#include "text/stream.h"

qc_field qc_field_for(const qc_text_options *options, const qc_word *name, bool *is_vague) {
    const qc_field field = qc_field_named(name, is_vague);
    if (!options->squares) {
        if (field != QC_FIELD_OTHER)
            return field;
        *is_vague = qc_name_is(name, "epd");
        return *is_vague || qc_name_is(name, "fen") ? QC_FIELD_FEN : QC_FIELD_OTHER;
    }
    if (!options->squares->is_xy)
        return field == QC_FIELD_N || field == QC_FIELD_OBSTACLES ? QC_FIELD_OTHER : field;
    *is_vague = false;
    if (qc_name_is(name, "x"))
        return QC_FIELD_ROW;
    return qc_name_is(name, "y") ? QC_FIELD_COL : QC_FIELD_OTHER;
}

const char *qc_field_name_for(const qc_text_options *options, qc_field field) {
    if (options->squares && options->squares->is_xy)
        return field == QC_FIELD_COL ? "y" : "x";
    return qc_field_name(field);
}

size_t qc_next_line(const qc_text_head *head, size_t at) {
    while (at < head->size && !qc_ends_line(head->text[at]))
        at++;
    while (at < head->size && qc_ends_line(head->text[at]))
        at++;
    return at;
}
