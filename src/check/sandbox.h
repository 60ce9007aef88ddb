/* Calls a plug-in in a child process, so that its crash, exit or hang is a finding and not ours.
 * This is no defence against hostile code. */
#ifndef QC_CHECK_SANDBOX_H
#define QC_CHECK_SANDBOX_H

#include "check/outcome.h"

/* Runs `job` in a child whose standard output goes nowhere. `shared` is `size` bytes that come
 * back as the child left them. The outcome is QC_RIGHT if the job returned 0, QC_REFUSED if it
 * returned anything else, or how it died. Call it outside any parallel region. */
bool qc_sandbox(int (*job)(const void *context, void *shared), const void *context, void *shared,
                size_t size, qc_outcome *outcome, qc_error *error);

#endif
