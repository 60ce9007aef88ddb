/* Results as text, CSV, JSON Lines or a numpy array. */
#ifndef QC_FORMATS_RESULT_WRITER_H
#define QC_FORMATS_RESULT_WRITER_H

#include "core/piece.h"
#include "core/results.h"
#include "formats/format.h"

/* The count of a bad case that was skipped. Its reaches mean nothing. */
#define QC_NO_RESULT UINT32_MAX

/* The same for any shape, so that it can be written again once the number of cases is known. */
enum { QC_NPY_HEADING_BYTES = 128 };

typedef struct qc_result_style {
    qc_format format;
    const qc_piece *piece;
    bool rays;
} qc_result_style;

static inline size_t qc_reach_columns(const qc_result_style *style) {
    return style->rays ? qc_piece_rays(style->piece) : 0;
}

/* Appends what a file starts with. Only .npy needs the number of cases. */
bool qc_put_result_heading(const qc_result_style *style, uint64_t cases, qc_buffer *out,
                           qc_error *error);

/* Appends a row for each case, numbering them from `first_index`. */
bool qc_put_results(const qc_result_style *style, const qc_results *results, size_t cases,
                    uint64_t first_index, qc_buffer *out, qc_error *error);

#endif
