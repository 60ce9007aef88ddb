/* HackerRank's text form: a line "n k", a line "row col" for the queen, then k obstacles. */
#ifndef QC_FORMATS_TXT_H
#define QC_FORMATS_TXT_H

#include "core/results.h"
#include "core/source.h"
#include "io/input.h"

/* The source uses `input`, but does not own it. NULL on failure. */
qc_source *qc_txt_open(qc_input *input, qc_error *error);

/* Appends a 32-bit span of legal cases. */
bool qc_txt_put_cases(const qc_span *plain, qc_buffer *out, qc_error *error);

/* Appends a line a case: its count, then its reaches if there are any. */
bool qc_txt_put_results(const qc_results *results, size_t cases, qc_buffer *out, qc_error *error);

#endif
