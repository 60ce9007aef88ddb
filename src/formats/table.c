#include "formats/table.h"

#include <strings.h>

#include "dataset/frame.h"
#include "text/parser.h"

enum { HOLDS_ALL = QC_HOLDS_CASES | QC_HOLDS_RESULTS | QC_HOLDS_COLUMNS };

/* Of two readers that fit a text equally well, the first wins. CSV's reader also reads TSV. */
const qc_format_entry qc_formats[QC_FORMATS] = {
    [QC_FORMAT_QCD] = {"qcd", .holds = QC_HOLDS_CASES, .has_signature = qc_looks_like_dataset},
    [QC_FORMAT_JSONL] = {"jsonl", "ndjson", HOLDS_ALL, .reader = &qc_jsonl_reader,
                         .square_reader = &qc_jsonl_reader, .case_writer = &qc_jsonl_cases,
                         .result_writer = &qc_jsonl_results},
    [QC_FORMAT_EPD] = {"epd", "fen", .reader = &qc_epd_reader},
    [QC_FORMAT_CSV] = {"csv", NULL, HOLDS_ALL, ',', .reader = &qc_csv_reader,
                       .square_reader = &qc_csv_reader, .case_writer = &qc_csv_cases,
                       .result_writer = &qc_csv_results},
    [QC_FORMAT_TSV] = {"tsv", NULL, HOLDS_ALL, '\t', .case_writer = &qc_tsv_cases,
                       .result_writer = &qc_tsv_results},
    [QC_FORMAT_TXT] = {"txt", NULL, QC_HOLDS_CASES | QC_HOLDS_RESULTS, .reader = &qc_txt_reader,
                       .square_reader = &qc_squares_reader, .case_writer = &qc_txt_cases,
                       .result_writer = &qc_txt_results},
    [QC_FORMAT_NPY] = {"npy", .holds = QC_HOLDS_RESULTS, .result_writer = &qc_npy_results},
};

const char *qc_format_name(qc_format format) {
    return qc_formats[format].name;
}

qc_format qc_format_named(const char *name) {
    for (qc_format format = 0; format < QC_FORMATS; format++) {
        const char *other = qc_formats[format].other_extension;
        if (strcasecmp(name, qc_formats[format].name) == 0 ||
            (other && strcasecmp(name, other) == 0))
            return format;
    }
    return QC_FORMATS;
}

bool qc_put_cases(qc_format format, const qc_span *plain, qc_buffer *out, qc_error *error) {
    for (qc_carried_row row = {0}; row.good_place < plain->cases; row.good_place++)
        if (!qc_put_case(qc_formats[format].case_writer, plain, &row, NULL, out, error))
            return false;
    return true;
}
