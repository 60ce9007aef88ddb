#include "formats/result_writer.h"

#include <inttypes.h>
#include <stdio.h>

#include "formats/decimal.h"

/* For a row's index and punctuation. */
enum { ROW_ROOM = 64 };

/* One case's results. */
typedef struct row {
    uint64_t index;
    uint32_t count;
    size_t rays, stride;
    const uint32_t *reaches;
} row;

/* Version 1.0 of numpy's format: a tag, the length of what follows, and a Python dictionary. */
static char *put_npy_heading(char *to, uint64_t cases, size_t rays) {
    enum { TAG_BYTES = 10, TEXT_BYTES = QC_NPY_HEADING_BYTES - TAG_BYTES };
    char columns[24] = "", text[TEXT_BYTES];
    if (rays > 0)
        snprintf(columns, sizeof columns, " %zu", 1 + rays);
    snprintf(text, sizeof text,
             "{'descr': '<u4', 'fortran_order': False, 'shape': (%" PRIu64 ",%s), }", cases,
             columns);
    memcpy(to, (const uint8_t[TAG_BYTES]){0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, TEXT_BYTES, 0},
           TAG_BYTES);
    return to + TAG_BYTES + sprintf(to + TAG_BYTES, "%-*s\n", TEXT_BYTES - 1, text);
}

static char *put_csv_heading(char *to, const qc_piece *piece, size_t rays) {
    to = qc_put_text(to, "case,count");
    for (size_t ray = 0; ray < rays; ray++) {
        to = qc_put_text(to, ",reach_");
        if (!piece->queen_lines)
            to += sprintf(to, "%zu", ray);
        else
            for (const char *letter = qc_compass_point(piece->steps[ray]); *letter; letter++)
                *to++ = (char)(*letter - 'A' + 'a');
    }
    return qc_put_text(to, "\n");
}

bool qc_put_result_heading(const qc_result_style *style, uint64_t cases, qc_buffer *out,
                           qc_error *error) {
    if (!qc_buffer_reserve(out, 1024, error))
        return false;
    char *to = (char *)out->data + out->size;
    if (style->format == QC_FORMAT_NPY)
        to = put_npy_heading(to, cases, qc_reach_columns(style));
    else if (style->format == QC_FORMAT_CSV)
        to = put_csv_heading(to, style->piece, qc_reach_columns(style));
    out->size = (size_t)(to - (char *)out->data);
    return true;
}

static char *put_separated(char *to, row each, char separator) {
    if (each.count == QC_NO_RESULT) {
        size_t cells = separator == ',' ? each.rays : 0;
        return qc_put_text((char *)memset(to, ',', cells) + cells, "\n");
    }
    to = qc_put_decimal(to, each.count, separator);
    for (size_t ray = 0; ray < each.rays; ray++)
        to = qc_put_decimal(to, each.reaches[ray * each.stride], separator);
    to[-1] = '\n';
    return to;
}

static char *put_jsonl(char *to, row each) {
    to = qc_put_long_decimal(qc_put_text(to, "{\"case\": "), each.index, ',');
    to = qc_put_text(to, " \"count\": ");
    if (each.count == QC_NO_RESULT)
        return qc_put_text(to, each.rays ? "null, \"reaches\": null}\n" : "null}\n");
    to = qc_put_decimal(to, each.count, each.rays ? ',' : '}');
    for (size_t ray = 0; ray < each.rays; ray++)
        to = qc_put_decimal(qc_put_text(to, ray ? " " : " \"reaches\": ["),
                            each.reaches[ray * each.stride], ray + 1 < each.rays ? ',' : ']');
    return qc_put_text(to, each.rays ? "}\n" : "\n");
}

static char *put_npy(char *to, row each) {
    memcpy(to, &each.count, 4);
    for (size_t ray = 0; ray < each.rays; ray++)
        memcpy(to + 4 + 4 * ray,
               each.count == QC_NO_RESULT ? &each.count : &each.reaches[ray * each.stride], 4);
    return to + 4 + 4 * each.rays;
}

/* The usual output. On small boards it costs more than the crunching. */
static char *put_counts(char *to, const uint32_t *counts, size_t cases) {
#pragma GCC unroll 4
    for (size_t i = 0; i < cases; i++) {
        if (QC_UNLIKELY(counts[i] >= QC_SHORT_DECIMALS))
            to = put_separated(to, (row){.count = counts[i]}, ' ');
        else
            to = qc_put_short_line(to, counts[i]);
    }
    return to;
}

static char *put_rows(char *to, qc_results results, size_t cases, uint64_t first_index, size_t rays,
                      qc_format format) {
    for (size_t i = 0; i < cases; i++) {
        row each = {first_index + i, results.counts[i], rays, results.stride,
                    rays ? results.reaches + i : NULL};
        to = format == QC_FORMAT_TXT ? put_separated(to, each, ' ')
             : format == QC_FORMAT_CSV
                 ? put_separated(qc_put_long_decimal(to, each.index, ','), each, ',')
             : format == QC_FORMAT_NPY ? put_npy(to, each)
                                       : put_jsonl(to, each);
    }
    return to;
}

bool qc_put_results(const qc_result_style *style, const qc_results *results, size_t cases,
                    uint64_t first_index, qc_buffer *out, qc_error *error) {
    size_t rays = qc_reach_columns(style);
    if (style->format == QC_FORMAT_NPY && rays == 0)
        return qc_buffer_append(out, results->counts, cases * sizeof *results->counts, error);
    if (!qc_buffer_reserve(out, cases * (ROW_ROOM + (1 + rays) * (QC_DECIMAL_ROOM + 1)), error))
        return false;
    char *to = (char *)out->data + out->size;
    to = style->format == QC_FORMAT_TXT && rays == 0
             ? put_counts(to, results->counts, cases)
             : put_rows(to, *results, cases, first_index, rays, style->format);
    out->size = (size_t)(to - (char *)out->data);
    return true;
}
