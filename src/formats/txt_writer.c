#include "formats/decimal.h"
#include "formats/txt.h"

static char *put_pair(char *to, uint32_t first, uint32_t second) {
    return qc_put_decimal(qc_put_decimal(to, first, ' '), second, '\n');
}

bool qc_txt_put_cases(const qc_span *plain, qc_buffer *out, qc_error *error) {
    const uint32_t *n = plain->n, *queen_row = plain->queen_row, *queen_col = plain->queen_col;
    const uint32_t *rows = plain->rows, *cols = plain->cols;
    for (size_t i = 0; i < plain->cases; i++) {
        size_t first = (size_t)plain->offsets[i], k = qc_span_k(plain, i);
        if (!qc_buffer_reserve(out, (2 + k) * 2 * QC_DECIMAL_ROOM, error))
            return false;
        char *to = put_pair((char *)out->data + out->size, n[i], (uint32_t)k);
        to = put_pair(to, queen_row[i], queen_col[i]);
        for (size_t j = first; j < first + k; j++)
            to = put_pair(to, rows[j], cols[j]);
        out->size = (size_t)(to - (char *)out->data);
    }
    return true;
}

bool qc_txt_put_results(const qc_results *results, size_t cases, qc_buffer *out, qc_error *error) {
    const uint32_t *counts = results->counts, *reaches = results->reaches;
    if (!qc_buffer_reserve(out, cases * (reaches ? 1 + QC_RAYS : 1) * QC_DECIMAL_ROOM, error))
        return false;
    char *to = (char *)out->data + out->size;
    for (size_t i = 0; i < cases; i++) {
        to = qc_put_decimal(to, counts[i], reaches ? ' ' : '\n');
        for (size_t ray = 0; reaches && ray < QC_RAYS; ray++)
            to = qc_put_decimal(to, reaches[ray * results->stride + i], ray < QC_NW ? ' ' : '\n');
    }
    out->size = (size_t)(to - (char *)out->data);
    return true;
}
