/* How a kernel fared on some cases. */
#ifndef QC_CHECK_OUTCOME_H
#define QC_CHECK_OUTCOME_H

#include <stddef.h>

#include "core/error.h"

typedef enum qc_fault {
    QC_RIGHT,
    QC_WRONG_COUNT,
    QC_WRONG_REACH, /* `detail` is the ray */
    QC_NO_COUNT,
    QC_REFUSED, /* `detail` is the status that it returned */
    QC_CRASHED, /* `detail` is the signal */
    QC_EXITED,  /* `detail` is the exit status */
    QC_TIMED_OUT
} qc_fault;

typedef struct qc_outcome {
    qc_fault fault;
    int detail;
    size_t at; /* the first case without a right answer */
    uint32_t got, expected;
} qc_outcome;

/* Such as "wrong answer: it gives 9 but the count is 10". */
void qc_outcome_describe(const qc_outcome *outcome, char *text, size_t size);

#endif
