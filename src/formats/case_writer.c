#include "formats/case_writer.h"

#include "formats/decimal.h"

/* For a square or for a case's own numbers, with their punctuation. */
enum { SQUARE_ROOM = 2 * QC_DECIMAL_ROOM + 4, CASE_ROOM = 4 * QC_DECIMAL_ROOM + 64 };

typedef struct one_case {
    uint32_t n, queen_row, queen_col, k;
    const uint32_t *rows, *cols;
} one_case;

const char *qc_cases_heading(qc_format format) {
    return format == QC_FORMAT_CSV   ? "n,row,col,obstacles\n"
           : format == QC_FORMAT_TSV ? "n\trow\tcol\tobstacles\n"
                                     : "";
}

const char *qc_no_cases(qc_format format) {
    return format == QC_FORMAT_TXT ? "0\n" : format == QC_FORMAT_JSONL ? "[]\n" : "";
}

static char *put_txt(char *to, one_case c) {
    to = qc_put_decimal(qc_put_decimal(to, c.n, ' '), c.k, '\n');
    to = qc_put_decimal(qc_put_decimal(to, c.queen_row, ' '), c.queen_col, '\n');
    for (size_t j = 0; j < c.k; j++)
        to = qc_put_decimal(qc_put_decimal(to, c.rows[j], ' '), c.cols[j], '\n');
    return to;
}

static char *put_square(char *to, uint32_t row, uint32_t col) {
    to = qc_put_decimal(qc_put_text(to, "["), row, ',');
    return qc_put_decimal(qc_put_text(to, " "), col, ']');
}

/* Both JSON and Python read this. */
static char *put_obstacles(char *to, one_case c) {
    to = qc_put_text(to, "[");
    for (size_t j = 0; j < c.k; j++)
        to = put_square(j > 0 ? qc_put_text(to, ", ") : to, c.rows[j], c.cols[j]);
    return qc_put_text(to, "]");
}

static char *put_row(char *to, one_case c, char separator) {
    const char *quote = separator == ',' ? "\"" : "";
    to = qc_put_decimal(qc_put_decimal(to, c.n, separator), c.queen_row, separator);
    to = put_obstacles(qc_put_text(qc_put_decimal(to, c.queen_col, separator), quote), c);
    return qc_put_text(qc_put_text(to, quote), "\n");
}

static char *put_jsonl(char *to, one_case c) {
    to = qc_put_decimal(qc_put_text(to, "{\"n\": "), c.n, ',');
    to = put_square(qc_put_text(to, " \"queen\": "), c.queen_row, c.queen_col);
    return qc_put_text(put_obstacles(qc_put_text(to, ", \"obstacles\": "), c), "}\n");
}

bool qc_put_cases(qc_format format, const qc_span *plain, qc_buffer *out, qc_error *error) {
    for (size_t i = 0; i < plain->cases; i++) {
        size_t first = (size_t)plain->offsets[i];
        one_case c = {
            qc_lane_stored(plain->n, i, 4),         qc_lane_stored(plain->queen_row, i, 4),
            qc_lane_stored(plain->queen_col, i, 4), (uint32_t)qc_span_k(plain, i),
            qc_lane_at(plain->rows, first, 4),      qc_lane_at(plain->cols, first, 4)};
        if (!qc_buffer_reserve(out, CASE_ROOM + (size_t)c.k * SQUARE_ROOM, error))
            return false;
        char *to = (char *)out->data + out->size;
        to = format == QC_FORMAT_TXT     ? put_txt(to, c)
             : format == QC_FORMAT_JSONL ? put_jsonl(to, c)
                                         : put_row(to, c, format == QC_FORMAT_CSV ? ',' : '\t');
        out->size = (size_t)(to - (char *)out->data);
    }
    return true;
}
