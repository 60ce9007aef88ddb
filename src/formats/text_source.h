/* Cases from any text format, told by its content. */
#ifndef QC_FORMATS_TEXT_SOURCE_H
#define QC_FORMATS_TEXT_SOURCE_H

#include "core/source.h"
#include "io/input.h"

/* What was let through, over all the files of a job. */
typedef struct qc_leniency {
    uint64_t strays, bad_cases;
} qc_leniency;

typedef struct qc_text_options {
    bool zero_based;   /* rows and columns count from 0 */
    bool ignore_stray; /* drop obstacles that are off the board or on the queen */
    /* If set, a bad case is reported here, in input order, and reading goes on. A lone queen takes
     * its place in the batch, and is listed in the batch's `stand_ins`. */
    void (*report_bad_case)(const qc_error *error);
    qc_leniency *tally; /* needed for either of the last two */
} qc_text_options;

/* The source uses `input`, but does not own it. NULL on failure. */
qc_source *qc_text_open(qc_input *input, const qc_text_options *options, qc_error *error);

#endif
