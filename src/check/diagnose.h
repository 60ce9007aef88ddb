/* Guesses which of the usual mistakes is behind a wrong count, by asking the kernel easy cases. */
#ifndef QC_CHECK_DIAGNOSE_H
#define QC_CHECK_DIAGNOSE_H

#include "check/candidate.h"

/* `smallest_n` is the smallest board that it is known to fail on. Leaves `cause` empty if it has
 * no good guess. */
bool qc_diagnose(const qc_candidate *candidate, int32_t smallest_n, char *cause, size_t size,
                 qc_error *error);

#endif
